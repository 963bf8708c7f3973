package market

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"pricer/features"
	"pricer/hotel"
)

var today = hotel.NewDate(2026, 3, 4)

func TestSamplesHoldOnlyValidRecordsFromThePast(t *testing.T) {
	for _, s := range append(Demo(today), Small(7, today)) {
		h := s.History
		check := func(err error, dated hotel.Date) {
			t.Helper()
			if err != nil || dated >= today {
				t.Fatalf("%s: record dated %s: %v", s.Property.ID, dated, err)
			}
		}
		check(s.Property.Validate(), 0)
		for _, r := range h.Reservations {
			check(r.Validate(), max(r.BookedOn, r.CancelledOn))
		}
		for _, c := range h.CompetitorRates {
			check(c.Validate(), c.ShoppedOn)
		}
		for _, d := range h.Decisions {
			check(d.Validate(), d.DecidedOn)
		}
		m := features.NewMorning(s.Property, h, today)
		if base := m.BaseBAR(today.Add(hotel.Horizon - 1)); base.Source != features.Uploaded {
			t.Errorf("%s: the BAR stops short of the horizon", s.Property.ID)
		}
		if f := m.State(today+5, today, features.Estimates{}); f.RoomsLY == nil || f.CompetitorRate == nil {
			t.Errorf("%s: no last year or no competitor rate", s.Property.ID)
		}
		t.Log(s.Property.ID, len(h.Reservations), len(h.CompetitorRates), len(h.Decisions))
	}
}

func TestTheSameSeedGivesTheSameHotel(t *testing.T) {
	if !reflect.DeepEqual(Small(3, today), Small(3, today)) {
		t.Error("two draws of one seed differ")
	}
}

func TestRecordsAgreeWithTheQuickCountAndNeverOverbook(t *testing.T) {
	for _, m := range All() {
		w := m.World(1, today, today+hotel.Year)
		h := w.Open()
		h.TradeUntil(w.End)
		books := features.NewBooks(h.History.Reservations, w.End)
		for i, want := range w.Earns(w.OwnBAR)[:hotel.Year] {
			night := today.Add(i)
			if got := books.Tally(night, w.End).Revenue; got != want {
				t.Fatalf("%s %s: the books hold %d, Earns says %d", m.ID, night, got, want)
			}
			for day := night.Add(-m.Reach); day <= night+1; day++ {
				if rooms := books.Rooms(night, day); rooms > m.Rooms {
					t.Fatalf("%s %s: %d rooms sold of %d", m.ID, night, rooms, m.Rooms)
				}
			}
		}
		rooms, revenue := h.Takings(today, w.End)
		t.Log(m.ID, float64(rooms)/float64(m.Rooms*hotel.Year), revenue/hotel.Money(rooms))
	}
}

// The informed policy is told Shoppers, Buys and Cancels, so they must describe
// the guests who are drawn.
func TestGuestsFollowTheStatedLaws(t *testing.T) {
	m := city()
	w := m.World(2, today, today+hotel.Year)
	for i := range m.Segments[:2] {
		s := &m.Segments[i]
		var got, want [3]float64 // shoppers, buyers at 1.2 times the going rate, cancellers
		for arrival := w.First; arrival < w.End; arrival++ {
			want[0] += w.Shoppers(s, arrival)
		}
		want[1] = want[0] * s.Buys(1.2)
		for lead, share := range s.Leads(m.Reach) {
			want[2] += want[0] * share * s.Cancels(lead)
		}
		for _, day := range w.guests {
			for _, g := range day {
				if int(g.segment) != i {
					continue
				}
				worth := 0.0
				for n := range int(g.nights) {
					worth += w.GoingRate(g.arrival.Add(n))
				}
				for k, counts := range []bool{true, float64(g.budget) >= 1.2*worth, g.leaves != 0 && !g.noShow} {
					if counts {
						got[k]++
					}
				}
			}
		}
		for k := range got {
			if math.Abs(got[k]-want[k]) > 4*math.Sqrt(want[k]) {
				t.Errorf("%s: drew %v, expected %.0f", s.Name, got, want)
			}
		}
	}
}

func TestACloneLeavesTheOriginalAlone(t *testing.T) {
	w := small().World(1, today, today+100)
	alone, cloned := w.Open(), w.Open()
	cloned.TradeUntil(today + 30)
	clone := cloned.Clone()
	clone.Publish(hotel.PriceList{AsOf: clone.Today, Rates: []hotel.Money{1, 1, 1, 1, 1, 1, 1, 1}})
	for _, h := range []*Hotel{clone, cloned, alone} {
		h.TradeUntil(w.End)
	}
	if !reflect.DeepEqual(cloned.History, alone.History) {
		t.Error("trading a clone changed the original")
	}
}

func BenchmarkDemo(b *testing.B) {
	for b.Loop() {
		Demo(today)
	}
}

func TestTheHotelObeysItsControls(t *testing.T) {
	m := mixedCity()
	w := m.World(1, today, today+200)
	h := w.Open()
	h.TradeUntil(today + 60)
	traded, days := len(h.History.Reservations), w.Nights()
	h.Publish(hotel.PriceList{AsOf: h.Today})
	h.Control(Controls{First: today, SellLimits: slices.Repeat([]int{110}, days), MinStays: slices.Repeat([]int{2}, days),
		RoomValues: slices.Repeat([]hotel.Money{1e6}, days), BreakEven: func(hotel.Date, int, int) hotel.Money { return 1e6 }})
	h.TradeUntil(w.End)
	for _, r := range h.History.Reservations[traded:] {
		if r.Segment == "Groups" || r.Segment == "Tour operator" || r.Segment != "Corporate" && r.Nights() < 2 {
			t.Fatalf("it took %+v", r)
		}
	}
	books, over := features.NewBooks(h.History.Reservations, w.End), 0
	for night := today; night < w.End; night++ {
		if over += max(0, books.Final(night)-m.Rooms); books.Final(night) > 110 {
			t.Fatalf("%s holds %d rooms", night, books.Final(night))
		}
	}
	if walked, cost := h.Walks(today, w.End); walked != over || over == 0 || cost < hotel.Money(walked)*3*8000 {
		t.Errorf("%d walks cost %d, with %d rooms oversold", walked, cost, over)
	}
}

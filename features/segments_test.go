package features_test

import (
	"math"
	"slices"
	"testing"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/market"
	"pricer/internal/sharedtest"
)

func kinds(m *features.Morning) map[string]hotel.Kind {
	found := make(map[string]hotel.Kind)
	for _, s := range m.Segments {
		found[s.Name] = s.Kind
	}
	return found
}

func TestTheResortsSegments(t *testing.T) {
	p := sharedtest.ResortProperty()
	p.Segments = []hotel.Segment{{Name: "offline  ta/to", Kind: hotel.Yieldable}}
	got := kinds(features.NewMorning(p, hotel.History{Reservations: sharedtest.Resort(t)}, hotel.NewDate(2017, 3, 1)))
	for name, want := range map[string]hotel.Kind{"Online TA": hotel.Public, "Direct": hotel.Public, "offline  ta/to": hotel.Yieldable,
		"Corporate": hotel.Contract, "Complementary": hotel.Contract, "Groups": hotel.Group} {
		if kind, listed := got[name]; !listed || kind != want || len(got) != 6 {
			t.Errorf("%s is not %s in %v", name, want, got)
		}
	}
}

// trade runs a built-in market for 500 days. From day 360 on it publishes a list each week whose
// adjustments swing by 15% from night to night and week to week.
func trade(t *testing.T, name string) (market.Market, *market.Hotel) {
	t.Helper()
	m, err := market.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	w := m.World(1, may(1), may(1)+700)
	h := w.Open()
	for day := w.First + 360; day < w.First+500; day += 7 {
		h.TradeUntil(day)
		list := hotel.PriceList{AsOf: day, Tests: make([]float32, 190)}
		for night := day; night < day+190; night++ {
			list.Base, list.Rates = append(list.Base, w.OwnBAR(night)), append(list.Rates, w.OwnBAR(night).Adjust(0.15*math.Sin(float64(night)/5+float64(day))))
		}
		h.Publish(list)
	}
	h.TradeUntil(w.First + 500)
	return m, h
}

func TestKindsAreReadFromTheRecordsWhenNamesSayNothing(t *testing.T) {
	t.Parallel()
	codes := map[string]string{"Online TA": "S1", "Direct": "S2", "Tour operator": "S3", "Corporate": "S4", "Groups": "S5"}
	for _, name := range []string{"mixed-city", "mixed-resort"} {
		m, h := trade(t, name)
		for i := range h.History.Reservations {
			r := &h.History.Reservations[i]
			r.Segment = codes[r.Segment]
		}
		for _, history := range []hotel.History{h.History, {Reservations: h.History.Reservations}} {
			got := kinds(features.NewMorning(m.Property, history, h.Today))
			if want := []hotel.Kind{hotel.Public, hotel.Public, hotel.Contract, hotel.Contract, hotel.Group}; !slices.Equal(want, []hotel.Kind{got["S1"], got["S2"], got["S3"], got["S4"], got["S5"]}) {
				t.Errorf("%s with %d nights of BAR: %v", name, len(history.BAR), got)
			}
		}
	}
}

func TestWithoutSegmentsOnlyABlockIsAGroup(t *testing.T) {
	records := steady(may(1)-100, may(29), flat)
	block := stay(func(r *hotel.Reservation) { r.ID = "" })
	m := features.NewMorning(inn, hotel.History{Reservations: append(records, slices.Repeat([]hotel.Reservation{block}, 12)...)}, may(2))
	for _, h := range m.Holds {
		if want := h.From == block.BookedOn && h.Arrival == block.Arrival; (h.Kind() == hotel.Group) != want {
			t.Fatalf("%+v is %s", h, h.Kind())
		}
	}
}

func TestPricesAreOnSaleFromWhenGuestsPayThemThroughRoomTypesAndPlans(t *testing.T) {
	t.Parallel()
	m, h := trade(t, "late-start")
	blind := slices.Clone(h.History.Reservations)
	for i := range blind {
		blind[i].RoomType = ""
	}
	for _, reservations := range [][]hotel.Reservation{h.History.Reservations, blind} {
		history := h.History
		history.Reservations = reservations
		morning, first := features.NewMorning(m.Property, history, h.Today), history.PriceLists[0].AsOf
		for day := first; day < h.Today; day++ {
			if got, want := morning.OnSale(day) != nil, day.Sub(first) >= m.Ignoring; got != want {
				t.Fatalf("on day %d of the lists, on sale is %v", day-first, got)
			}
		}
	}
}

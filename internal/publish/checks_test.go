package publish

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/hoteltest"
	"pricer/internal/market"
	"pricer/internal/sharedtest"
	"pricer/pricing"
	"pricer/zakrules"
)

var wholeYear = flag.Bool("year", false, "count false alarms on every morning of a year, and in hotels of 20 and 500 rooms too")

// published returns the baseline that a run of that morning leaves.
func published(t *testing.T, m *features.Morning) baseline {
	t.Helper()
	untrained := &pricing.Models{Demand: &pricing.Demand{}, Expert: &pricing.Expert{}}
	c, err := pricing.Price(pricing.Run{Morning: m, Table: zakrules.Default(), Models: untrained, Policies: []pricing.Policy{pricing.Zak{}}})
	if err != nil {
		t.Fatal(err)
	}
	list := c.PriceList("zak")
	return baseline{prices: &hotel.Publication{PriceList: list, Recommended: list}, calendar: c}
}

var nothing = baseline{prices: &hotel.Publication{}}

func verdict(b baseline, m *features.Morning) string {
	return strings.Join((&Start{baselines: []baseline{b}}).Check(m, nil, false).findings, " ")
}

// countHolds checks a year of mornings against the day before, against three and
// six weeks before, and as a first run. Without -year it takes a few.
func countHolds(t *testing.T, first hotel.Date, morning func(hotel.Date) *features.Morning) {
	gaps, step := []int{1, 21, 42}, 1
	if !*wholeYear {
		gaps, step = []int{121}, 121
	}
	past, runs, held := map[hotel.Date]baseline{}, map[int]int{}, map[int]int{}
	for day := first; day <= first+hotel.Year; day = day.Add(step) {
		m := morning(day)
		for _, gap := range append(gaps, 0) {
			b, known := past[day.Add(-gap)]
			if gap == 0 {
				b, known = nothing, true
			}
			if !known {
				continue
			}
			runs[gap]++
			if found := verdict(b, m); found != "" {
				held[gap]++
				t.Logf("%s, %d days on: %s", day, gap, found)
			}
		}
		past[day] = published(t, m)
		delete(past, day.Add(-slices.Max(gaps)))
	}
	t.Logf("by days since the last run (0: a first run), held %v of %v", held, runs)
	for gap, n := range held {
		if gap > 1 || 200*n > runs[gap] {
			t.Errorf("%d of %d runs were held, %d days after the last", n, runs[gap], gap)
		}
	}
}

func TestFalseAlarmsAreRare(t *testing.T) {
	t.Parallel()
	t.Run("the real resort", func(t *testing.T) {
		h := hotel.History{Reservations: sharedtest.Resort(t)}
		countHolds(t, hotel.NewDate(2016, 9, 1), func(day hotel.Date) *features.Morning {
			return features.NewMorning(sharedtest.ResortProperty(), h, day)
		})
	})
	t.Run("blocks that cancel", func(t *testing.T) {
		p, h := hoteltest.City(3).Make()
		countHolds(t, hoteltest.Opening+400, func(day hotel.Date) *features.Morning { return features.NewMorning(p, h, day) })
	})
	for i, m := range market.All() {
		sizes := []int{20}
		if *wholeYear {
			sizes = slices.Compact([]int{20, m.Rooms, 500})
		}
		for _, m.Rooms = range sizes {
			t.Run(fmt.Sprint(m.ID, " of ", m.Rooms), func(t *testing.T) {
				opening := hotel.NewDate(2024, 1, 1).Add(31 * i)
				h := m.World(uint64(1000+i+m.Rooms), opening, opening+4*hotel.Year).Open()
				countHolds(t, opening+hotel.Year+56, func(day hotel.Date) *features.Morning {
					h.TradeUntil(day)
					history := h.History
					if history.Reservations = slices.Clone(history.Reservations); m.NoBAR {
						history.BAR = nil
					}
					return features.NewMorning(m.Property, history, day)
				})
			})
		}
	}
}

// records are a hotel's, to be spoiled on the morning of today.
type records struct {
	hotel.Property
	hotel.History
	today hotel.Date
}

func (r *records) keep(f func(i int, x *hotel.Reservation) bool) {
	var kept []hotel.Reservation
	for i, x := range r.Reservations {
		if f(i, &x) {
			kept = append(kept, x)
		}
	}
	r.Reservations = kept
}

func (r *records) book(n int, bookedOn, arrival hotel.Date, nights int) {
	for range n {
		r.Reservations = append(r.Reservations, hotel.Reservation{
			BookedOn: bookedOn, Arrival: arrival, Departure: arrival.Add(nights), Rooms: 1, Total: 12000 * hotel.Money(nights), Status: hotel.Confirmed})
	}
}

func bar(rate hotel.Money) func(*records) {
	return func(r *records) { r.BAR = []hotel.BAR{{Date: r.today + 40, Rate: rate}} }
}

func silentFor(days, strays int) func(*records) {
	return func(r *records) {
		r.keep(func(_ int, x *hotel.Reservation) bool { return x.BookedOn < r.today.Add(-days) })
		r.book(strays, r.today-1, r.today+9, 1)
	}
}

func halfTheRows(r *records) {
	random := rand.New(rand.NewPCG(1, 2))
	r.keep(func(int, *hotel.Reservation) bool { return random.IntN(2) == 0 })
}

func TestWhatIsHeldAndWhatIsNot(t *testing.T) {
	t.Parallel()
	const never = 0
	cases := []struct {
		name    string
		lastRun int // days ago
		spoil   func(*records)
		want    string
	}{
		{"a BAR of 15000", 1, bar(1500000), "is 15000.00, and was 120.00"},
		{"a BAR of 1.5", 1, bar(150), "is 1.50, and was 120.00"},
		{"a BAR of 400 after weeks", 30, bar(40000), "is 400.00"},
		{"a BAR of 15000 at the start", never, bar(1500000), "the usual night has 120.00"},
		{"a BAR of 150", 1, bar(15000), ""},
		{"every reservation twice", 1, func(r *records) { r.Reservations = slices.Concat(r.Reservations, r.Reservations) }, "under other ids"},
		{"twice, after weeks", 30, func(r *records) { r.Reservations = slices.Concat(r.Reservations, r.Reservations) }, "under other ids"},
		{"twice at the start", never, func(r *records) { r.Reservations = slices.Concat(r.Reservations, r.Reservations) }, "came in twice"},
		{"half the rows go", 1, halfTheRows, "gone missing"},
		{"last year goes", 1, func(r *records) { r.keep(func(_ int, x *hotel.Reservation) bool { return x.Departure > r.today }) }, "The stays of the year before"},
		{"amounts in cents", 1, func(r *records) {
			r.keep(func(_ int, x *hotel.Reservation) bool { x.Total, x.Nightly = 100*x.Total, nil; return true })
		}, "decimal mark"},
		{"all cancelled", 1, func(r *records) {
			r.keep(func(_ int, x *hotel.Reservation) bool {
				if x.Arrival >= r.today {
					x.Status, x.CancelledOn = hotel.Cancelled, r.today-1
				}
				return true
			})
		}, "The books fell"},
		{"only the future", never, func(r *records) { r.keep(func(_ int, x *hotel.Reservation) bool { return x.Departure >= r.today }) }, "hardly any past stays"},
		{"a file that is cut short", never, func(r *records) {
			r.keep(func(_ int, x *hotel.Reservation) bool { return x.Arrival < r.today-60 || x.Status != hotel.Confirmed })
		}, "may have been cut short"},
		{"a silent feed", 5, silentFor(4, 0), "the feed looks silent"},
		{"one booking in a silence", 5, silentFor(4, 1), "the feed looks silent"},
		{"a tenth of the rooms", 1, func(r *records) { r.Rooms /= 10 }, "number of rooms"},
		{"an oversold night", 1, func(r *records) { r.book(r.Rooms, r.today-1, r.today+2, 1) }, ""},
		{"a rush", 1, func(r *records) {
			for i := range 60 {
				r.book(r.Rooms/8, r.today-1, r.today.Add(30+i), 1)
			}
		}, ""},
		{"a group entered late", 1, func(r *records) { r.book(r.Rooms/2, r.today-20, r.today+50, 7) }, ""},
	}
	for name, load := range map[string]func(*testing.T) records{
		"made up": func(*testing.T) records {
			p, h := hoteltest.City(5).Make()
			return records{p, h, hoteltest.Opening + 700}
		},
		"the real resort": func(t *testing.T) records {
			return records{sharedtest.ResortProperty(), hotel.History{Reservations: sharedtest.Resort(t)}, hotel.NewDate(2017, 3, 1)}
		},
	} {
		t.Run(name, func(t *testing.T) {
			sound, baselines := load(t), map[int]baseline{never: nothing}
			sound.BaseBAR, sound.Currency = 12000, hotel.Currency{Code: "EUR", Digits: 2}
			for _, c := range cases {
				if _, known := baselines[c.lastRun]; !known {
					baselines[c.lastRun] = published(t, features.NewMorning(sound.Property, sound.History, sound.today.Add(-c.lastRun)))
				}
				r := sound
				r.Reservations = slices.Clip(r.Reservations)
				c.spoil(&r)
				if got := verdict(baselines[c.lastRun], features.NewMorning(r.Property, r.History, r.today)); !strings.Contains(got, c.want) || c.want == "" && got != "" {
					t.Errorf("%s: got %q, want %q", c.name, got, c.want)
				}
			}
		})
	}
}

// It shows only in a hotel that sells out, as the resort does all summer.
func TestAFirstImportWithHalfTheRowsIsHeld(t *testing.T) {
	t.Parallel()
	r := records{Property: sharedtest.ResortProperty(), History: hotel.History{Reservations: sharedtest.Resort(t)}}
	halfTheRows(&r)
	for day := hotel.NewDate(2016, 7, 15); day < hotel.NewDate(2017, 9, 1); day += 45 {
		if got := verdict(nothing, features.NewMorning(r.Property, r.History, day)); !strings.Contains(got, "Rows may be missing") {
			t.Errorf("%s: got %q", day, got)
		}
	}
}

func TestAFeedThatCatchesUpIsNotHeldAndAConfirmedSilenceLastsAWeek(t *testing.T) {
	t.Parallel()
	p, h := hoteltest.City(5).Make()
	today := hoteltest.Opening + 700
	behind := records{p, h, today}
	behind.keep(func(_ int, x *hotel.Reservation) bool {
		if x.CancelledOn >= today-40 {
			x.Status, x.CancelledOn = hotel.Confirmed, 0
		}
		return x.BookedOn < today-40
	})
	m := features.NewMorning(p, behind.History, today)
	b := published(t, m)
	b.accepted = (&Start{baselines: []baseline{nothing}}).Check(m, nil, true).accepted
	if got := verdict(b, features.NewMorning(p, h, today+1)); got != "" {
		t.Errorf("once the feed has caught up: %s", got)
	}
	if got := verdict(b, features.NewMorning(p, behind.History, today+6)); got != "" {
		t.Errorf("six days after confirming: %s", got)
	}
	if got := verdict(b, features.NewMorning(p, behind.History, today+7)); !strings.Contains(got, "silent") {
		t.Errorf("a week after confirming: %q", got)
	}
}

package pricing_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/sharedtest"
	"pricer/pricing"
)

// The suite sells mostly on Saturdays, when everything costs double, so a comparison
// of mean rates would make it look far dearer than it is.
func TestSupplementsCompareTheSameNights(t *testing.T) {
	t.Parallel()
	var h hotel.History
	book := func(night hotel.Date, roomType string, rate hotel.Money, count int) {
		for range count {
			h.Reservations = append(h.Reservations, hotel.Reservation{BookedOn: night.Add(-1 - len(h.Reservations)%40), Arrival: night, Departure: night + 1,
				Rooms: 1, Total: rate, Status: hotel.Confirmed, Traits: hotel.Traits{Segment: "Direct", RoomType: roomType}})
		}
	}
	for night := hotel.NewDate(2026, 1, 1); night < hotel.NewDate(2026, 3, 1); night++ {
		bar, suites, supplement := hotel.Money(10000), 1, 0.6
		if night.Weekday() == time.Saturday {
			bar, suites = 20000, 4
		}
		if night.Time().Month() == time.February {
			supplement = 0.2
		}
		book(night, "Double", bar, 5)
		book(night, "suite", bar.Adjust(supplement), suites)
	}
	p := sharedtest.ResortProperty()
	p.RoomTypes, p.Segments = []hotel.Product{{Code: "JS", Name: "Suite", Percent: 5}}, []hotel.Segment{{Name: "Direct", Kind: hotel.Public}}
	standard, found := pricing.Supplements(features.NewMorning(p, h, hotel.NewDate(2026, 3, 1)))
	if standard != "Double" || len(found) != 1 || found[0].RoomType != "JS" || len(found[0].ByMonth) != 2 || found[0].ByMonth[time.January] != 0.6 || found[0].ByMonth[time.February] != 0.2 {
		t.Errorf("against %q: %+v", standard, found)
	}
}

// Worked out apart from this code, type F was 59% dearer than the standard room in January and 20% in August.
func TestTheResortsSupplementsFollowTheSeason(t *testing.T) {
	t.Parallel()
	m := features.NewMorning(sharedtest.ResortProperty(), hotel.History{Reservations: sharedtest.Resort(t)}, hotel.NewDate(2017, 9, 1))
	standard, found := pricing.Supplements(m)
	f := found[slices.IndexFunc(found, func(s pricing.Supplement) bool { return s.RoomType == "F" })]
	if t.Logf("%+v", f); standard != "A" || math.Abs(f.ByMonth[time.January]-0.59) > 0.1 || math.Abs(f.ByMonth[time.August]-0.20) > 0.1 {
		t.Errorf("against %q: %+v", standard, f)
	}
}

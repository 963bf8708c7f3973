package response

import (
	"math"

	"pricer/hotel"
)

// Trial sums days on which the guests of one arrival date were asked about one price.
type Trial struct {
	// Price is what they were asked, and Untested the same without its random test.
	Price, Untested float64
	// Expected is the usual number of bookings at base BAR, and Booked the number made.
	Expected, Booked float64
	// ToCome is the share of the date's demand that books later.
	ToCome float64
	// Full is the share of the rooms that the public holds, and Heading that with its usual pickup.
	Full, Heading float64
	// Period numbers the four-week period in which the bookings were made. It is zero if the rates were not Pricer's.
	Period int
}

// Arrival is the trials of one arrival date.
type Arrival struct {
	Date hotel.Date
	// Premium is how much dearer competitors were than for the nights around, as a log.
	Premium float64
	trials  []Trial
}

// Add takes the next day of selling, which must have Expected above zero.
//
// Days are summed at the nearest step of price. Their mean price would not do: a
// price rises after bookings, so it would make the dearer trials look the busier.
func (a *Arrival) Add(day Trial) {
	const (
		step = 0.04
		// More bookings in a day than party plus surge times the usual are taken for one group's rooms.
		party, surge = 2, 4
	)
	round := func(price float64) float64 { return 1 + step*math.Round((price-1)/step) }
	day.Booked = min(day.Booked, party+surge*day.Expected)
	day.Expected *= 1 - Usual*(day.Price-round(day.Price))
	day.Price, day.Untested = round(day.Price), round(day.Untested)
	for i := len(a.trials) - 1; i >= 0 && a.trials[i].ToCome == day.ToCome && a.trials[i].Period == day.Period; i-- {
		if t := &a.trials[i]; t.Price == day.Price && t.Untested == day.Untested {
			t.Expected, t.Booked = t.Expected+day.Expected, t.Booked+day.Booked
			return
		}
	}
	a.trials = append(a.trials, day)
}

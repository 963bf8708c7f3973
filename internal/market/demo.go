package market

import (
	"fmt"
	"math"
	"math/rand/v2"

	"pricer/hotel"
)

// Sample is a made-up hotel with everything it has recorded before some morning.
type Sample struct {
	Property hotel.Property
	History  hotel.History
}

// Demo returns a city hotel and a resort, each with two years of history before today.
func Demo(today hotel.Date) []Sample {
	const seed = 1
	town, coast := mixedCity(), mixedResort()
	coast.NoShops = false
	town.ID, town.Name, coast.ID, coast.Name = "city", "City Hotel (sample)", "seaside", "Seaside Resort (sample)"
	return []Sample{town.bookedFarAhead().sample(seed, today, 2*hotel.Year), coast.bookedFarAhead().sample(seed, today, 2*hotel.Year)}
}

// Small returns a hotel of 10 to 40 rooms with 13 months of history before today.
// Its id is "hotel-" and the seed.
func Small(seed uint64, today hotel.Date) Sample {
	markets := allPublic()
	m := markets[seed%uint64(len(markets))]
	m.ID, m.Name, m.Rooms = fmt.Sprintf("hotel-%d", seed), fmt.Sprintf("Hotel %d (sample)", seed), 10+int(seed%31)
	return m.sample(seed, today, hotel.Year+28)
}

// bookedFarAhead lets guests book most of the year that a calendar shows.
func (m Market) bookedFarAhead() Market {
	m.Reach = 330
	return m
}

// sample trades for that many days under a manager who sets a BAR for each month
// and, from the second year on, moves one night's price each day.
func (m Market) sample(seed uint64, today hotel.Date, days int) Sample {
	w := m.World(seed, today.Add(-days), today.Add(hotel.Horizon+7))
	h := w.Open()
	for i := range h.History.BAR {
		bar := &h.History.BAR[i]
		bar.Rate = w.budgetedBAR(bar.Date, today)
		h.rates[i] = bar.Rate
	}
	r := w.random(managerStream, 0)
	for day := w.First + hotel.Year; day < today; day++ {
		h.TradeUntil(day)
		h.decide(r)
	}
	h.TradeUntil(today)
	if yesterday := today - 1; yesterday.Weekday() != shopDay {
		h.History.CompetitorRates = w.shop(h.History.CompetitorRates, yesterday, hotel.Year/2)
	}
	return Sample{m.Property, h.History}
}

// budgetedBAR is the hotel's card with a little inflation, and second thoughts
// about each month of each year.
func (w *World) budgetedBAR(night, today hotel.Date) hotel.Money {
	const inflation, doubt = 0.02, 0.035
	year, month, _ := night.Time().Date()
	change := inflation*float64(year-today.Time().Year()) + doubt*w.random(managerStream, hotel.NewDate(year, month, 1)).NormFloat64()
	return w.whole(w.BAR.Rate(night) * (1 + change))
}

// decide has the manager look at one night and move its price, in steps of 1%, by
// how its books compare with last year's and its BAR with the competitors'.
func (h *Hotel) decide(r *rand.Rand) {
	const usualDaysOut, byPace, byRivals, whim, most = 25, 0.5, 0.3, 0.02, 0.25
	night := h.Today.Add(min(int(r.ExpFloat64()*usualDaysOut), shopNights-7))
	i := night.Sub(h.world.First)
	ahead := float64(h.sold[i]-h.booksLastYear(night)) / float64(h.world.Rooms)
	dearer := h.world.townRate(night, h.Today)/h.world.Worth.Rate(night) - 1
	change := byPace*ahead + byRivals*dearer + whim*r.NormFloat64()
	d := hotel.Decision{Date: night, DecidedOn: h.Today, Adjustment: math.Round(100*max(-most, min(most, change))) / 100}
	h.History.Decisions = append(h.History.Decisions, d)
	h.rates[i] = d.Price(h.History.BAR[i].Rate)
}

// booksLastYear returns the rooms that last year's night held a year ago today.
func (h *Hotel) booksLastYear(night hotel.Date) (rooms int) {
	night, day := night.LastYear(), h.Today.LastYear()
	for i := range h.History.Reservations {
		r := &h.History.Reservations[i]
		if r.BookedOn >= day {
			break
		}
		if r.Arrival <= night && night < r.Departure && (r.CancelledOn == 0 || r.CancelledOn >= day) {
			rooms += r.Rooms
		}
	}
	return rooms
}

package pace

import (
	"pricer/features"
	"pricer/hotel"
	"pricer/models/response"
)

// blockNights is the number of neighbouring nights that share one price test.
// Guests respond to the mean price of a stay, so tests drawn night by night
// would mostly cancel out.
const blockNights = 14

// BlockOf returns the number and the first night of the run of nights that share
// a price test with night. Runs start on a Sunday, which few stays run into.
func BlockOf(night hotel.Date) (block int, first hotel.Date) {
	const sunday = 3
	block = int(night-sunday) / blockNights
	return block, hotel.Date(block*blockNights + sunday)
}

// Trials returns each arrival date's bookings beside the usual: under Pricer's
// rates and in the year before them, but for no more than two years back.
func (d *Model) Trials(m *features.Morning) []response.Arrival {
	// Left out are days on which most stays did not fit, and the thin far end of the booking curve.
	const leastOpen, mostToCome = 0.5, 0.995
	if len(m.PriceLists) == 0 {
		return nil
	}
	first, _ := history(m)
	first, end := max(first, m.PriceLists[0].AsOf-hotel.Year, m.AsOf-2*hotel.Year), min(m.AsOf+hotel.Horizon, lastArrival(m)+1)
	if first >= end {
		return nil
	}
	stays, toCome, rooms := measureStays(m.Holds, first, inArrivals), d.Curves.toCome(), float64(m.Property.Rooms)
	daily, byDay, entries := d.dailyArrivals(m, first, end), withinStages(m, first), d.entries(m, first, end)
	arrivals := make([]response.Arrival, len(entries))
	for i := range entries {
		arrivals[i] = response.Arrival{Date: entries[i].night, Premium: entries[i].market.premium}
	}
	for s := range sales(m, first, end, &stays, inArrivals, roomy) {
		i, stage := s.night-first, stageOf[s.daysOut]
		if s.open < leastOpen || toCome[stage] > mostToCome || daily[i][stage] <= 0 {
			continue
		}
		day, sensitivity := s.night.Add(-s.daysOut), entries[i].sensitivity
		t := response.Trial{Price: response.Felt(s.price, sensitivity), Untested: response.Felt(s.price/(1+s.test), sensitivity),
			Expected: s.open * daily[i][stage] * byDay[s.daysOut], Booked: s.booked, ToCome: toCome[stage], Full: float64(m.Rooms(s.night, day)) / rooms}
		t.Heading = t.Full + 0.8*t.ToCome*d.Season.Rooms[dayOfYear(s.night)]/rooms
		if s.published {
			t.Period = periodOf(day)
		}
		arrivals[i].Add(t)
	}
	return arrivals
}

// dailyArrivals returns the usual bookings a day in each stage of each date's arrivals.
func (d *Model) dailyArrivals(m *features.Morning, first, end hotel.Date) []ByStage {
	var perRoom [7][Stages]ratio
	for i := range m.Holds {
		h := &m.Holds[i]
		for night := max(h.Arrival, h.From); night < min(h.Departure, h.From+hotel.Horizon); night++ {
			perRoom[night.Weekday()][stageOf[night-h.From]].add(1, ratio{inArrivals(h, night), inRooms(h, night)})
		}
	}
	daily := make([]ByStage, end-first)
	for i := range daily {
		night := first.Add(i)
		usual := d.Season.usual(night, m.Property.Events)
		for stage, share := range d.Curves.shares(night) {
			daily[i][stage] = usual * share / width(stage) * perRoom[night.Weekday()][stage].toward(0.4, 5)
		}
	}
	return daily
}

// withinStages returns the bookings at each days out over the mean of its stage.
// The rush on the day that a date goes on sale must not pass for the effect of that day's price.
func withinStages(m *features.Morning, first hotel.Date) (factors [hotel.Horizon]float64) {
	const priorBookings = 5
	var byStage ByStage
	for i := range m.Holds {
		h := &m.Holds[i]
		if daysOut := h.Arrival.Sub(h.From); isNew(h) && first <= h.Arrival && h.Arrival < m.AsOf && 0 <= daysOut && daysOut < hotel.Horizon {
			factors[daysOut]++
			byStage[stageOf[daysOut]]++
		}
	}
	for daysOut, stage := range stageOf {
		factors[daysOut] = (factors[daysOut] + priorBookings) / (byStage[stage]/width(stage) + priorBookings)
	}
	return factors
}

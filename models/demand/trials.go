package demand

import (
	"slices"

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

// periodDays is the length of the periods between which bookings at large may change.
const periodDays = 28

// trials returns each arrival date's public bookings beside the usual: under Pricer's
// rates and in the year before them, but for no more than two years back.
func (d *Model) trials(m *features.Morning) []response.Arrival {
	// Left out are days on which most stays did not fit, and the thin far end of the booking curve.
	const leastOpen, mostToCome = 0.5, 0.995
	onSale := slices.IndexFunc(m.PriceLists, func(l hotel.PriceList) bool { return m.OnSale(l.AsOf) != nil })
	if onSale < 0 {
		return nil
	}
	first, _ := history(m)
	first, end := max(first, m.PriceLists[onSale].AsOf-hotel.Year, m.AsOf-2*hotel.Year), min(m.AsOf+hotel.Horizon, lastArrival(m)+1)
	if first >= end {
		return nil
	}
	arrivals := make([]response.Arrival, end-first)
	sensitivities, usual := make([]float64, len(arrivals)), make([]float64, len(arrivals))
	for i, at := range d.markets(m, first, end) {
		arrivals[i], sensitivities[i] = response.Arrival{Date: first.Add(i), Premium: at.premium}, d.Rationing.sensitivity(first.Add(i), at)
		usual[i] = d.usual(&entry{night: first.Add(i)}, m.Property.Events)[hotel.Public]
	}
	s, stays, toCome := newSelling(m, first, end, roomy), measureStays(m.Holds, first, inArrivals), d.Kinds[hotel.Public].Curves.toCome()
	daily, byDay, booked, rooms := d.dailyArrivals(m, first, usual), withinStages(m, first), s.arrivals(), float64(m.Property.Rooms)
	held := s.publicRooms()
	for night, daysOut := range s.days {
		i, stage, day := night-first, stageOf[daysOut], night.Add(-daysOut)
		if toCome[stage] > mostToCome || daily[i][stage] <= 0 || m.Closed(night) {
			continue
		}
		open := s.open(night, &stays[night.Weekday()])
		if open < leastOpen {
			continue
		}
		price, test := s.price(night, &stays[night.Weekday()])
		t := response.Trial{Price: response.Stretch(price, sensitivities[i]), Untested: response.Stretch(price/(1+test), sensitivities[i]),
			Expected: open * daily[i][stage] * byDay[daysOut], ToCome: toCome[stage]}
		if daysOut < len(booked[i]) {
			t.Booked = booked[i][daysOut]
		}
		if daysOut < len(held[i]) {
			t.Full = held[i][daysOut] / rooms
		}
		t.Heading = t.Full + t.ToCome*usual[i]/rooms
		if s.published(night) {
			t.Period = int(day) / periodDays
		}
		arrivals[i].Add(t)
	}
	return arrivals
}

// arrivals returns each date's public bookings by days out, less those made when it could not be booked.
func (s *selling) arrivals() [][]float64 {
	booked := make([][]float64, s.end-s.first)
	for i := range s.Holds {
		h := &s.Holds[i]
		if lead := h.Arrival.Sub(h.From); s.first <= h.Arrival && h.Arrival < s.end && 0 <= lead && lead < hotel.Horizon && !s.wasFull(h) && !s.wasOdd(h) {
			if booked[h.Arrival-s.first] == nil {
				booked[h.Arrival-s.first] = make([]float64, lead+1) // holds come in order of booking
			}
			booked[h.Arrival-s.first][lead] += inArrivals(h, h.Arrival)
		}
	}
	return booked
}

// publicRooms returns the public's rooms on each night's books, by days out.
func (s *selling) publicRooms() [][]float64 {
	rooms := make([][]float64, s.end-s.first)
	for i := range s.Holds {
		h := &s.Holds[i]
		for night := max(h.Arrival, s.first, h.From+1); night < min(h.Departure, s.end) && h.Kind() == hotel.Public; night++ {
			farthest := min(hotel.Horizon, night.Sub(h.From)-1)
			if rooms[night-s.first] == nil {
				rooms[night-s.first] = make([]float64, farthest+1)
			}
			if nearest := night.Sub(h.Until); nearest <= farthest {
				rooms[night-s.first][farthest] += float64(h.Rooms)
				if nearest > 0 {
					rooms[night-s.first][nearest-1] -= float64(h.Rooms)
				}
			}
		}
	}
	for _, changes := range rooms {
		for daysOut := len(changes) - 2; daysOut >= 0; daysOut-- {
			changes[daysOut] += changes[daysOut+1]
		}
	}
	return rooms
}

// dailyArrivals returns the usual bookings a day in each stage of each date's arrivals, given each night's usual rooms.
func (d *Model) dailyArrivals(m *features.Morning, first hotel.Date, usual []float64) []ByStage {
	var perRoom [7][Stages]ratio
	rooms := inRooms(hotel.Public)
	for i := range m.Holds {
		h := &m.Holds[i]
		for night := max(h.Arrival, h.From); night < min(h.Departure, h.From+hotel.Horizon); night++ {
			perRoom[night.Weekday()][stageOf[night-h.From]].add(1, ratio{inArrivals(h, night), rooms(h, night)})
		}
	}
	daily := make([]ByStage, len(usual))
	for i := range daily {
		night := first.Add(i)
		for stage, share := range d.Kinds[hotel.Public].Curves.shares(night) {
			daily[i][stage] = usual[i] * share / width(stage) / d.Retention[stage] * perRoom[night.Weekday()][stage].toward(0.4, 5)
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
		if daysOut := h.Arrival.Sub(h.From); inArrivals(h, h.Arrival) > 0 && first <= h.Arrival && h.Arrival < m.AsOf && 0 <= daysOut && daysOut < hotel.Horizon {
			factors[daysOut]++
			byStage[stageOf[daysOut]]++
		}
	}
	for daysOut, stage := range stageOf {
		factors[daysOut] = (factors[daysOut] + priorBookings) / (byStage[stage]/width(stage) + priorBookings)
	}
	return factors
}

package market

import (
	"slices"
	"strconv"

	"pricer/hotel"
)

// Hotel trades in a world day by day, and keeps the records that a real one would.
type Hotel struct {
	// History holds what has happened before Today, and the hotel's own BAR.
	History hotel.History
	// Today is the next day to be traded.
	Today hotel.Date

	rooms
	leaving map[hotel.Date][]leaver
}

// leaver is a reservation that is going to be cancelled.
type leaver struct {
	index  int
	noShow bool
}

// Open returns an empty hotel with its own BAR on sale.
func (w *World) Open() *Hotel {
	h := &Hotel{Today: w.Opens(), rooms: w.emptyRooms(w.OwnBAR), leaving: make(map[hotel.Date][]leaver)}
	for i, rate := range h.rates {
		h.History.BAR = append(h.History.BAR, hotel.BAR{Date: w.First.Add(i), Rate: rate})
	}
	return h
}

// Clone returns a hotel with the same past and a future of its own.
func (h *Hotel) Clone() *Hotel {
	c := *h
	c.rates, c.sold = slices.Clone(h.rates), slices.Clone(h.sold)
	c.History.Reservations = slices.Clone(h.History.Reservations)
	c.History.CompetitorRates = slices.Clip(h.History.CompetitorRates)
	c.History.PriceLists = slices.Clip(h.History.PriceLists)
	c.leaving = make(map[hotel.Date][]leaver, len(h.leaving))
	for day, leavers := range h.leaving {
		c.leaving[day] = slices.Clip(leavers)
	}
	return &c
}

// Publish records a price list and puts it on sale. Nights that it does not
// reach keep their rates.
func (h *Hotel) Publish(list hotel.PriceList) {
	h.History.PriceLists = append(h.History.PriceLists, list)
	copy(h.rates[list.AsOf-h.world.First:], list.Rates)
}

// TradeUntil trades every day before the morning of day.
func (h *Hotel) TradeUntil(day hotel.Date) {
	for ; h.Today < day; h.Today++ {
		h.release(false)
		for _, g := range h.world.guests[h.Today-h.world.Opens()] {
			if h.sell(g) {
				h.record(g)
			}
		}
		h.release(true)
		delete(h.leaving, h.Today)
		if h.Today >= h.world.First && h.Today.Weekday() == shopDay {
			h.History.CompetitorRates = h.world.shop(h.History.CompetitorRates, h.Today, shopNights)
		}
	}
}

// release frees the rooms of today's cancellations, which come in time to be
// sold again, or of its no-shows, which do not.
func (h *Hotel) release(noShows bool) {
	for _, l := range h.leaving[h.Today] {
		if l.noShow != noShows {
			continue
		}
		r := &h.History.Reservations[l.index]
		r.Status, r.CancelledOn = hotel.Cancelled, h.Today
		if l.noShow {
			r.Status = hotel.NoShow
		}
		h.hold(r.Arrival, r.Nights(), -r.Rooms)
	}
}

func (h *Hotel) record(g guest) {
	s, index := &h.world.Segments[g.segment], len(h.History.Reservations)
	r := hotel.Reservation{
		ID: strconv.Itoa(100001 + index), BookedOn: h.Today, Arrival: g.arrival, Departure: g.arrival.Add(int(g.nights)),
		Rooms: s.Party, Nightly: slices.Clone(h.stay(g)), Status: hotel.Confirmed, Traits: hotel.Traits{Segment: s.Name},
	}
	for i := range r.Nightly {
		r.Nightly[i] *= hotel.Money(r.Rooms)
		r.Total += r.Nightly[i]
	}
	h.History.Reservations = append(h.History.Reservations, r)
	if g.leaves != 0 {
		h.leaving[g.leaves] = append(h.leaving[g.leaves], leaver{index, g.noShow})
	}
}

// Takings returns the room nights and the revenue of the nights from first up
// to, not including, end. They are final once those nights have been traded.
func (h *Hotel) Takings(first, end hotel.Date) (roomNights int, revenue hotel.Money) {
	for i := range h.History.Reservations {
		r := &h.History.Reservations[i]
		for night := max(first, r.Arrival); night < min(end, r.Departure) && r.Status == hotel.Confirmed; night++ {
			roomNights += r.Rooms
			revenue += r.Revenue(night)
		}
	}
	return roomNights, revenue
}

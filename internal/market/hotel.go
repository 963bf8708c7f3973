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
	leaving map[hotel.Date][]booking
	// watching are the bookings whose guests look out for a lower price.
	watching []booking
}

// booking is a guest, its place in History.Reservations, and the BAR of its stay when it booked.
type booking struct {
	guest
	index int
	bar   hotel.Money
}

// Open returns an empty hotel with its own BAR on sale.
func (w *World) Open() *Hotel {
	h := &Hotel{Today: w.Opens(), rooms: w.emptyRooms(w.OwnBAR), leaving: make(map[hotel.Date][]booking)}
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
	c.watching = slices.Clone(h.watching)
	c.leaving = make(map[hotel.Date][]booking, len(h.leaving))
	for day, leavers := range h.leaving {
		c.leaving[day] = slices.Clip(leavers)
	}
	return &c
}

// Publish records a price list and puts it on sale, unless the hotel is still
// ignoring them. Nights that it does not reach keep their rates.
func (h *Hotel) Publish(list hotel.PriceList) {
	h.History.PriceLists = append(h.History.PriceLists, list)
	if h.selling() {
		copy(h.rates[list.AsOf-h.world.First:], list.Rates)
	}
}

// selling reports whether the hotel has begun to follow its price lists.
func (h *Hotel) selling() bool { return h.Today.Sub(h.History.PriceLists[0].AsOf) >= h.world.Ignoring }

// TradeUntil trades every day before the morning of day.
func (h *Hotel) TradeUntil(day hotel.Date) {
	for ; h.Today < day; h.Today++ {
		h.release(false)
		h.rebook()
		for _, g := range h.world.guests[h.Today-h.world.Opens()] {
			if h.sell(g) {
				for part := range g.parts {
					h.record(part)
				}
			}
		}
		h.release(true)
		delete(h.leaving, h.Today)
		if !h.world.NoShops && h.Today >= h.world.First && h.Today.Weekday() == shopDay {
			h.History.CompetitorRates = h.world.shop(h.History.CompetitorRates, h.Today, shopNights)
		}
	}
}

// release frees the rooms of today's cancellations, which come in time to be
// sold again, or of its no-shows, which do not.
func (h *Hotel) release(noShows bool) {
	for _, b := range h.leaving[h.Today] {
		if r := &h.History.Reservations[b.index]; b.noShow == noShows && r.Status == hotel.Confirmed {
			r.Status, r.CancelledOn = hotel.Cancelled, h.Today
			if b.noShow {
				r.Status = hotel.NoShow
			}
			h.hold(b.guest, -r.Rooms)
		}
	}
}

// rebook lets the guests who watch the price swap their booking for a cheaper one.
func (h *Hotel) rebook() {
	const worthwhile, notice = 0.95, 2 // of the price that they booked at; days before arrival
	watching := h.watching
	h.watching = nil
	for _, b := range watching {
		switch r := &h.History.Reservations[b.index]; {
		case r.Status != hotel.Confirmed || b.arrival.Sub(h.Today) < notice:
		case float64(h.bar(b.guest)) > worthwhile*float64(b.bar):
			h.watching = append(h.watching, b)
		default:
			r.Status, r.CancelledOn = hotel.Cancelled, h.Today
			h.record(b.guest)
		}
	}
}

func (h *Hotel) record(g guest) {
	b := booking{g, len(h.History.Reservations), h.bar(g)}
	r := hotel.Reservation{
		ID: strconv.Itoa(100001 + b.index), BookedOn: h.Today, Arrival: g.arrival, Departure: g.arrival.Add(int(g.nights)),
		Rooms: int(g.rooms), Nightly: make([]hotel.Money, g.nights), Status: hotel.Confirmed, Traits: hotel.Traits{Segment: h.world.Segments[g.segment].Name},
	}
	if h.world.RoomTypes != nil {
		r.RoomType = h.world.RoomTypes[g.roomType].Name
	}
	for i := range r.Nightly {
		r.Nightly[i] = h.pays(g, i) * hotel.Money(r.Rooms)
		r.Total += r.Nightly[i]
	}
	h.History.Reservations = append(h.History.Reservations, r)
	if g.leaves != 0 {
		h.leaving[g.leaves] = append(h.leaving[g.leaves], b)
	}
	if g.rebooks {
		h.watching = append(h.watching, b)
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

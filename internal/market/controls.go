package market

import "pricer/hotel"

// Controls are how a hotel turns business away, beside its prices. Slices run from
// the night First on, and a night past their end, or a nil one, has no such control.
type Controls struct {
	First hotel.Date
	// SellLimits hold the most rooms that may be on the books, and MinStays the fewest nights of a public arrival.
	SellLimits, MinStays []int
	// RoomValues are the hurdles: a yieldable stay must pay their sum.
	RoomValues []hotel.Money
	// BreakEven returns the least rate at which a group is taken.
	BreakEven func(arrival hotel.Date, nights, rooms int) hotel.Money
}

func at[T int | hotel.Money](nightly []T, i int, otherwise T) T {
	if i < 0 || i >= len(nightly) {
		return otherwise
	}
	return nightly[i]
}

// admits reports whether the controls let g in, and each of its nights has room.
func (r *rooms) admits(g guest) bool {
	c, nights := &r.controls, int(g.nights)
	first, hurdle := g.arrival.Sub(c.First), hotel.Money(0)
	for i, sold := range r.sold[g.arrival-r.world.First:][:nights] {
		if hurdle += at(c.RoomValues, first+i, 0); sold+int(g.rooms) > at(c.SellLimits, first+i, r.world.Rooms) {
			return false
		}
	}
	switch r.world.Segments[g.segment].Kind {
	case hotel.Public:
		return nights >= at(c.MinStays, first, 0)
	case hotel.Yieldable:
		return r.pays(g, 0)*hotel.Money(nights) >= hurdle
	case hotel.Group:
		return c.BreakEven == nil || r.pays(g, 0) >= c.BreakEven(g.arrival, nights, int(g.rooms))
	default:
		return true
	}
}

// Control puts controls in force until the next.
func (h *Hotel) Control(c Controls) {
	if h.selling() {
		h.controls = c
	}
}

// Walks returns the guests beyond the hotel's rooms on the nights from first up to, not
// including, end, and their cost: the night's mean rate, and WalkCost nights of the hotel's BAR.
func (h *Hotel) Walks(first, end hotel.Date) (walked int, cost hotel.Money) {
	for night := first; night < end; night++ {
		if excess := h.sold[night-h.world.First] - h.world.Rooms; excess > 0 {
			rooms, revenue := h.Takings(night, night+1)
			walked += excess
			cost += hotel.Money(excess) * (revenue/hotel.Money(rooms) + h.world.OwnBAR(night).Adjust(h.world.WalkCost-1))
		}
	}
	return walked, cost
}

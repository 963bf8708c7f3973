package hotel

import (
	"cmp"
	"slices"
)

// Restrictions say which stays may be sold on one night.
type Restrictions struct {
	SellLimit       int  `json:"sell_limit" example:"187" doc:"The most rooms that may be on the books: rooms, less those out of order, plus overbooking."`
	Closed          bool `json:"closed" doc:"No stay may include this night: the books have reached sell_limit, or a person closed it."`
	MinStay         int  `json:"min_stay" example:"1" doc:"The fewest nights of a stay that arrives on this day. 1 is no restriction."`
	ClosedToArrival bool `json:"closed_to_arrival" doc:"No stay may start on this day. Stays may run through it."`
}

// ManualRestriction is what a person has set for one night, in place of what is recommended.
type ManualRestriction struct {
	Date            Date `json:"date"`
	Closed          bool `json:"closed,omitempty"`
	ClosedToArrival bool `json:"closed_to_arrival,omitempty"`
	// MinStay is zero to leave it as recommended. One lifts a recommended minimum.
	MinStay int `json:"min_stay,omitempty"`
	// Overbooking counts only with SetsOverbooking. It is rooms beyond those in order,
	// so that the sell limit still follows the inventory; below zero it holds rooms back.
	SetsOverbooking bool   `json:"sets_overbooking,omitempty"`
	Overbooking     int    `json:"overbooking,omitempty"`
	Yieldable       Access `json:"yieldable,omitempty"`
	Reason          string `json:"reason,omitempty"`
}

// Access says whether the yieldable segments may book a night. The zero Access leaves that to the hurdle.
type Access string

// The accesses that a person can set.
const (
	AccessOpen   Access = "open"
	AccessClosed Access = "closed"
)

// Empty reports whether m leaves everything as recommended.
func (m ManualRestriction) Empty() bool {
	return m == ManualRestriction{Date: m.Date, Reason: m.Reason}
}

// ManualOn finds a night's entry in a list ordered by night. It is Empty if there is none.
func ManualOn(manual []ManualRestriction, night Date) ManualRestriction {
	if i, found := slices.BinarySearchFunc(manual, night, func(m ManualRestriction, night Date) int { return m.Date.Sub(night) }); found {
		return manual[i]
	}
	return ManualRestriction{Date: night}
}

// Advice holds the restrictions that a calendar recommends, from its first night on.
// A night past the end of a list has none.
type Advice struct {
	// Overbooking is in rooms beyond those in order.
	Overbooking []int `json:"overbooking,omitempty"`
	MinStay     []int `json:"min_stay,omitempty"`
}

// Equal reports whether the two recommend the same.
func (a Advice) Equal(other Advice) bool {
	return slices.Equal(a.Overbooking, other.Overbooking) && slices.Equal(a.MinStay, other.MinStay)
}

// Restrict works out p's Restrictions and SoldOut from its Advice, from what
// people have set, and from the rooms that are left.
func (p *Publication) Restrict(property *Property, outOfOrder []OutOfOrder, booked Booked) {
	nights := len(p.Rates)
	capacity := Capacity(cmp.Or(booked.HotelRooms, property.Rooms), outOfOrder, p.AsOf, nights)
	p.Restrictions, p.SoldOut = make([]Restrictions, nights), nil
	for i := range p.Restrictions {
		manual := ManualOn(p.Manual, p.AsOf.Add(i))
		beyond := min(countAt(p.Advice.Overbooking, i), property.MostOverbooked(capacity[i]))
		if manual.SetsOverbooking {
			beyond = min(manual.Overbooking, capacity[i]) // a closed hotel is never overbooked
		}
		limit := max(0, capacity[i]+beyond)
		p.Restrictions[i] = Restrictions{
			SellLimit: limit, Closed: manual.Closed || booked.On(p.AsOf.Add(i)) >= limit,
			MinStay: max(1, cmp.Or(manual.MinStay, countAt(p.Advice.MinStay, i))), ClosedToArrival: manual.ClosedToArrival,
		}
	}
	for _, room := range p.Products.RoomTypes {
		if room.Rooms > 0 {
			p.closeSoldOut(room, outOfOrder, booked.Of(room), capacity)
		}
	}
}

// closeSoldOut gives a room type its share of any overbooking, which could not be sold otherwise.
func (p *Publication) closeSoldOut(room Product, outOfOrder []OutOfOrder, booked Booked, hotelCapacity []int) {
	own := slices.DeleteFunc(slices.Clone(outOfOrder), func(o OutOfOrder) bool { return !room.IsCalled(o.RoomType) })
	for i, rooms := range Capacity(room.Rooms, own, p.AsOf, len(p.Rates)) {
		limit := max(rooms, rooms*p.Restrictions[i].SellLimit/max(1, hotelCapacity[i]))
		if booked.On(p.AsOf.Add(i)) < limit {
			continue
		}
		if p.SoldOut == nil {
			p.SoldOut = make([][]string, len(p.Rates))
		}
		p.SoldOut[i] = append(p.SoldOut[i], room.Code)
	}
}

// MostOverbooked returns the rooms that MaxOverbooking allows beyond so many in order.
func (p *Property) MostOverbooked(capacity int) int {
	const dust = 1e-9 // 0.29 × 100 falls short of 29 in binary
	return int(p.MaxOverbooking*float64(capacity) + dust)
}

func countAt(counts []int, i int) int {
	if i < 0 || i >= len(counts) {
		return 0
	}
	return counts[i]
}

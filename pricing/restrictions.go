package pricing

import (
	"cmp"
	"maps"
	"slices"

	"pricer/features"
	"pricer/hotel"
)

// Advice returns the restrictions that c recommends. A minimum stay stands in for a
// price that the optimiser may not charge, so it goes with that policy alone.
func (c *Calendar) Advice() hotel.Advice {
	a := hotel.Advice{Overbooking: make([]int, len(c.Nights)), MinStay: make([]int, len(c.Nights))}
	for i := range c.Nights {
		controls := &c.Nights[i].Controls
		if a.Overbooking[i] = controls.SellLimit - controls.Capacity; c.Live == (Optimizer{}).Name() {
			a.MinStay[i] = controls.MinStay
		}
	}
	for _, list := range []*[]int{&a.Overbooking, &a.MinStay} {
		if !slices.ContainsFunc(*list, func(n int) bool { return n != 0 }) {
			*list = nil
		}
	}
	return a
}

// Booked returns the rooms that were on the books on c's morning.
func (c *Calendar) Booked() hotel.Booked {
	b := hotel.Booked{First: c.AsOf, Rooms: make([]int, len(c.Nights))}
	for i := range c.Nights {
		b.Rooms[i] = int(*cmp.Or(c.Nights[i].State.RoomsTY, new(0.0)))
	}
	return b
}

// CountBooked counts the rooms that stand on the books for the horizon of nights from first on.
func CountBooked(books *features.Morning, first hotel.Date) hotel.Booked {
	const mostTypes = 200 // a column of free text is no list of room types
	b := hotel.Booked{First: first, Rooms: make([]int, hotel.Horizon), HotelRooms: books.Property.Rooms, ByType: map[string][]int{}}
	for i := range b.Rooms {
		b.Rooms[i] = books.Rooms(first.Add(i), books.AsOf)
	}
	byType := map[string][]*features.Hold{}
	for i := range books.Holds {
		if h := &books.Holds[i]; h.Departure > first && h.On(books.AsOf) && h.Traits().RoomType != "" {
			byType[h.Traits().RoomType] = append(byType[h.Traits().RoomType], h)
		}
	}
	names := mostBookedFirst(byType)
	for _, name := range names[:min(len(names), mostTypes)] {
		rooms := make([]int, hotel.Horizon)
		for _, h := range byType[name] {
			start, end := hotel.Span{From: h.Arrival, To: h.Departure - 1}.Within(first, hotel.Horizon)
			for i := start; i < end; i++ {
				rooms[i] += int(h.Rooms)
			}
		}
		b.ByType[name] = rooms
	}
	return b
}

func mostBookedFirst(byType map[string][]*features.Hold) []string {
	return slices.SortedFunc(maps.Keys(byType), func(a, b string) int { return cmp.Or(len(byType[b])-len(byType[a]), cmp.Compare(a, b)) })
}

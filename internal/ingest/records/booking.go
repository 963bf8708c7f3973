package records

import (
	"cmp"
	"slices"

	"pricer/hotel"
)

// Booking is a version of a reservation as an upload has it.
type Booking struct {
	hotel.Booking
	// Stay is the nights of the whole stay of a booking made of nights, where the file gives it.
	Stay hotel.Span
	// Uncounted marks a booking that did not say how many rooms it has, and NamesRoom one that said which.
	Uncounted, NamesRoom bool
}

// SamePart reports whether two rooms or legs put the same on the books.
func SamePart(a, b hotel.Reservation) bool {
	same := a.BookedOn == b.BookedOn && a.Arrival == b.Arrival && a.Departure == b.Departure && a.Rooms == b.Rooms &&
		a.Status == b.Status && a.CancelledOn == b.CancelledOn && a.Total == b.Total && a.Traits == b.Traits
	return same && (a.Nightly == nil && b.Nightly == nil || slices.Equal(nightly(a), nightly(b)))
}

var statusOrder = []hotel.Status{hotel.Cancelled, hotel.NoShow, hotel.Confirmed}

// SetParts makes b of parts, which take its id and day of change. If they are
// nights, they become the fewest that hold the same rooms: like rooms are added
// up, then like nights joined.
func (b *Booking) SetParts(parts []hotel.Part, nights bool) {
	alike := func(a, b hotel.Part) int {
		return cmp.Or(slices.Index(statusOrder, a.Status)-slices.Index(statusOrder, b.Status), b.CancelledOn.Sub(a.CancelledOn),
			a.BookedOn.Sub(b.BookedOn), cmp.Compare(a.RoomNumber, b.RoomNumber))
	}
	if slices.ContainsFunc(parts, func(p hotel.Part) bool { return p.Nights() > 0 }) {
		parts = slices.DeleteFunc(parts, func(p hotel.Part) bool { return p.Nights() == 0 })
	}
	slices.SortFunc(parts, func(a, b hotel.Part) int {
		return cmp.Or(alike(a, b), a.Arrival.Sub(b.Arrival), a.Departure.Sub(b.Departure), cmp.Compare(a.RoomType, b.RoomType), cmp.Compare(a.Total, b.Total))
	})
	parts = combine(parts, func(a *hotel.Part, b hotel.Part) bool {
		if !nights || alike(*a, b) != 0 || a.Arrival != b.Arrival || a.Departure != b.Departure || a.Rooms+b.Rooms > hotel.MaxRooms {
			return false
		}
		a.Nightly = nightly(a.Reservation)
		for i, revenue := range nightly(b.Reservation) {
			a.Nightly[i] += revenue
		}
		a.Rooms += b.Rooms
		return true
	})
	parts = combine(parts, func(a *hotel.Part, b hotel.Part) bool {
		if !nights || alike(*a, b) != 0 || a.Departure != b.Arrival || a.Rooms != b.Rooms || a.Nights()+b.Nights() > hotel.MaxNights {
			return false
		}
		a.Nightly, a.Departure = append(nightly(a.Reservation), nightly(b.Reservation)...), b.Departure
		return true
	})
	list, numbers := make([]hotel.Reservation, len(parts)), make([]string, len(parts))
	for i, part := range parts {
		list[i], numbers[i] = part.Reservation, part.RoomNumber
		list[i].ID, list[i].ModifiedOn = b.ID, b.ModifiedOn
	}
	if b.Reservation, b.More, b.Detail = list[0], nil, nil; len(list) > 1 {
		b.More = list[1:]
	}
	if slices.Max(numbers) != "" {
		b.Detail = &hotel.BookingDetail{RoomNumbers: numbers}
	}
}

// combine lets each part absorb those that follow it for as long as it can.
func combine(parts []hotel.Part, absorb func(a *hotel.Part, b hotel.Part) bool) []hotel.Part {
	kept := parts[:1]
	for _, part := range parts[1:] {
		last := &kept[len(kept)-1]
		if total := last.Total + part.Total; max(total, -total) <= hotel.MaxMoney && absorb(last, part) {
			last.Total = total
		} else {
			kept = append(kept, part)
		}
	}
	return kept
}

// nightly returns r's revenue night by night.
func nightly(r hotel.Reservation) []hotel.Money {
	if r.Nightly != nil {
		return r.Nightly
	}
	nights := make([]hotel.Money, r.Nights())
	for i := range nights {
		nights[i] = r.Revenue(r.Arrival.Add(i))
	}
	return nights
}

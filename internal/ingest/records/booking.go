package records

import (
	"cmp"
	"slices"
	"strconv"

	"pricer/hotel"
)

// Booking is one version of a reservation as it is stored: whole, so that the
// next export replaces all of it.
type Booking struct {
	hotel.Reservation
	// More holds the further rooms or legs of a reservation that came in several
	// rows. If any is cancelled, the first is.
	More []hotel.Reservation
	// ModifiedAt orders the versions of one day, of which only the last is kept.
	ModifiedAt int
	// KnownUntil is how far the hotel's activity was known when a cancellation
	// came in. Only an export with later activity can take it back.
	KnownUntil hotel.Date

	// stay is the whole stay of a booking made of nights, where the file gives it.
	stay span
	// uncounted marks a booking that did not say how many rooms it has, and namesRoom one that said which.
	uncounted, namesRoom bool
}

func (b *Booking) parts() []hotel.Reservation {
	return append([]hotel.Reservation{b.Reservation}, b.More...)
}

func (b *Booking) stands() bool { return b.Status == hotel.Confirmed }

// Unfold appends to reservations, which holds the first part of every booking,
// the further parts of the bookings that have them. Each gets an id of its own,
// and is emptied in the versions that lack it.
func Unfold(reservations []hotel.Reservation, several []Booking) []hotel.Reservation {
	type version struct {
		id string
		on hotel.Date
	}
	more, most := map[version][]hotel.Reservation{}, map[string]int{}
	for _, b := range several {
		more[version{b.ID, b.ModifiedOn}], most[b.ID] = b.More, max(most[b.ID], len(b.More))
	}
	for i, n := 0, len(reservations); i < n && len(several) > 0; i++ {
		first := reservations[i]
		for p := range most[first.ID] {
			part := hotel.Reservation{BookedOn: first.BookedOn, ModifiedOn: first.ModifiedOn,
				Arrival: first.Arrival, Departure: first.Arrival, Rooms: 1, Status: hotel.Confirmed}
			if parts := more[version{first.ID, first.ModifiedOn}]; p < len(parts) {
				part = parts[p]
			}
			part.ID = first.ID + "\x1f" + strconv.Itoa(p+2) // no id holds a control character
			reservations = append(reservations, part)
		}
	}
	return reservations
}

func (u *Upload) byNight() bool { return u.nights.To != 0 }

// setParts makes b of parts. If they are nights, they become the fewest that
// hold the same rooms: like rooms are added up, then like nights joined.
func (b *Booking) setParts(parts []hotel.Reservation, nights bool) {
	fate := func(r hotel.Reservation) int {
		return slices.Index([]hotel.Status{hotel.Cancelled, hotel.NoShow, hotel.Confirmed}, r.Status)
	}
	alike := func(a, b hotel.Reservation) int {
		return cmp.Or(fate(a)-fate(b), b.CancelledOn.Sub(a.CancelledOn), a.BookedOn.Sub(b.BookedOn))
	}
	if slices.ContainsFunc(parts, func(r hotel.Reservation) bool { return r.Nights() > 0 }) {
		parts = slices.DeleteFunc(parts, func(r hotel.Reservation) bool { return r.Nights() == 0 })
	}
	slices.SortFunc(parts, func(a, b hotel.Reservation) int {
		return cmp.Or(alike(a, b), a.Arrival.Sub(b.Arrival), a.Departure.Sub(b.Departure), cmp.Compare(a.RoomType, b.RoomType), cmp.Compare(a.Total, b.Total))
	})
	parts = combine(parts, func(a *hotel.Reservation, b hotel.Reservation) bool {
		if !nights || alike(*a, b) != 0 || a.Arrival != b.Arrival || a.Departure != b.Departure || a.Rooms+b.Rooms > hotel.MaxRooms {
			return false
		}
		a.Nightly = nightly(*a)
		for i, revenue := range nightly(b) {
			a.Nightly[i] += revenue
		}
		a.Rooms += b.Rooms
		return true
	})
	parts = combine(parts, func(a *hotel.Reservation, b hotel.Reservation) bool {
		if !nights || alike(*a, b) != 0 || a.Departure != b.Arrival || a.Rooms != b.Rooms || a.Nights()+b.Nights() > hotel.MaxNights {
			return false
		}
		a.Nightly, a.Departure = append(nightly(*a), nightly(b)...), b.Departure
		return true
	})
	b.Reservation, b.More = parts[0], nil
	if len(parts) > 1 {
		b.More = parts[1:]
	}
}

// combine lets each part absorb those that follow it for as long as it can.
func combine(parts []hotel.Reservation, absorb func(a *hotel.Reservation, b hotel.Reservation) bool) []hotel.Reservation {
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

func (u *Upload) tally(b *Booking) {
	r := &u.Report
	u.tallyPart(&b.Reservation)
	for i := range b.More {
		u.tallyPart(&b.More[i])
	}
	r.noteIf(b.ID == "", withoutID)
	r.noteIf(b.Nights() == 0, dayUse)
	r.noteIf(b.Nights() > 0 && b.Total <= 0 && b.stands(), unpaid)
	r.noteIf(b.BookedOn > b.Arrival, bookedLate)
	r.noteIf(b.BookedOn > u.today, bookedAhead)
	r.noteIf(b.Rooms > u.property.Rooms, overCapacity)
}

func (u *Upload) tallyPart(part *hotel.Reservation) {
	r := &u.Report
	r.cover(part.Arrival, max(part.Arrival, part.Departure-1))
	if part.Status != hotel.Confirmed {
		r.Cancelled++
		r.noteIf(part.Status == hotel.Cancelled && part.CancelledOn == 0, undated)
	} else if part.Nights() > 0 {
		u.revenue += float64(part.Total)
		r.RoomNights, r.Revenue = r.RoomNights+part.Rooms*part.Nights(), u.property.Currency.MajorOf(u.revenue)
	}
}

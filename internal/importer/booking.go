package importer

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
	// More holds the rooms that differ from the first in dates or status. If any
	// room is cancelled, the first is.
	More []hotel.Reservation
	// KnownUntil is how far the hotel's activity was known when a cancellation
	// came in. Only an export with later activity can take it back.
	KnownUntil hotel.Date

	// stay is the whole stay of a booking made of nights, where the file gives it.
	stay span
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

// fold appends the bookings that the lines of one key make. Lines without an id
// are each a booking; lines with one are its rooms or nights, or repeats.
func (u *Upload) fold(bookings []Booking, lines []line) []Booking {
	for len(lines) > 0 {
		first, n := &lines[0], 1
		for i := 1; i < len(lines) && first.ID != ""; i++ {
			if lines[i].ID == first.ID && lines[i].ModifiedOn == first.ModifiedOn {
				lines[n], lines[i] = lines[i], lines[n]
				n++
			}
		}
		b := Booking{Reservation: first.Reservation, stay: first.Stay}
		if n > 1 {
			b.setParts(u.partsOf(lines[:n]))
		}
		u.tally(&b)
		bookings, lines = append(bookings, b), lines[n:]
	}
	return bookings
}

// partsOf drops the repeats among one reservation's lines. Of two lines for one
// room the later holds, unless only the earlier is cancelled, or they are two
// legs of a stay.
func (u *Upload) partsOf(lines []line) []hotel.Reservation {
	if u.explicit {
		u.Report.noteMany(overwritten, len(lines)-1)
		return []hotel.Reservation{lines[len(lines)-1].Reservation}
	}
	type place struct {
		room     int64
		bookedOn hotel.Date
		nights   span
	}
	var parts []hotel.Reservation
	at := map[place]int{}
	for _, l := range lines {
		room, leg := place{room: l.Room, bookedOn: l.BookedOn}, place{l.Room, l.BookedOn, span{l.Arrival, l.Departure}}
		i, repeated := at[leg]
		if last, ok := at[room]; ok && !repeated && !u.byNight() {
			i, repeated = last, parts[last].Departure != l.Arrival && parts[last].Arrival != l.Departure
		}
		switch {
		case !repeated:
			i, parts = len(parts), append(parts, l.Reservation)
		case samePart(parts[i], l.Reservation):
			u.Report.note(repeatedID)
		default:
			if u.Report.note(conflictingID); l.Status != hotel.Confirmed || parts[i].Status == hotel.Confirmed {
				parts[i] = l.Reservation
			}
		}
		at[room], at[leg] = i, i
	}
	u.Report.noteIf(len(parts) > 1 && !u.byNight(), severalRooms)
	return parts
}

func (u *Upload) byNight() bool { return u.nights.To != 0 }

// setParts makes b the fewest parts that hold the same rooms on the same nights:
// like rooms are added up, then like nights joined.
func (b *Booking) setParts(parts []hotel.Reservation) {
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
		return cmp.Or(alike(a, b), a.Arrival.Sub(b.Arrival), a.Departure.Sub(b.Departure), cmp.Compare(a.RoomType, b.RoomType))
	})
	parts = combine(parts, func(a *hotel.Reservation, b hotel.Reservation) bool {
		if alike(*a, b) != 0 || a.Arrival != b.Arrival || a.Departure != b.Departure || a.Rooms+b.Rooms > hotel.MaxRooms {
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
		if alike(*a, b) != 0 || a.Departure != b.Arrival || a.Rooms != b.Rooms || a.Nights()+b.Nights() > hotel.MaxNights {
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

// keepUnseenNights adds to a booking made of nights those of stored that the
// file does not reach. An export from today on shows only the rest of a stay
// that has begun, and must not wipe out its first nights.
func (b *Booking) keepUnseenNights(stored *Booking, file span) {
	parts, given := b.parts(), span{From: hotel.MaxDate}
	for i, part := range parts {
		parts[i].Nightly = slices.Clone(part.Nightly)
		given = span{min(given.From, part.Arrival), max(given.To, part.Departure)}
	}
	unseen := func(old hotel.Reservation, night hotel.Date) bool {
		if b.stay.To != 0 {
			return b.stay.holds(night) && !given.holds(night)
		}
		return night < file.From && given.From == file.From && old.Departure >= file.From ||
			night >= file.To && given.To == file.To && old.Arrival <= file.To
	}
	fresh := len(parts)
	for _, old := range stored.parts() {
		for night := old.Arrival; night < old.Departure; night++ {
			if unseen(old, night) {
				part := old
				part.Arrival, part.Departure, part.Total, part.Nightly = night, night+1, old.Revenue(night), nil
				if b.More == nil && (old.Status == hotel.Confirmed || stored.More == nil) {
					part.Status, part.CancelledOn = b.Status, b.CancelledOn
				}
				parts = append(parts, part)
			}
		}
	}
	if len(parts) > fresh {
		b.setParts(parts)
	}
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

package records

import (
	"cmp"
	"slices"

	"pricer/hotel"
)

// fold appends the bookings that the lines of one key make. Lines without an id
// are each a booking; lines with one are its versions, rooms or nights, or repeats.
func (u *Upload) fold(bookings []Booking, lines []line) []Booking {
	if len(lines) > 1 {
		slices.SortStableFunc(lines, func(a, b line) int { return cmp.Or(cmp.Compare(a.ID, b.ID), compareModified(a, b)) })
	}
	for len(lines) > 0 {
		n := 1
		for n < len(lines) && lines[0].ID != "" && lines[n].ID == lines[0].ID {
			n++
		}
		if n == 1 {
			bookings = u.appendBooking(bookings, lines[:1])
		} else {
			versions := u.versionsOf(lines[:n])
			u.Report.noteIf(!u.explicit && len(versions[len(versions)-1]) < n, severalVersions)
			for _, version := range versions {
				bookings = u.appendBooking(bookings, version)
			}
		}
		lines = lines[n:]
	}
	return bookings
}

func compareModified(a, b line) int {
	return cmp.Or(a.ModifiedOn.Sub(b.ModifiedOn), a.ModifiedAt-b.ModifiedAt)
}

// appendBooking adds the booking that one version's lines make. The last line dates it.
func (u *Upload) appendBooking(bookings []Booking, lines []line) []Booking {
	last := &lines[len(lines)-1]
	bookings = append(bookings, Booking{Reservation: last.Reservation, ModifiedAt: last.ModifiedAt, stay: last.Stay,
		uncounted: last.Uncounted && len(lines) == 1, namesRoom: last.Room != 0})
	b := &bookings[len(bookings)-1]
	if len(lines) > 1 {
		parts := u.partsOf(lines)
		for i := range parts {
			parts[i].ModifiedOn = last.ModifiedOn
		}
		b.setParts(parts, u.byNight())
	}
	u.tally(b)
	return bookings
}

// versionsOf splits one reservation's lines, oldest first, into a version for
// each day. Systems date each room or night by its own last change, so a version
// also holds the earlier lines of other rooms and nights; and if it restates
// none of them, they were no version of their own.
func (u *Upload) versionsOf(lines []line) (versions [][]line) {
	for len(lines) > 0 {
		n := 1
		for n < len(lines) && compareModified(lines[0], lines[n]) == 0 {
			n++
		}
		version := lines[:n]
		if last := len(versions) - 1; last >= 0 {
			earlier := versions[last]
			others := u.stillHolding(earlier, version)
			if len(others) == len(earlier) || earlier[len(earlier)-1].ModifiedOn == version[0].ModifiedOn {
				versions = versions[:last]
			}
			version = append(others, version...)
		}
		versions, lines = append(versions, version), lines[n:]
	}
	return versions
}

// stillHolding returns the earlier lines that the later ones leave standing.
func (u *Upload) stillHolding(earlier, later []line) (others []line) {
	type place struct {
		room  int64
		night hotel.Date
	}
	placeOf := func(l line) place {
		if u.byNight() {
			return place{max(l.Room, 0), l.Arrival}
		}
		return place{room: max(l.Room, 0)}
	}
	restated, stay := map[place]bool{}, later[0].Stay
	for _, l := range later {
		restated[placeOf(l)] = true
	}
	// Without the stay, nights given again are taken for all of it.
	whole := u.byNight() && stay.To == 0 && slices.ContainsFunc(earlier, func(l line) bool { return restated[placeOf(l)] })
	for _, l := range earlier {
		distinct := u.byNight() || l.Room > 0 && later[0].Room > 0
		if distinct && !whole && !restated[placeOf(l)] && (stay.To == 0 || stay.holds(l.Arrival)) {
			others = append(others, l)
		}
	}
	return others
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
		case !repeated || u.isFurtherRoom(l, parts[i]):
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

// isFurtherRoom reports whether l is another room of the same type as part. An
// export that describes each room without numbering it lists it once, so a second
// row is a second room, unless it is the same row of a file that counts its rooms.
func (u *Upload) isFurtherRoom(l line, part hotel.Reservation) bool {
	return l.Room < 0 && !u.joined && l.Rooms == 1 && part.Rooms == 1 && (l.Uncounted || !samePart(l.Reservation, part))
}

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
			u.tally(&bookings[len(bookings)-1])
		} else {
			bookings = u.appendReservations(bookings, lines[:n])
		}
		lines = lines[n:]
	}
	return bookings
}

// appendReservations adds the versions that the lines of one number make. A number
// that is used again long after is another reservation.
func (u *Upload) appendReservations(bookings []Booking, lines []line) []Booking {
	const mostUses = 100
	var uses [][]line
	for _, l := range lines {
		i := slices.IndexFunc(uses, func(use []line) bool { return !l.IsUnrelatedTo(&use[0].Reservation) })
		if i < 0 && len(uses) < mostUses {
			uses = append(uses, nil)
		}
		if i < 0 {
			i = len(uses) - 1
		}
		uses[i] = append(uses[i], l)
	}
	for i, use := range uses {
		versions := u.versionsOf(use)
		u.Report.noteIf(!u.Explicit && len(versions[len(versions)-1]) < len(use), severalVersions)
		for _, version := range versions {
			if bookings = u.appendBooking(bookings, version); i > 0 {
				bookings[len(bookings)-1].ID = use[0].ReusedID()
			}
		}
		u.tally(&bookings[len(bookings)-1])
	}
	return bookings
}

func compareModified(a, b line) int {
	return cmp.Or(a.ModifiedOn.Sub(b.ModifiedOn), a.ModifiedAt-b.ModifiedAt)
}

// appendBooking adds the booking that one version's lines make. The last line dates it.
func (u *Upload) appendBooking(bookings []Booking, lines []line) []Booking {
	lines, instalments := u.addInstalments(lines)
	last := &lines[len(lines)-1]
	bookings = append(bookings, Booking{Booking: hotel.Booking{Reservation: last.Reservation, ModifiedAt: last.ModifiedAt}, Stay: last.Stay,
		Uncounted: last.Uncounted && len(lines) == 1, NamesRoom: last.RoomNumber != "" || last.RoomKind != ""})
	switch b := &bookings[len(bookings)-1]; {
	case len(lines) > 1:
		b.SetParts(u.partsOf(lines), u.ByNight())
	case instalments != nil:
		b.Detail = &hotel.BookingDetail{Instalments: instalments}
	case last.RoomNumber != "" && last.ID != "":
		b.Detail = &hotel.BookingDetail{RoomNumbers: []string{last.RoomNumber}}
	}
	return bookings
}

// addInstalments makes one line of those that each pay a part of one room's price,
// and returns the payments by day. The latest payment's row has the stay as it now is.
func (u *Upload) addInstalments(lines []line) (rooms []line, instalments map[string]hotel.Money) {
	if lines[0].Instalment == 0 || lines[0].ID == "" || lines[0].Nightly != nil {
		return lines, nil
	}
	type payment struct {
		room   string
		day    hotel.Date
		amount hotel.Money
	}
	seen, at, instalments := map[payment]bool{}, map[string]int{}, map[string]hotel.Money{}
	for _, l := range slices.SortedStableFunc(slices.Values(lines), func(a, b line) int { return a.Instalment.Sub(b.Instalment) }) {
		p := payment{l.RoomNumber + l.RoomKind, l.Instalment, l.Total}
		if seen[p] {
			u.Report.Note(repeatedID)
			continue
		}
		seen[p], instalments[p.day.String()] = true, instalments[p.day.String()]+p.amount
		if i, further := at[p.room]; further {
			l.Total = min(max(l.Total+rooms[i].Total, -hotel.MaxMoney), hotel.MaxMoney)
			rooms[i] = l
			u.Report.Note(instalment)
		} else {
			at[p.room], rooms = len(rooms), append(rooms, l)
		}
	}
	return rooms, instalments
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
		room  string
		night hotel.Date
	}
	placeOf := func(l line) place {
		if u.ByNight() {
			return place{l.RoomNumber, l.Arrival}
		}
		return place{room: l.RoomNumber}
	}
	restated, stay := map[place]bool{}, later[0].Stay
	for _, l := range later {
		restated[placeOf(l)] = true
	}
	// Without the stay, nights given again are taken for all of it.
	whole := u.ByNight() && stay.To == 0 && slices.ContainsFunc(earlier, func(l line) bool { return restated[placeOf(l)] })
	for _, l := range earlier {
		distinct := u.ByNight() || l.RoomNumber != "" && later[0].RoomNumber != ""
		if distinct && !whole && !restated[placeOf(l)] && (stay.To == 0 || stay.From <= l.Arrival && l.Arrival <= stay.To) {
			others = append(others, l)
		}
	}
	return others
}

// partsOf drops the repeats among one reservation's lines. Of two lines for one
// room the later holds, unless only the earlier is cancelled, or they are two
// legs of a stay.
func (u *Upload) partsOf(lines []line) (parts []hotel.Part) {
	if u.options.RoomsShareID {
		for _, l := range lines {
			parts = append(parts, hotel.Part{Reservation: l.Reservation})
		}
		return parts
	}
	if u.Explicit {
		u.Report.NoteMany(overwritten, len(lines)-1)
		return []hotel.Part{{Reservation: lines[len(lines)-1].Reservation}}
	}
	type place struct {
		room     string
		bookedOn hotel.Date
		nights   hotel.Span
	}
	at := map[place]int{}
	for _, l := range lines {
		part, room := hotel.Part{Reservation: l.Reservation, RoomNumber: l.RoomNumber}, place{room: l.RoomNumber + l.RoomKind, bookedOn: l.BookedOn}
		leg := place{room.room, l.BookedOn, hotel.Span{From: l.Arrival, To: l.Departure}}
		i, repeated := at[leg]
		if last, ok := at[room]; ok && !repeated && !u.ByNight() {
			i, repeated = last, parts[last].Departure != l.Arrival && parts[last].Arrival != l.Departure
		}
		switch {
		case !repeated || u.isFurtherRoom(l, parts[i].Reservation):
			i, parts = len(parts), append(parts, part)
		case SamePart(parts[i].Reservation, l.Reservation):
			u.Report.Note(repeatedID)
		default:
			if u.Report.Note(conflictingID); l.Status != hotel.Confirmed || parts[i].Status == hotel.Confirmed {
				parts[i] = part
			}
		}
		at[room], at[leg] = i, i
	}
	u.Report.noteIf(len(parts) > 1 && !u.ByNight(), severalRooms)
	return parts
}

// isFurtherRoom reports whether l is another room of the same type as part. An
// export that describes each room without numbering it lists it once, so a second
// row is a second room, unless it is the same row of a file that counts its rooms.
func (u *Upload) isFurtherRoom(l line, part hotel.Reservation) bool {
	return l.RoomKind != "" && !u.joined && l.Rooms == 1 && part.Rooms == 1 && (l.Uncounted || !SamePart(l.Reservation, part))
}

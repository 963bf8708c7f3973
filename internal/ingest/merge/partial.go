package merge

import (
	"maps"
	"slices"

	"pricer/hotel"
	"pricer/internal/ingest/records"
)

// fillIn adds to b what its rows leave unsaid and the stored booking before it says.
func (m *reservationMerger) fillIn(b *records.Booking, stored *hotel.Booking) {
	gone := b.StandingRooms() == 0
	switch {
	case m.ByNight() && b.ID != "":
		m.keepUnseenNights(b, stored)
	case b.NamesRoom && len(b.More) < len(stored.More) && (gone || mostAtOnce(b.Parts()) < mostAtOnce(stored.Parts())):
		m.keepOtherRooms(b, stored)
		return
	}
	// Many systems empty the price or the rooms of a cancellation.
	if gone && b.More == nil && (b.Total == 0 || b.Uncounted && b.ID != "" && (stored.Rooms > 1 || stored.More != nil)) {
		keepFigures(b, stored)
	} else if b.Detail != nil && b.Detail.Instalments != nil && stored.Detail != nil && b.More == nil {
		keepInstalments(b, stored.Detail.Instalments)
	}
}

// addsDetail reports whether b knows room numbers or instalments that the stored booking does not.
func addsDetail(b *records.Booking, stored *hotel.Booking) bool {
	if b.Detail == nil || stored.Detail == nil {
		return b.Detail != nil && b.More != nil
	}
	return b.Detail.RoomNumbers != nil && !slices.Equal(b.Detail.RoomNumbers, stored.Detail.RoomNumbers) && b.More != nil
}

// keepFigures cancels the stored rooms at their stored prices, which earlier mornings saw.
func keepFigures(b *records.Booking, stored *hotel.Booking) {
	parts := stored.Parts()
	for i := range parts {
		if part := &parts[i]; part.Status == hotel.Confirmed || stored.More == nil {
			part.Status, part.CancelledOn = b.Status, b.CancelledOn
		}
	}
	b.SetParts(parts, false)
}

// keepInstalments adds the payments of earlier files to the price.
func keepInstalments(b *records.Booking, earlier map[string]hotel.Money) {
	all := map[string]hotel.Money{}
	maps.Copy(all, earlier)
	maps.Copy(all, b.Detail.Instalments)
	b.Total, b.Detail.Instalments = 0, all
	for _, amount := range all {
		b.Total += amount
	}
}

// mostAtOnce returns the most rooms that parts hold on one night, so that the legs of a stay count as one room.
func mostAtOnce(parts []hotel.Part) (most int) {
	change, rooms := map[hotel.Date]int{}, 0
	for _, p := range parts {
		change[p.Arrival] += p.Rooms
		change[p.Departure] -= p.Rooms
	}
	for _, day := range slices.Sorted(maps.Keys(change)) {
		rooms += change[day]
		most = max(most, rooms)
	}
	return most
}

// keepOtherRooms applies a booking that lists fewer rooms than are stored. Each
// takes the place of the stored room most like it. The others stay, unless the
// file lists whole reservations: it is complete, or repeats most of this one's
// rooms, changed or not, as a file of changed rooms would not.
func (m *reservationMerger) keepOtherRooms(b *records.Booking, stored *hotel.Booking) {
	parts := b.Parts()
	twins, others := pairRooms(parts, stored.Parts())
	restates := false
	for i, twin := range twins {
		switch part := &parts[i]; {
		case twin == nil:
		case part.Status == hotel.Confirmed:
			restates = restates || records.SamePart(part.Reservation, twin.Reservation)
		case part.Total == 0:
			twin.Status, twin.CancelledOn = part.Status, part.CancelledOn
			*part = *twin
		}
	}
	m.applyRooms(b, stored, parts, others, restates)
}

// applyRooms makes b of the parts that the file lists and the others that it does not.
func (m *reservationMerger) applyRooms(b *records.Booking, stored *hotel.Booking, parts, others []hotel.Part, restates bool) {
	standing := func(p hotel.Part) bool { return p.Status == hotel.Confirmed }
	unlisted := mostAtOnce(slices.DeleteFunc(slices.Clone(others), func(p hotel.Part) bool { return !standing(p) }))
	complete := m.Complete.Is(true) && (m.Complete.Given || restates || m.Report.Rows > 2*len(parts))
	whole := complete || restates && mostAtOnce(parts) >= unlisted && (stored.Detail == nil || !stored.Detail.Partial)
	for i := range others {
		if whole && standing(others[i]) {
			cancel(&others[i].Reservation, max(m.cancelDay, b.ModifiedOn))
		}
	}
	b.SetParts(append(parts, others...), false)
	switch {
	case unlisted == 0:
	case whole:
		m.Report.Note(droppedRooms)
	default:
		m.Report.Note(keptRooms)
		if b.Detail == nil {
			b.Detail = &hotel.BookingDetail{}
		}
		b.Detail.Partial = true
	}
}

// pairRooms finds the stored room that each part is a version of, or nil for a
// room that was booked on another day, and returns those that are left.
func pairRooms(parts, stored []hotel.Part) (twins []*hotel.Part, others []hotel.Part) {
	type mark struct {
		number, roomType             string
		bookedOn, arrival, departure hotel.Date
		total                        hotel.Money
		status                       hotel.Status
	}
	whole := func(p hotel.Part) mark {
		return mark{p.RoomNumber, p.RoomType, p.BookedOn, p.Arrival, p.Departure, p.Total, p.Status}
	}
	twins, taken := make([]*hotel.Part, len(parts)), make([]bool, len(stored))
	for _, r := range []struct {
		numbered, ontoStanding bool
		mark                   func(hotel.Part) mark
	}{
		{true, false, func(p hotel.Part) mark { return mark{number: p.RoomNumber, arrival: p.Arrival} }},
		{true, false, func(p hotel.Part) mark { return mark{number: p.RoomNumber} }},
		{false, false, func(p hotel.Part) mark { p.RoomNumber = ""; return whole(p) }},
		{false, true, func(p hotel.Part) mark { p.RoomNumber, p.Status = "", ""; return whole(p) }},
		{false, false, func(p hotel.Part) mark { p.RoomNumber, p.Total = "", 0; return whole(p) }},
		{false, true, func(p hotel.Part) mark { p.RoomNumber, p.Total, p.Status = "", 0, ""; return whole(p) }},
		{false, true, func(p hotel.Part) mark { return mark{bookedOn: p.BookedOn, roomType: p.RoomType} }},
		{false, true, func(p hotel.Part) mark { return mark{bookedOn: p.BookedOn} }},
		{false, false, func(p hotel.Part) mark { return mark{bookedOn: p.BookedOn} }},
	} {
		free := map[mark][]int{}
		for i, p := range stored {
			if !taken[i] && (p.RoomNumber != "" || !r.numbered) && (p.Status == hotel.Confirmed || !r.ontoStanding) {
				free[r.mark(p)] = append(free[r.mark(p)], i)
			}
		}
		for i, p := range parts {
			if found := free[r.mark(p)]; twins[i] == nil && len(found) > 0 {
				twins[i], taken[found[0]], free[r.mark(p)] = &stored[found[0]], true, found[1:]
			}
		}
	}
	for i, p := range stored {
		if !taken[i] {
			others = append(others, p)
		}
	}
	return twins, others
}

// cancel takes r off the books on day, or as near to it as its own dates allow.
func cancel(r *hotel.Reservation, day hotel.Date) {
	r.Status, r.CancelledOn = hotel.Cancelled, max(r.BookedOn, min(day, r.Arrival))
}

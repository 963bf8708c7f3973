package merge

import (
	"slices"

	"pricer/hotel"
	"pricer/internal/ingest/records"
)

// keepUnseenNights adds to a booking made of nights those of stored that the
// file does not reach. An export from today on shows only the rest of a stay
// that has begun, and must not wipe out its first nights.
func (m *reservationMerger) keepUnseenNights(b *records.Booking, stored *hotel.Booking) {
	parts, given, file := b.Parts(), hotel.Span{From: hotel.MaxDate}, m.Nights
	for i, part := range parts {
		parts[i].Nightly = slices.Clone(part.Nightly)
		given = hotel.Span{From: min(given.From, part.Arrival), To: max(given.To, part.Departure-1)}
	}
	unseen := func(old hotel.Part, night hotel.Date) bool {
		if b.Stay.From != 0 {
			return within(b.Stay, night) && !within(given, night)
		}
		return night < file.From && given.From == file.From && old.Departure >= file.From ||
			night > file.To && given.To == file.To && old.Arrival <= file.To+1
	}
	listed, others := splitByRoom(parts, stored.Parts())
	fresh := len(parts)
	for _, old := range listed {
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
		b.SetParts(parts, true)
	}
	if len(others) > 0 {
		parts = b.Parts()
		m.applyRooms(b, stored, parts, others, slices.ContainsFunc(listed, func(old hotel.Part) bool {
			return records.SamePart(old.Reservation, parts[0].Reservation)
		}))
	}
}

// splitByRoom parts the stored rooms into those whose numbers the file lists and
// the others, if it lists fewer rooms than are stored and no new one.
func splitByRoom(parts, stored []hotel.Part) (listed, others []hotel.Part) {
	named, found := map[string]bool{}, map[string]bool{}
	for _, p := range parts {
		named[p.RoomNumber] = true
	}
	for _, p := range stored {
		if named[p.RoomNumber] {
			listed, found[p.RoomNumber] = append(listed, p), true
		} else {
			others = append(others, p)
		}
	}
	if len(found) < len(named) || mostAtOnce(parts) >= mostAtOnce(stored) {
		return stored, nil
	}
	return listed, others
}

func within(s hotel.Span, day hotel.Date) bool { return s.From <= day && day <= s.To }

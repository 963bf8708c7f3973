package records

import (
	"cmp"
	"slices"

	"pricer/hotel"
)

// complete adds to b what its rows leave unsaid and the stored booking before it says.
func (u *Upload) complete(b, stored *Booking) {
	if u.byNight() && b.ID != "" {
		b.keepUnseenNights(stored, u.nights)
	}
	switch {
	case b.stands() || standingRooms(b) > 0:
	case b.namesRoom && !u.byNight() && len(b.More) < len(stored.More) && allRooms(b) < allRooms(stored):
		b.keepOtherRooms(stored)
	case b.More == nil && b.isEmptied(stored):
		b.keepFigures(stored)
	}
}

// isEmptied reports whether a cancellation has lost its price or its rooms, as in many systems.
func (b *Booking) isEmptied(stored *Booking) bool {
	return b.Total == 0 || b.uncounted && b.ID != "" && allRooms(stored) > 1
}

// keepFigures cancels the stored rooms at their stored prices, which earlier mornings saw.
func (b *Booking) keepFigures(stored *Booking) {
	parts := stored.parts()
	for i := range parts {
		part := &parts[i]
		if part.ID, part.ModifiedOn = b.ID, b.ModifiedOn; part.Status == hotel.Confirmed || stored.More == nil {
			part.Status, part.CancelledOn = b.Status, b.CancelledOn
		}
	}
	b.setParts(parts, false)
}

// keepOtherRooms cancels only the rooms that b names, each the stored one most like it.
func (b *Booking) keepOtherRooms(stored *Booking) {
	parts, others := b.parts(), stored.parts()
	for i, gone := range parts {
		unlike := func(r hotel.Reservation) (points int) {
			for _, differs := range []bool{r.RoomType != gone.RoomType, r.Arrival != gone.Arrival, r.Departure != gone.Departure,
				r.Total != gone.Total && gone.Total != 0, r.Status != hotel.Confirmed && r.CancelledOn != gone.CancelledOn, r.Status != gone.Status} {
				if points *= 2; differs {
					points++
				}
			}
			return points
		}
		slices.SortStableFunc(others, func(a, b hotel.Reservation) int { return cmp.Compare(unlike(a), unlike(b)) })
		if gone.Total == 0 {
			parts[i] = others[0]
			parts[i].Status, parts[i].CancelledOn = gone.Status, gone.CancelledOn
		}
		others = others[1:]
	}
	parts = append(parts, others...)
	for i := range parts {
		parts[i].ModifiedOn = b.ModifiedOn
	}
	b.setParts(parts, false)
}

func allRooms(b *Booking) (rooms int) {
	for _, part := range b.parts() {
		rooms += part.Rooms
	}
	return rooms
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
				part.ModifiedOn = b.ModifiedOn
				part.Arrival, part.Departure, part.Total, part.Nightly = night, night+1, old.Revenue(night), nil
				if b.More == nil && (old.Status == hotel.Confirmed || stored.More == nil) {
					part.Status, part.CancelledOn = b.Status, b.CancelledOn
				}
				parts = append(parts, part)
			}
		}
	}
	if len(parts) > fresh {
		b.setParts(parts, true)
	}
}

package features

import (
	"cmp"
	"slices"

	"pricer/hotel"
)

// Open is the Until of a hold that is still on the books.
const Open = hotel.MaxDate + 1

// Hold is the time for which one version of a reservation was on the books: on
// the mornings after From, up to and including the morning of Until.
//
// It carries only what was known on the morning of its Books, so that no model
// can read a later cancellation from it.
type Hold struct {
	Arrival, Departure hotel.Date
	BookedOn           hotel.Date
	From, Until        hotel.Date
	Rooms              int32
	// Lost tells a cancellation or no-show from a hold that a later version replaced.
	Lost bool

	version *hotel.Reservation
}

// On reports whether h was on the books on the morning of day.
func (h *Hold) On(day hotel.Date) bool { return h.From < day && day <= h.Until }

// Nights returns the length of the stay, which is at least one.
func (h *Hold) Nights() int { return h.Departure.Sub(h.Arrival) }

// Traits returns what the hotel knew about the booking.
func (h *Hold) Traits() hotel.Traits { return h.version.Traits }

// Rate returns the mean nightly price of one room, in minor units.
func (h *Hold) Rate() float64 {
	return float64(h.version.Total) / float64(h.Nights()*int(h.Rooms))
}

// Revenue returns what all the rooms pay for one night of the stay.
func (h *Hold) Revenue(night hotel.Date) hotel.Money { return h.version.Revenue(night) }

// holdsBefore resolves reservations into the holds known on the morning of
// asOf. Their order depends on their content alone.
func holdsBefore(reservations []hotel.Reservation, asOf hotel.Date) []Hold {
	versions := make(map[string][]*hotel.Reservation)
	for i := range reservations {
		if r := &reservations[i]; r.ModifiedOn != 0 && r.ID != "" {
			versions[r.ID] = nil
		}
	}
	holds := make([]Hold, 0, len(reservations))
	for i := range reservations {
		r := &reservations[i]
		if known, modified := versions[r.ID]; modified {
			versions[r.ID] = append(known, r)
		} else {
			holds = appendVersions(holds, asOf, r)
		}
	}
	for _, v := range versions {
		slices.SortFunc(v, func(a, b *hotel.Reservation) int { return cmp.Compare(a.ModifiedOn, b.ModifiedOn) })
		holds = appendVersions(holds, asOf, v...)
	}
	return sortHolds(holds)
}

// appendVersions adds the holds of one reservation, given its versions from
// oldest to newest. The oldest holds from the day of booking, because a hotel
// that exports only the latest version still had the booking before. A dated
// cancellation also ends later versions, unless they were made after it.
func appendVersions(holds []Hold, asOf hotel.Date, versions ...*hotel.Reservation) []Hold {
	var carried hotel.Date
	for i, r := range versions {
		h := Hold{Arrival: r.Arrival, Departure: r.Departure, BookedOn: r.BookedOn,
			From: r.BookedOn, Until: Open, Rooms: int32(r.Rooms), version: r}
		if i > 0 {
			h.From = max(h.From, r.ModifiedOn)
		}
		left, leaves := r.LeavesOn()
		if !leaves && i > 0 && carried >= h.From {
			left, leaves = carried, true
		}
		if leaves && left < asOf {
			h.Until, h.Lost = left, true
		}
		if leaves {
			carried = left
		}
		if i+1 < len(versions) {
			next := versions[i+1]
			if replaced := max(next.BookedOn, next.ModifiedOn); replaced < min(asOf, h.Until) {
				gone, goes := next.LeavesOn()
				h.Until, h.Lost = replaced, goes && gone <= replaced
			}
		}
		if h.From < asOf && h.From < h.Until && h.Arrival < h.Departure {
			holds = append(holds, h)
		}
	}
	return holds
}

// sortHolds orders holds by From with a counting sort, and each day's by content.
func sortHolds(holds []Hold) []Hold {
	if len(holds) == 0 {
		return nil
	}
	first, last := holds[0].From, holds[0].From
	for i := range holds {
		first, last = min(first, holds[i].From), max(last, holds[i].From)
	}
	next := make([]int, last-first+2)
	for i := range holds {
		next[holds[i].From-first+1]++
	}
	for day := 1; day < len(next); day++ {
		next[day] += next[day-1]
	}
	sorted := make([]Hold, len(holds))
	for _, h := range holds {
		sorted[next[h.From-first]] = h
		next[h.From-first]++
	}
	start := 0
	for _, end := range next {
		slices.SortFunc(sorted[start:end], compareHolds)
		start = end
	}
	return sorted
}

func compareHolds(a, b Hold) int {
	if c := cmp.Or(int(a.Arrival-b.Arrival), int(a.Departure-b.Departure), int(a.Until-b.Until)); c != 0 {
		return c
	}
	return cmp.Or(cmp.Compare(a.version.Total, b.version.Total), cmp.Compare(a.version.ID, b.version.ID))
}

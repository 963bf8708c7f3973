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
	// SegmentKind is the kind of its segment. Only a Morning sets it.
	SegmentKind hotel.Kind
	// Block is the number of rooms that were booked together with it, its own included, and
	// Excess the share of them beyond what separate guests would book by chance.
	Block  int32
	Excess float32
	// Rebooked is the chance that it replaced a dearer booking of the same guest. Only a Morning sets it.
	Rebooked float32

	version *hotel.Reservation
}

// On reports whether h was on the books on the morning of day.
func (h *Hold) On(day hotel.Date) bool { return h.From < day && day <= h.Until }

// Kind returns its kind of business: its segment's, unless it is one of a block.
func (h *Hold) Kind() hotel.Kind {
	if h.Excess > 0 {
		return hotel.Group
	}
	return h.SegmentKind
}

// New returns how far it is new demand: 1, or less for a rebooking, and 0 for a later version.
func (h *Hold) New() float64 {
	if h.From != h.BookedOn {
		return 0
	}
	return 1 - float64(h.Rebooked)
}

// SameStay reports whether both were made on one day for the same nights.
func (h *Hold) SameStay(other *Hold) bool {
	return h.From == other.From && h.Arrival == other.Arrival && h.Departure == other.Departure
}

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
	return sortHolds(holds, asOf)
}

// appendVersions adds the holds of one reservation, given its versions from
// oldest to newest. The oldest holds from the day of booking, because a hotel
// that exports only the latest version still had the booking before. A
// cancellation also ends later versions, unless they are dated after it.
func appendVersions(holds []Hold, asOf hotel.Date, versions ...*hotel.Reservation) []Hold {
	if first := versions[0]; first.ModifiedOn == 0 && first.Status == hotel.Cancelled && first.CancelledOn == 0 {
		return holds
	}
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

// sortHolds orders holds by From, and each day's by content. Counting sorts do
// nearly all of it, from the least significant date to the most.
func sortHolds(holds []Hold, asOf hotel.Date) []Hold {
	if len(holds) == 0 {
		return nil
	}
	order := make([]int32, len(holds))
	for i := range order {
		order[i] = int32(i)
	}
	order = sortByDate(order, func(i int32) hotel.Date { return min(holds[i].Until, asOf) })
	order = sortByDate(order, func(i int32) hotel.Date { return holds[i].Departure })
	order = sortByDate(order, func(i int32) hotel.Date { return holds[i].Arrival })
	order = sortByDate(order, func(i int32) hotel.Date { return holds[i].From })
	sorted := make([]Hold, len(holds))
	for i, from := range order {
		sorted[i] = holds[from]
	}
	for start, end := 0, 1; start < len(sorted); end++ {
		if end == len(sorted) || sorted[end].dates() != sorted[start].dates() {
			slices.SortFunc(sorted[start:end], compareVersions)
			start = end
		}
	}
	return sorted
}

func (h *Hold) dates() [4]hotel.Date { return [4]hotel.Date{h.From, h.Arrival, h.Departure, h.Until} }

func compareVersions(a, b Hold) int {
	if a.version.Total != b.version.Total {
		return cmp.Compare(a.version.Total, b.version.Total)
	}
	return cmp.Compare(a.version.ID, b.version.ID)
}

// sortByDate is a stable counting sort.
func sortByDate[T any](items []T, date func(T) hotel.Date) []T {
	if len(items) == 0 {
		return nil
	}
	dates := make([]hotel.Date, len(items))
	for i, item := range items {
		dates[i] = date(item)
	}
	first := slices.Min(dates)
	next := make([]int32, slices.Max(dates)-first+2)
	for _, d := range dates {
		next[d-first+1]++
	}
	for day := 1; day < len(next); day++ {
		next[day] += next[day-1]
	}
	sorted := make([]T, len(items))
	for i, d := range dates {
		sorted[next[d-first]] = items[i]
		next[d-first]++
	}
	return sorted
}

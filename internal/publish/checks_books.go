package publish

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"pricer/features"
	"pricer/hotel"
	"pricer/pricing"
)

const (
	// blockNights are left out of a comparison, those that differ most: one group that
	// is entered late or washed without a date changes a week or two, not the books.
	blockNights = 14
	// fewRoomNights is the least difference worth a hold, so that a small hotel's
	// corrections pass.
	fewRoomNights = 20
	// restatedBy is the factor by which the past may read differently before it counts as rewritten.
	restatedBy = 1.3
	// repricedBy is the same for the average rate on the books.
	repricedBy = 1.5
)

// reading is one night's rooms as an earlier run saw them, and as they are now.
type reading struct{ then, now float64 }

// totals sums readings: all of them, and all but a block's worth.
func totals(nights []reading) (all, broad reading) {
	nights = slices.DeleteFunc(nights, func(r reading) bool { return r == reading{} })
	slices.SortStableFunc(nights, func(a, b reading) int { return cmp.Compare(math.Abs(b.now-b.then), math.Abs(a.now-a.then)) })
	for i, r := range nights {
		if all.then, all.now = all.then+r.then, all.now+r.now; i >= min(blockNights, len(nights)/4) {
			broad.then, broad.now = broad.then+r.then, broad.now+r.now
		}
	}
	return all, broad
}

func (r reading) rose(factor float64) bool {
	return r.now-r.then >= fewRoomNights && r.now >= factor*r.then
}

func (r reading) fell(factor float64) bool { return reading{r.now, r.then}.rose(factor) }

// sawBooks reports whether the baseline's run had books to compare with.
func (b baseline) sawBooks() bool {
	rooms := 0.0
	for i := 0; b.calendar != nil && i < len(b.calendar.Nights); i++ {
		rooms += *cmp.Or(b.calendar.Nights[i].State.RoomsTY, new(0.0))
	}
	return rooms >= fewRoomNights
}

// knownUpTo is the morning up to which the baseline's run had the records. It is
// before its own if the feed was behind, and what has caught up since is no rewriting.
func (b baseline) knownUpTo() hotel.Date {
	if last := b.calendar.Recap.Books.LastChange; last != 0 {
		return last + 1
	}
	return b.calendar.AsOf
}

// booksRestated compares like with like: the books of the last run's morning, and
// the year before it, as they read now against how they read then. Nothing that
// has really happened since can change those.
func booksRestated(m *features.Morning, b baseline) finding {
	if !b.sawBooks() {
		return finding{}
	}
	var coming, past []reading
	morning := b.knownUpTo()
	for _, n := range b.calendar.Nights {
		if s := n.State; s.RoomsTY != nil {
			coming = append(coming, reading{*s.RoomsTY, float64(m.Rooms(s.Date, morning))})
		}
		if s := n.State; s.FinalLY != nil {
			past = append(past, reading{*s.FinalLY, float64(m.Rooms(s.Date.LastYear(), morning))})
		}
	}
	for _, part := range []struct {
		name   string
		nights []reading
	}{{"The books on the morning of", coming}, {"The stays of the year before", past}} {
		all, broad := totals(part.nights)
		seen := fmt.Sprintf("%s %s came to %.0f room nights then, and come to %.0f now.", part.name, b.calendar.AsOf, all.then, all.now)
		if broad.rose(restatedBy) {
			return saw("%s The same reservations may have come in again under other ids, or another hotel's; undo that import.", seen)
		} else if broad.fell(restatedBy) {
			return saw("%s Reservations have gone missing; import them again, or undo the import that removed them.", seen)
		}
	}
	return finding{}
}

// ratesRestated does the same for what those bookings pay.
func ratesRestated(m *features.Morning, b baseline) finding {
	if !b.sawBooks() {
		return finding{}
	}
	then, now := b.calendar.Recap.Books.Paid, pricing.PaidOn(m.Books, b.calendar.AsOf, b.knownUpTo())
	if min(then.Rooms, now.Rooms) < fewRoomNights {
		return finding{}
	}
	was, is := then.Revenue/hotel.Money(then.Rooms), now.Revenue/hotel.Money(now.Rooms)
	if pricing.Factor(was, is) < repricedBy {
		return finding{}
	}
	return saw("The bookings held on %s paid %s a night then, and pay %s now. Check the amounts and the decimal mark of the latest import, or undo it.",
		b.calendar.AsOf, m.Property.Currency.Format(was), m.Property.Currency.Format(is))
}

// booksEmptied finds half the books cancelled since the last run, over the nights that are still to come.
func booksEmptied(m *features.Morning, b baseline) finding {
	if b.calendar == nil {
		return finding{}
	}
	var nights []reading
	for night := m.AsOf; night < b.calendar.AsOf.Add(len(b.calendar.Nights)); night++ {
		nights = append(nights, reading{float64(m.Rooms(night, b.calendar.AsOf)), float64(m.Rooms(night, m.AsOf))})
	}
	if all, broad := totals(nights); broad.fell(2) && all.fell(2) {
		f := saw("The books fell from %.0f room nights to %.0f since %s. If those stays were not cancelled, undo the import that says so.", all.then, all.now, b.calendar.AsOf)
		f.key = "books emptied since " + b.calendar.AsOf.String()
		return f
	}
	return finding{}
}

// booksDoubled finds one day's bookings about as many as all the others, on weeks of
// nights. A rush is for a few nights; this is an export whose rows are all dated that day.
// It looks at every day since the baseline's run, so that a hold does not lapse by itself.
func booksDoubled(m *features.Morning, b baseline) finding {
	if !b.sawBooks() {
		return finding{}
	}
	for day := m.AsOf - 1; day >= min(m.AsOf-1, max(b.calendar.AsOf, m.AsOf.LastYear())); day-- {
		if f := doubledOn(m, day); f.seen != "" {
			return f
		}
	}
	return finding{}
}

func doubledOn(m *features.Morning, day hotel.Date) finding {
	const factor = 1.8
	var nights []reading
	for night := day + 1; night <= day.Add(hotel.Horizon); night++ {
		if r := (reading{float64(m.Rooms(night, day)), float64(m.Rooms(night, day+1))}); r.then > 0 {
			nights = append(nights, r)
		}
	}
	if len(nights) < 4*blockNights {
		return finding{}
	}
	all, broad := totals(nights)
	if !broad.rose(factor) {
		return finding{}
	}
	f := saw("The bookings of %s alone take the books from %.0f room nights to %.0f. If the same reservations have come in again under that date, undo that import.", day, all.then, all.now)
	f.key = "books doubled on " + day.String()
	return f
}

// overCapacity finds books that the hotel could not hold. A few oversold nights
// are ordinary, and so are blocks that will wash before they arrive.
func overCapacity(m *features.Morning, _ baseline) finding {
	const week, stayedBy, bookedBy, absurdBy, spareRooms = 7, 1.25, 1.6, 4, 2
	rooms := float64(m.Property.Rooms)
	over, fullest := 0, m.AsOf
	for night := m.AsOf.LastYear(); night < m.AsOf.Add(hotel.Horizon); night++ {
		limit := bookedBy * rooms
		if night < m.AsOf {
			limit = stayedBy * rooms
		}
		if float64(m.Final(night)) > limit+spareRooms {
			over++
		}
		if m.Final(night) > m.Final(fullest) {
			fullest = night
		}
	}
	if over < week && float64(m.Final(fullest)) <= absurdBy*rooms+spareRooms {
		return finding{}
	}
	f := saw("%d rooms are booked for %s, and the property is set to %d. Correct its number of rooms, or look for reservations that came in twice.", m.Final(fullest), fullest, m.Property.Rooms)
	f.key = fmt.Sprint("over capacity of ", m.Property.Rooms)
	return f
}

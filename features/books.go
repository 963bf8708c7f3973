// Package features turns a hotel's records into what was known on one morning:
// the books, the base BAR, and each night's six factors and days-out bucket.
//
// NewBooks and NewMorning are the only way from records to a model, and both
// drop whatever is dated on or after their morning.
package features

import (
	"iter"
	"slices"

	"pricer/hotel"
)

// Tally sums the rooms on the books for one night.
type Tally struct {
	Rooms       int
	Revenue     hotel.Money
	PaidRooms   int // rooms at a rate above zero
	PaidRevenue hotel.Money
	Lost        int // rooms cancelled or not shown so far
}

// step is a night's tally after everything that happened on day.
type step struct {
	day hotel.Date
	Tally
}

// Books are a hotel's reservations as known on the morning of AsOf. They answer
// for that morning and every earlier one, and are safe to share.
type Books struct {
	AsOf hotel.Date
	// Holds lists every stay of a night or more that has been on the books on
	// some morning, ordered by From. It is read-only.
	Holds []Hold

	origin hotel.Date // the night of steps[0]
	steps  [][]step
	// The history starts with these: its first night, and the first booking for it or later.
	first, firstBooked hotel.Date
	closures           *closures
}

// NewBooks indexes the reservations, which it keeps and never changes.
func NewBooks(reservations []hotel.Reservation, asOf hotel.Date) *Books {
	b := &Books{AsOf: asOf, Holds: holdsBefore(reservations, asOf), closures: &closures{}}
	if len(b.Holds) == 0 {
		return b
	}
	findBlocks(b.Holds)
	var ended []*Hold
	var end hotel.Date
	b.origin = Open
	for i := range b.Holds {
		h := &b.Holds[i]
		b.origin, end = min(b.origin, h.Arrival), max(end, h.Departure)
		if h.Until != Open {
			ended = append(ended, h)
		}
	}
	ended = sortByDate(ended, func(h *Hold) hotel.Date { return h.Until })
	b.reserve(ended, end)
	b.replay(ended, b.post)
	b.first = b.findFirstNight()
	b.firstBooked = b.Holds[slices.IndexFunc(b.Holds, func(h Hold) bool { return h.Departure > b.first })].From
	b.closures = b.findClosures()
	return b
}

// replay visits each hold as it comes on the books and as it leaves, in order of day.
func (b *Books) replay(ended []*Hold, visit func(h *Hold, day hotel.Date, sign int)) {
	for i := range b.Holds {
		h := &b.Holds[i]
		for ; len(ended) > 0 && ended[0].Until <= h.From; ended = ended[1:] {
			visit(ended[0], ended[0].Until, -1)
		}
		visit(h, h.From, +1)
	}
	for _, h := range ended {
		visit(h, h.Until, -1)
	}
}

// reserve makes room, in one allocation, for the steps of each night before end.
func (b *Books) reserve(ended []*Hold, end hotel.Date) {
	counts, latest, total := make([]int, end-b.origin), make([]hotel.Date, end-b.origin), 0
	b.replay(ended, func(h *Hold, day hotel.Date, _ int) {
		for i := h.Arrival - b.origin; i < h.Departure-b.origin; i++ {
			if latest[i] != day {
				latest[i], counts[i], total = day, counts[i]+1, total+1
			}
		}
	})
	b.steps = make([][]step, len(counts))
	room := make([]step, total)
	for i, n := range counts {
		b.steps[i], room = room[:0:n], room[n:]
	}
}

// post adds a hold to its nights, or takes it off. Days must come in order.
func (b *Books) post(h *Hold, day hotel.Date, sign int) {
	rooms := sign * int(h.Rooms)
	for night := h.Arrival; night < h.Departure; night++ {
		steps := &b.steps[night-b.origin]
		if n := len(*steps); n == 0 {
			*steps = append(*steps, step{day: day})
		} else if last := (*steps)[n-1]; last.day != day {
			*steps = append(*steps, step{day, last.Tally})
		}
		t, revenue := &(*steps)[len(*steps)-1].Tally, h.Revenue(night)
		t.Rooms += rooms
		t.Revenue += hotel.Money(sign) * revenue
		if revenue > 0 {
			t.PaidRooms += rooms
			t.PaidRevenue += hotel.Money(sign) * revenue
		}
		if sign < 0 && h.Lost {
			t.Lost += int(h.Rooms)
		}
	}
}

// Tally returns the books for night as known on the morning of asOf. A
// reservation cancelled later still counts.
func (b *Books) Tally(night, asOf hotel.Date) Tally {
	i := night.Sub(b.origin)
	if i < 0 || i >= len(b.steps) {
		return Tally{}
	}
	steps := b.steps[i]
	n, _ := slices.BinarySearchFunc(steps, asOf, func(s step, day hotel.Date) int { return int(s.day - day) })
	if n == 0 {
		return Tally{}
	}
	return steps[n-1].Tally
}

// Rooms returns the rooms held for night as known on the morning of asOf.
func (b *Books) Rooms(night, asOf hotel.Date) int { return b.Tally(night, asOf).Rooms }

// AtLeast yields the first and last of each run of mornings on which night held that many rooms or more.
func (b *Books) AtLeast(night hotel.Date, rooms int) iter.Seq2[hotel.Date, hotel.Date] {
	return func(yield func(first, last hotel.Date) bool) {
		if night < b.origin || night.Sub(b.origin) >= len(b.steps) {
			return
		}
		steps := b.steps[night-b.origin]
		for i, s := range steps {
			last := b.AsOf
			if i+1 < len(steps) {
				last = steps[i+1].day
			}
			if s.Rooms >= rooms && !yield(s.day+1, last) {
				return
			}
		}
	}
}

// Final returns the rooms of a night that is over.
func (b *Books) Final(night hotel.Date) int { return b.Rooms(night, b.AsOf) }

// FirstNight returns the night on which the hotel's history starts, or zero for
// empty books.
func (b *Books) FirstNight() hotel.Date { return b.first }

// Covers reports whether the history reaches night as seen from the morning of
// asOf. Where it does not, empty books mean "unknown", not "no rooms".
func (b *Books) Covers(night, asOf hotel.Date) bool {
	if len(b.Holds) == 0 || asOf >= b.origin.Add(len(b.steps)) {
		return false
	}
	return night >= b.first && asOf >= b.firstBooked || b.Tally(night, asOf) != Tally{}
}

// findFirstNight passes over strays: a mistyped year or a test booking, long
// before the rest, must not turn the empty months after it into a last year.
func (b *Books) findFirstNight() hotel.Date {
	const gap, strayShare = 28, 100
	total := 0
	for _, steps := range b.steps {
		total += len(steps)
	}
	first, seen, empty := 0, 0, 0
	for i, steps := range b.steps {
		if len(steps) == 0 {
			empty++
			continue
		}
		if seen*strayShare > total {
			break
		}
		if empty >= gap {
			first = i
		}
		seen, empty = seen+len(steps), 0
	}
	return b.origin.Add(first)
}

package features

import "pricer/hotel"

const (
	// closedRun is the fewest empty nights in a row that are taken for a closure.
	closedRun = 14
	// silentDays without a booking mean that the records have stopped.
	silentDays = 21
)

// Closed reports whether the hotel was shut on a night, or looks set to be.
func (b *Books) Closed(night hotel.Date) bool { return b.closures.on(night) }

// Recorded returns the days that the books speak for: from the first booking up to,
// not including, this morning, or the day on which the records stopped.
func (b *Books) Recorded() (from, to hotel.Date) {
	if len(b.Holds) == 0 {
		return b.AsOf, b.AsOf
	}
	if from, to = b.Holds[0].From, b.Holds[len(b.Holds)-1].From+1; b.AsOf.Sub(to) < silentDays {
		to = b.AsOf
	}
	return from, to
}

type closures struct {
	first hotel.Date
	shut  []bool
}

// findClosures looks at runs of nights with empty books. A past night in one was
// shut. A night to come is shut if it was last year, or if it continues a closure
// that last year did not have: up to the next booking, or for closedRun nights if
// there is none.
func (b *Books) findClosures() *closures {
	first, end := min(b.AsOf, max(b.FirstNight(), b.AsOf-4*hotel.Year)), b.AsOf+hotel.Horizon+closedRun
	c := &closures{first: first, shut: make([]bool, end-first)}
	var stop hotel.Date
	for start := first; start < end; start = stop + 1 {
		for stop = start; stop < end && b.Rooms(stop, b.AsOf) == 0; {
			stop++
		}
		if stop-start < closedRun {
			continue
		}
		for night := start; night < stop; night++ {
			unusual := start <= b.AsOf-closedRun && !c.on(b.AsOf.LastYear()-closedRun/2)
			continues := unusual && (stop < end || night < b.AsOf+closedRun)
			c.shut[night-first] = night < b.AsOf || continues || c.on(night.LastYear())
		}
	}
	return c
}

func (c *closures) on(night hotel.Date) bool {
	i := night.Sub(c.first)
	return i >= 0 && i < len(c.shut) && c.shut[i]
}

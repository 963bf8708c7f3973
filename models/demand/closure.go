package demand

import (
	"pricer/features"
	"pricer/hotel"
)

// closedRun is the fewest empty nights in a row that are taken for a closure.
const closedRun = 14

// closures tells the nights on which a hotel was shut, or looks set to be.
type closures struct {
	first hotel.Date
	shut  []bool
}

// findClosures looks at runs of nights with empty books. A past night in one was
// shut. A night to come is shut if it was last year, or if it continues a closure
// that last year did not have: up to the next booking, or for closedRun nights if
// there is none.
func findClosures(b *features.Books) *closures {
	first, end := min(b.AsOf, max(b.FirstNight(), b.AsOf-memory)), b.AsOf+hotel.Horizon+closedRun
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

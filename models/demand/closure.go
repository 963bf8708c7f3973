package demand

import (
	"pricer/features"
	"pricer/hotel"
)

// closedRun is the fewest empty nights in a row that are taken for a closure.
const closedRun = 14

// closures tells the nights on which a hotel was shut, or looks set to be.
type closures struct {
	books *features.Books
	first hotel.Date
	shut  []bool
}

// findClosures covers the nights from first up to, not including, end. A past
// night was shut if it lies in a run of empty nights. A night to come is shut if
// it lies in a run with empty books, and the hotel was shut then last year or has
// been since before today.
func findClosures(b *features.Books, first, end hotel.Date) *closures {
	c := &closures{books: b, first: first, shut: make([]bool, max(0, end.Sub(first)))}
	for start := first; start < end; start++ {
		stop := start
		for stop < end+closedRun && b.Rooms(stop, b.AsOf) == 0 {
			stop++
		}
		for night := start; night < min(stop, end) && stop-start >= closedRun; night++ {
			shutNow := start <= b.AsOf-closedRun && night.LastYear() < first
			c.shut[night-first] = night < b.AsOf || shutNow || c.on(night.LastYear())
		}
		start = stop
	}
	return c
}

func (c *closures) on(night hotel.Date) bool { return night >= c.first && c.shut[night-c.first] }

package demand

import (
	"math"
	"slices"

	"pricer/hotel"
	"pricer/models/regress"
)

// A position is how a night stood on one morning, in rooms.
type position struct {
	capacity  float64
	surviving float64 // at most capacity
	doubt     float64 // the standard deviation of surviving
	signals   [signals]float64
}

// The signals are what the books say beyond the night's own rooms.
const (
	logFree    = iota // the night's free rooms
	nextDoor          // the books of the nights before and after, against its own
	shortStays        // how far fuller neighbours shut out stays of two nights
	longStays         // and of a week
	likeNights        // the books of its weekday in the weeks around, against its own
	atRisk            // rooms on the books that are expected to cancel
	inBlocks          // rooms held by groups
	ownPace           // fresh bookings for the night
	lastWeek          // the share of its free rooms that it sold in the last seven days
	nearby            // single bookings for the five nights around it
	period            // single bookings for the month around it
	pace              // fresh bookings for the fortnight around it
	market            // fresh bookings for the next four weeks, whatever the night
	signals
)

// longStay is the longest stay that a signal looks at, in nights.
const longStay = 7

func (l *ledger) position(night, day hotel.Date, capacity float64) position {
	own := l.surviving(night, day)
	p := position{capacity: capacity, surviving: min(own, capacity), doubt: math.Sqrt(max(0, l.at(l.doubt, night, day)))}
	gap := func(offset hotel.Date) float64 { return (l.surviving(night+offset, day) - own) / capacity }
	// The floor, a share of the hotel, keeps the last few rooms from swinging a log.
	damped := func(rooms, floor float64) float64 { return math.Log(max(0, rooms)/capacity + floor) }

	var free [2*longStay - 1]float64
	for i := range free {
		free[i] = damped(capacity-l.surviving(night.Add(i+1-longStay), day), 0.05)
	}
	gained := l.at(l.latest, night, day)
	p.signals = [signals]float64{
		logFree:    damped(capacity-own, 0.1),
		nextDoor:   (gap(-1) + gap(1)) / 2,
		shortStays: squeeze(free[longStay-2 : longStay+1]),
		longStays:  squeeze(free[:]),
		likeNights: (gap(-14) + gap(-7) + gap(7) + gap(14)) / 4,
		atRisk:     (float64(l.books.Rooms(night, day)) - own) / capacity,
		inBlocks:   l.at(l.blocks, night, day) / capacity,
		ownPace:    damped(l.at(l.fresh, night, day), 0.03),
		lastWeek:   damped(gained, 0.02) - damped(capacity-own+gained, 0.05),
		nearby:     damped(l.mean(l.singles, night-2, night+2, day), 0.03),
		period:     damped(l.mean(l.singles, night-reach, night+reach, day), 0.05),
		pace:       damped(l.mean(l.fresh, night-7, night+7, day), 0.02),
		market:     damped(l.mean(l.fresh, day, day+27, day), 0.01),
	}
	return p
}

// squeeze takes the free rooms of the 2n-1 nights around one, and returns how far
// the fullest night of a stay of n falls short of the middle one, on average.
func squeeze(free []float64) float64 {
	n, sum := (len(free)+1)/2, 0.0
	for first := range n {
		sum += slices.Min(free[first : first+n])
	}
	return sum/float64(n) - free[n-1]
}

func (p *position) free() float64 { return p.capacity - p.surviving }

// span returns the range that the final rooms are measured in: from surviving to
// capacity, with a margin at each end because both ends do happen.
func (p *position) span() (low, high float64) {
	const below, above, halfRoom = 0.04, 0.03, 0.5
	return p.surviving - below*p.capacity - halfRoom, (1+above)*p.capacity + halfRoom
}

// fill returns the log odds of the share of the span that final rooms take up. On
// that scale demand multiplies pickup while the hotel is empty, and matters ever
// less as it fills. A night that ends far under its surviving books counts as one
// that ends a little under.
func (p *position) fill(final float64) float64 {
	low, high := p.span()
	final = max(low+0.3*(p.surviving-low), min(final, p.capacity))
	return math.Log((final - low) / (high - final))
}

// rooms is the inverse of fill, within the hotel.
func (p *position) rooms(fill float64) float64 {
	low, high := p.span()
	return max(0, min(p.capacity, low+(high-low)*regress.Sigmoid(fill)))
}

package demand

import (
	"math"

	"pricer/models/recursive"
)

// A night's bookings stray from their usual by five swings.
const (
	// drift lasts for seasons, and slow for weeks. quick is the surge of a few nights.
	drift = iota
	slow
	quick
	// timing is guests booking earlier or later than usual, which brings no more of them.
	timing
	// chance is shared by neighbouring nights, since one stay shows on each of its nights.
	chance
)

const (
	// A year or two of history cannot measure the drift's variance, nor show that guests never book earlier.
	driftVariance, leastTiming = 0.003, 0.01
	// unseenVariance is added to the slow swing's at a time of year that history does not hold,
	// and eventVariance to the quick one's during an event that it does not. The guests
	// of one that it does hold may book at any time, so there it is added to the timing's.
	unseenVariance, eventVariance = 0.1, 0.25
	// leastSurge keeps some demand on a night whose bookings have not come.
	leastSurge = 0.1
)

// slowVariance is taken to be that of the quick swing, up to a limit. History cannot show
// it, since the season is fitted to those very swings.
func (b *Business) slowVariance() float64 { return min(0.03, b.Noise.Surge) }

// lasting returns the share of each swing that is left a night later.
func (b *Business) lasting() recursive.BySwing {
	staying := 0.0
	for _, s := range b.Stays {
		staying += s.After[0] / 7
	}
	return recursive.BySwing{drift: 0.997, slow: 0.95, quick: 0.7, timing: 0.95, chance: min(0.9, staying)}
}

// pace sets a night's bookings so far against the usual, given its prices and open days.
type pace struct {
	booked, expected float64
	// seen is the part of the booking curve that is over.
	seen float64
	// slow, quick and timing are added to those swings' variances.
	slow, quick, timing float64
}

const leastExpected = 1e-3

func (p pace) miss() float64 {
	if p.expected < leastExpected {
		return 0
	}
	return p.booked/p.expected - 1
}

// surge returns the loadings of the swings that last until the night.
func (b *Business) surge(p pace) recursive.BySwing {
	return recursive.BySwing{drift: math.Sqrt(driftVariance), slow: math.Sqrt(b.slowVariance() + p.slow), quick: math.Sqrt(b.Noise.Surge + p.quick)}
}

func (b *Business) measure(p pace) recursive.Measurement {
	const own = 0.1 // the part of chance that a night shares with no other
	if p.expected < leastExpected {
		return recursive.Measurement{Noise: math.Inf(1)}
	}
	m := recursive.Measurement{Loadings: b.surge(p), Noise: own * b.Noise.Dispersion / p.expected}
	m.Loadings[timing], m.Loadings[chance] = math.Sqrt((leastTiming+2*b.Noise.Early+p.timing)*(1-p.seen)/(p.seen+0.1)), math.Sqrt(m.Noise*(1-own)/own)
	return m
}

// variance returns that of a night's miss.
func (b *Business) variance(p pace) float64 {
	return b.slowVariance() + b.Noise.Surge + b.Noise.Dispersion/max(leastExpected, p.expected)
}

// surges returns the belief about each night's demand over its usual, less 1.
//
// Surges have a long upper tail, which a normal belief lacks. So it is formed
// twice, the second time with a wider prior on the nights that ran high, as
// Student's t with two degrees of freedom would have it.
func (b *Business) surges(paces []pace) []recursive.Normal {
	misses, measurements := make([]float64, len(paces)), make([]recursive.Measurement, len(paces))
	believe := func(wanted func(i int) recursive.BySwing) []recursive.Normal {
		for i, p := range paces {
			misses[i], measurements[i] = p.miss(), b.measure(p)
		}
		return recursive.NewProcess(b.lasting(), measurements).Posterior(misses, wanted)
	}
	whole := func(i int) recursive.BySwing { return b.surge(paces[i]) }
	for i, first := range believe(whole) {
		paces[i].quick += max(0, max(0, first.Mean)*first.Mean-b.Noise.Surge) / 3
	}
	return believe(whole)
}

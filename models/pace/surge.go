package pace

import (
	"math"
	"slices"

	"pricer/features"
	"pricer/models/recursive"
)

const (
	// driftVariance is that of this year's pace over the usual, before any booking is seen.
	driftVariance = 0.01
	// swingNights is how long a slow swing lasts.
	swingNights = 20.0
	// unseenVariance is added to the surge's at a time of year that history does not hold.
	unseenVariance = 0.1
	// eagerness scales the noise in a night's pace. To miss a surge costs more than
	// to raise a price that can be lowered again.
	eagerness = 0.85
)

// pace sets a night's bookings so far against the usual, given its prices and open days.
type pace struct {
	booked, expected, unseen float64
	absent, shopped          bool
}

// paces takes no evidence from a night beyond the books, or so empty that its
// data must be missing or the hotel closed. Rooms that may be one group's can bring a
// night up to its usual, but no further.
func (d *Model) paces(m *features.Morning, entries []entry) []pace {
	const surelySome = 6 // bookings
	_, end := recorded(m)
	paces, last := make([]pace, len(entries)), lastArrival(m)
	for i := range entries {
		e, p := &entries[i], &paces[i]
		p.unseen, p.shopped = d.Season.Unseen[dayOfYear(e.night)], e.market.shopped
		p.expected = d.expected(e, m.Property.Events) * e.seen(d.Curves.shares(e.night))
		p.booked = max(e.rooms()-e.group(), min(e.rooms(), p.expected))
		p.absent = e.night < m.FirstNight() || e.night > last || end < m.AsOf || p.booked == 0 && p.expected > surelySome*d.Noise.Lump
		if p.absent {
			p.expected = 0
		}
	}
	return paces
}

// chance returns the variance over the mean that chance gives to one night's
// count. A stay shows on each of its nights, but must count as evidence only once.
func (d *Model) chance() float64 {
	nights := 0.0
	for _, s := range d.Stays {
		for j := range reach {
			nights += (s.Before[j] + s.After[j]) * math.Exp(-d.Noise.Decay*float64(j+1)) / 7
		}
	}
	return d.Noise.Lump * (1 + nights)
}

// swing returns the variance of the slow swings. History cannot show it, since the
// season is fitted to those very swings, so it is taken to be that of the quick ones.
func (d *Model) swing() float64 {
	const most = 0.05
	return min(most, d.Noise.Surge+d.Rivals.Explained)
}

// drift returns the level of all the nights together over their usual. When all
// of them run ahead, half is put down to guests booking earlier, not to more guests.
func (d *Model) drift(paces []pace) float64 {
	belief, chance := recursive.Normal{Mean: 1, Precision: 1 / driftVariance}, d.chance()
	together := 2 / d.Noise.Decay // the nights that share one surge
	for _, p := range paces {
		if p.expected > 0 {
			variance := 2*swingNights*d.swing() + together*(d.Noise.Surge+unseenVariance*p.unseen) + chance/p.expected
			belief = belief.Observe(p.booked/p.expected, 1/variance)
		}
	}
	return (1 + belief.Mean) / 2
}

// surges returns the belief about each night's demand over its usual, less 1.
//
// Surges have a long upper tail, which a normal belief lacks. So it is formed
// twice, the second time with a wider prior on the nights that ran high.
func (d *Model) surges(paces []pace, drift float64) *recursive.Correlated {
	const tail = 2 // the degrees of freedom of a Student's t
	widths := slices.Repeat([]float64{1}, len(paces))
	for i, p := range paces {
		if !p.shopped {
			widths[i] = math.Sqrt(1 + d.Rivals.Explained/d.Noise.Surge)
		}
	}
	first := d.observe(paces, drift, widths)
	for i, mean := range first.Mean {
		square := max(0, mean)*max(0, mean) + first.Covariance[i][i]
		widths[i] = math.Sqrt((tail*widths[i]*widths[i] + square/d.Noise.Surge) / (tail + 1))
	}
	return d.observe(paces, drift, widths)
}

func (d *Model) observe(paces []pace, drift float64, widths []float64) *recursive.Correlated {
	belief, chance := recursive.NewProcess(len(paces), d.Noise.Surge, d.Noise.Decay), eagerness*d.chance()
	swing := recursive.NewProcess(len(paces), d.swing(), 1/swingNights)
	for i, row := range belief.Covariance {
		for j := range row {
			row[j] = row[j]*widths[i]*widths[j] + swing.Covariance[i][j] + unseenVariance*paces[i].unseen*paces[j].unseen
		}
	}
	for i, p := range paces {
		if expected := drift * p.expected; expected > 0 {
			belief.Observe(i, p.booked/expected-1, chance/expected)
		}
	}
	return belief
}

package refine

import (
	"maps"
	"math"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/demand"
	"pricer/models/response"
)

// cell is a state and a bucket. Its sixth factor is always unknown, and others may be.
type cell struct {
	factors features.Factors
	bucket  features.Bucket
}

func cellOf(factors features.Factors, b features.Bucket) cell {
	factors[features.Elastic] = 0
	return cell{factors, b}
}

// covers reports whether a night in c could have been in the other cell.
func (c cell) covers(other cell) bool {
	for i, sign := range c.factors {
		if sign != 0 && sign != other.factors[i] {
			return false
		}
	}
	return c.bucket == other.bucket
}

// tally sums the spells of one cell, each weighted by the revenue at stake.
type tally struct {
	cell
	weight, sum, squares float64
	rooms                float64
	// filled holds each night seen, and whether it had the demand to fill the hotel.
	filled    map[hotel.Date]bool
	lastNight hotel.Date
	// week is the weight of the latest week, and weekSquares the sum of every week's square.
	week, weekSquares float64
}

// add takes the spells in order of night.
func (t *tally) add(night hotel.Date, sp spell, l lesson, filled bool) {
	weight := sp.stake * l.open
	t.weight, t.sum, t.squares, t.rooms = t.weight+weight, t.sum+weight*l.best, t.squares+weight*l.best*l.best, t.rooms+sp.rooms
	if night/7 != t.lastNight/7 {
		t.week = 0
	}
	t.weekSquares, t.week = t.weekSquares+weight*(weight+2*t.week), t.week+weight
	t.lastNight, t.filled[night] = night, filled
}

// weeks returns the number of independent observations that the spells amount to:
// the nights of one week rise and fall together.
func (t *tally) weeks() float64 { return t.weight * t.weight / t.weekSquares }

// observations are the best adjustments in hindsight, cell by cell.
type observations struct {
	tallies []*tally // in the order first seen
	// doubt is half the change in a bucket's best adjustment from one end of the
	// elasticity's interval to the other.
	doubt byBucket
}

func observe(m *features.Morning, past []demand.Past, guests *response.Belief) *observations {
	e, nights, rooms, limits := guests.Estimate(), nightsOf(m, past), float64(m.Property.Rooms), m.Property.Guardrails
	s := newSeller(past, guests, 1, limits)
	believed := s.lessons(nights, rooms)
	dear := newSeller(past, guests, e.Low/e.Elasticity, limits).lessons(nights, rooms)
	cheap := newSeller(past, guests, e.High/e.Elasticity, limits).lessons(nights, rooms)
	o, tallies := &observations{}, make(map[cell]*tally)
	var weights byBucket
	for i, n := range nights {
		filled := s.fills(&n, rooms)
		for j, sp := range n.spells {
			l := believed[i][j]
			if l.open < 0.01 {
				continue
			}
			if tallies[sp.cell] == nil {
				tallies[sp.cell] = &tally{cell: sp.cell, filled: make(map[hotel.Date]bool)}
				o.tallies = append(o.tallies, tallies[sp.cell])
			}
			tallies[sp.cell].add(n.Night, sp, l, filled)
			o.doubt[sp.bucket] += sp.stake * l.open * (dear[i][j].best - cheap[i][j].best) / 2
			weights[sp.bucket] += sp.stake * l.open
		}
	}
	for b := range o.doubt {
		if weights[b] > 0 {
			o.doubt[b] = math.Abs(o.doubt[b]) / weights[b]
		} else if b > 0 {
			o.doubt[b] = o.doubt[b-1]
		}
	}
	return o
}

// scatter returns the variance of one night's best adjustment about its cell's.
func (o *observations) scatter() float64 {
	const least = 0.03 * 0.03
	var squares, weight float64
	for _, t := range o.tallies {
		squares, weight = squares+t.squares-t.sum*t.sum/t.weight, weight+t.weight
	}
	return max(least, squares/weight)
}

// evidence returns what was seen of a cell, with unknown factors or without. A night
// that was in the cell both before and after a factor became known counts once.
func (o *observations) evidence(c cell) (e Evidence) {
	nights, filled := make(map[hotel.Date]bool), 0
	for _, t := range o.tallies {
		if t.covers(c) {
			e.Rooms += t.rooms
			maps.Copy(nights, t.filled)
		}
	}
	for _, full := range nights {
		if e.Nights++; full {
			filled++
		}
	}
	e.Rooms, e.Filled = math.Round(e.Rooms), math.Round(100*float64(filled)/float64(max(1, e.Nights)))/100
	return e
}

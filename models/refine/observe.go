package refine

import (
	"math"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/pace"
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

// tally sums the views of one cell, each weighted by the revenue at stake.
type tally struct {
	cell
	weight, sum, squares float64
	rooms                float64
	nights, filled       int
	lastNight            hotel.Date
	// week is the weight of the latest week, and weekSquares the sum of every week's square.
	week, weekSquares float64
}

// add takes the views in order of night.
func (t *tally) add(v *view, weight, best float64, filled bool) {
	t.weight, t.sum, t.squares, t.rooms = t.weight+weight, t.sum+weight*best, t.squares+weight*best*best, t.rooms+v.rooms
	if v.Night/7 != t.lastNight/7 {
		t.week = 0
	}
	t.weekSquares, t.week = t.weekSquares+weight*(weight+2*t.week), t.week+weight
	if v.Night != t.lastNight {
		t.lastNight, t.nights = v.Night, t.nights+1
		if filled {
			t.filled++
		}
	}
}

// weeks returns the number of independent observations that the views amount to:
// the nights of one week rise and fall together.
func (t *tally) weeks() float64 { return t.weight * t.weight / t.weekSquares }

// observations are the best adjustments in hindsight, cell by cell.
type observations struct {
	tallies []*tally // in the order first seen
	// doubt is half the change in a bucket's best adjustment from one end of the
	// elasticity's interval to the other.
	doubt byBucket
}

func observe(m *features.Morning, past []pace.Past, guests Guests) *observations {
	e := guests.Estimate()
	believed := newSeller(past, guests, 1, m.Property.Guardrails)
	guests.Anchor = 0
	low, high := newSeller(past, guests, e.Low/e.Elasticity, m.Property.Guardrails), newSeller(past, guests, e.High/e.Elasticity, m.Property.Guardrails)
	o, tallies := &observations{}, make(map[cell]*tally)
	var weights byBucket
	for _, v := range views(m, past) {
		day := v.Night.Add(-v.daysOut)
		state := m.State(v.Night, day, features.Estimates{Forecast: m.PickupForecast(v.Night, day)})
		c, weight := cellOf(state.Factors(), features.BucketOf(v.daysOut)), v.rooms*state.BaseBAR
		if weight == 0 {
			continue
		}
		if tallies[c] == nil {
			tallies[c] = &tally{cell: c}
			o.tallies = append(o.tallies, tallies[c])
		}
		best, filled := believed.best(&v)
		tallies[c].add(&v, weight, best, filled)
		dear, _ := low.best(&v)
		cheap, _ := high.best(&v)
		o.doubt[c.bucket] += weight * (dear - cheap) / 2
		weights[c.bucket] += weight
	}
	for b := range o.doubt {
		if weights[b] > 0 {
			o.doubt[b] /= weights[b]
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

// evidence returns what was seen of a cell, with unknown factors or without.
func (o *observations) evidence(c cell) (e Evidence) {
	filled := 0
	for _, t := range o.tallies {
		if t.covers(c) {
			e.Nights, e.Rooms, filled = e.Nights+t.nights, e.Rooms+t.rooms, filled+t.filled
		}
	}
	e.Rooms, e.Filled = math.Round(e.Rooms), math.Round(100*float64(filled)/float64(max(1, e.Nights)))/100
	return e
}

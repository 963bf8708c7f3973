package adp

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

const (
	// maxUnits and maxLumps bound the work on one night: the pieces of its value
	// function, and the lumps in which its demand arrives.
	maxUnits, maxLumps = 20, 40
	// maxChance bounds the chance of a sale or a cancellation in one step.
	maxChance = 0.6
	// A night that is this many standard deviations short of full has rooms of no value.
	farFromFull = 3.5
)

// valuation is one night's value function. Its state is the number of free
// units, each of size rooms.
type valuation struct {
	*Night
	rooms, size float64
	// units is the number of pieces, or zero if the night cannot fill.
	units int
	// slopes holds, for the start of each period, the value per room of the 1st,
	// 2nd, ... free unit.
	slopes   []float64
	periods  []stretch
	stepsize func(miss float64) float64
}

// stretch is a Period cut into equal steps.
type stretch struct {
	Menu
	steps int
	// lumps and hazard are per step; stays is the chance that a booking made in it is kept.
	lumps, hazard, stays float64

	alone    float64
	others   others
	prospect prospect
}

func newValuation(rooms float64, n *Night) *valuation {
	v := &valuation{Night: n, rooms: rooms, periods: make([]stretch, len(n.Periods))}
	var demand, hazard float64
	for _, p := range n.Periods {
		demand, hazard = demand+p.Demand*p.Menu.sales(0), hazard+p.Hazard
	}
	reach := min(rooms, max(1, n.Free)+(rooms-n.Free)*min(1, 2*hazard)+2*n.Lump)
	v.size = max(1, n.Lump, reach/maxUnits, demand/maxLumps)
	if demand+farFromFull*math.Sqrt(v.size*demand)+v.size > n.Free {
		v.units = min(maxUnits, int(math.Ceil(reach/v.size)))
	}
	v.slopes = make([]float64, v.units*len(n.Periods))
	hazard = 0
	for t, p := range n.Periods {
		events := (p.Demand*p.Menu.sales(0) + p.Hazard*rooms) / v.size
		steps := math.Ceil(max(1, events/maxChance))
		price := p.Menu.Price(0)
		v.periods[t] = stretch{Menu: p.Menu, steps: int(steps), lumps: p.Demand / v.size / steps, hazard: p.Hazard / steps,
			stays: math.Exp(-hazard - p.Hazard/2), alone: 1, prospect: prospect{1, price, price - p.Menu.Cost}}
		hazard += p.Hazard
	}
	return v
}

// offer returns the chance of a sale in one step, and the revenue expected from
// it above the value of the rooms that it takes. A longer stay responds to its
// mean price, and brings the margin of its other nights with it.
func (s *stretch) offer(value float64) (sales, gain float64) {
	price := s.Price(value)
	margin := price - s.Cost - value
	sales = s.alone * s.buys(price)
	gain = sales * margin
	if o := &s.others; o.share > 0 {
		longer := o.share * s.buys(o.price+o.lever*price)
		sales, gain = sales+longer, gain+longer*(margin+o.margin)
	}
	return s.lumps * sales, s.lumps * s.stays * gain
}

// freed returns the chance that a unit is cancelled in one step, when free are not on the books.
func (v *valuation) freed(s *stretch, free int) float64 {
	if free == v.units {
		return 0
	}
	return s.hazard * (v.rooms/v.size - float64(free))
}

// observe fills slopes by backward induction from the night itself. In each step
// V(r) grows by the gain on a sale and by V(r+1) - V(r) on a cancellation.
func (v *valuation) observe(slopes []float64) {
	if v.units == 0 {
		return
	}
	var slope [maxUnits + 1]float64
	for t := range v.periods {
		s := &v.periods[t]
		perStay := 1 / s.stays
		for range s.steps {
			below := v.freed(s, 0) * slope[0]
			for r := range v.units {
				_, gain := s.offer(slope[r] * perStay)
				gain += v.freed(s, r+1) * slope[r+1]
				slope[r], below = slope[r]+gain-below, gain
			}
		}
		keepConcave(slope[:v.units])
		copy(slopes[t*v.units:], slope[:v.units])
	}
}

// keepConcave levels the slopes so that none is negative or below a later one.
func keepConcave(slopes []float64) {
	floor := 0.0
	for r := len(slopes) - 1; r >= 0; r-- {
		floor = max(floor, slopes[r])
		slopes[r] = floor
	}
}

// smooth moves the slopes toward those observed, which keeps them concave.
func (v *valuation) smooth(observed []float64) {
	alpha := v.stepsize(v.lastRoom(observed) - v.lastRoom(v.slopes))
	floats.Scale(1-alpha, v.slopes)
	floats.AddScaled(v.slopes, alpha, observed)
}

// today returns the two neighbouring states between which that many free units
// lie, and the weight of the upper one.
func (v *valuation) today(units float64) (lower, upper int, weight float64) {
	units = max(0, min(units, float64(v.units)))
	lower = int(units)
	return lower, min(lower+1, v.units), units - float64(lower)
}

// lastRoom reads the slope at today's free rooms. On a full night it is that of
// the next room to be cancelled.
func (v *valuation) lastRoom(slopes []float64) float64 {
	if v.units == 0 {
		return 0
	}
	last := len(v.periods) - 1
	s, slopes := &v.periods[last], slopes[last*v.units:]
	lower, upper, weight := v.today(max(1, (v.Free-0.5)/v.size+0.5))
	stays := s.stays * math.Exp(-s.hazard*float64(s.steps)/2)
	return ((1-weight)*slopes[lower-1] + weight*slopes[upper-1]) / stays
}

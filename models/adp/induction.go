package adp

import "math"

const (
	// maxBatches bounds the pieces of a night's value function, and the batches in which its demand arrives.
	maxBatches = 32
	// maxChance bounds the chance of a sale or a cancellation in one step.
	maxChance = 0.7
	// A night that is this many standard deviations short of full has rooms of no value.
	farFromFull = 3.5
)

// observe finds the night's slopes by backward induction from the night itself. They do
// not depend on its books, which only choose the point at which the curve is read.
func (n *Night) observe(longer longerStays) Curve {
	demand := 0.0
	for i := range n.Periods {
		demand += n.Periods[i].rooms(0)
	}
	c := Curve{rooms: n.Rooms + n.Overbooking, batch: max(1, min(n.Rooms, max(n.Dispersion, demand/maxBatches))), highest: n.highest()}
	reach := n.Overbooking + min(n.Rooms, demand+farFromFull*math.Sqrt(c.batch*demand)+c.batch)
	slopes := make([]float64, int(math.Ceil(reach/c.batch))+1) // the last stays zero
	c.slopes = slopes[:len(slopes)-1]
	for free := range c.slopes { // a guest beyond the rooms has to be walked
		c.slopes[free] = n.Shows * c.highest * max(0, min(1, (c.rooms-n.Rooms/n.Shows)/c.batch-float64(free)))
	}

	stays := n.Shows
	for i := range n.Periods {
		p := &n.Periods[i]
		steps := math.Ceil(max(1, (p.rooms(0)+p.Hazard*c.rooms)/c.batch/maxChance))
		kept, hazard, full := stays*math.Exp(-p.Hazard/2), p.Hazard/steps, c.rooms/c.batch
		perStep := kept / c.batch / steps
		margins, perPoint := p.margins(longer), points/(c.highest*kept)
		for range int(steps) {
			below := hazard * full * slopes[0]
			for free := range c.slopes {
				gain := perStep*margins.at(slopes[free]*perPoint) + hazard*max(0, full-float64(free+1))*slopes[free+1]
				slopes[free], below = slopes[free]+gain-below, gain
			}
		}
		keepConcave(c.slopes)
		stays *= math.Exp(-p.Hazard)
	}
	for free := range c.slopes {
		c.slopes[free] /= stays
	}
	c.oversold = max(c.rooms, n.Rooms/stays)
	return c
}

// margins tabulates what a period is expected to earn above the value of the rooms that
// it takes, at values from zero to the highest price.
type margins [points + 1]float64

const points = 16

func (p *Period) margins(longer longerStays) (m margins) {
	for i := range m {
		value := p.Menu.High * float64(i) / points
		public := (1 - longer.share) * p.Menu.Margin(value)
		if longer.share > 0 {
			public += longer.share * p.Menu.Margin(longer.offset+longer.lever*value) / longer.lever
		}
		m[i] = p.Demand*public + p.Fixed.Rooms*(p.Fixed.Rate-value) + p.Yieldable.Rooms*max(0, p.Yieldable.Rate-value)
	}
	return m
}

func (m *margins) at(point float64) float64 {
	i := max(0, min(points-1, int(point)))
	return m[i] + (point-float64(i))*(m[i+1]-m[i])
}

// keepConcave levels the slopes so that none is negative or below a later one.
func keepConcave(slopes []float64) {
	floor := 0.0
	for r := len(slopes) - 1; r >= 0; r-- {
		floor = max(floor, slopes[r])
		slopes[r] = floor
	}
}

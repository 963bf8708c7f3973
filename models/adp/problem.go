// Package adp values a hotel's remaining rooms by approximate dynamic
// programming, after Sandjai Bhulai's lecture "Big data decision making".
//
// The value of the rooms left after today's sales, the post-decision state, is
// taken to be a sum over nights of concave piecewise-linear functions. A stay is
// worth selling by as much as it pays above the slopes of its nights.
package adp

import "math"

// Problem is a run of consecutive nights.
type Problem struct {
	Rooms  float64
	Nights []Night
}

// Night is one night's rooms and the demand for them.
type Night struct {
	// Base is the night's base BAR, in any one unit for all nights.
	Base float64
	// Free is the number of rooms that are not on the books.
	Free float64
	// Periods count back from the night: the last of them starts today. Periods
	// of one index are taken to be simultaneous on neighbouring nights.
	Periods []Period
	// Lump is the variance of the demand to come over its mean, 1 if it is
	// Poisson. Demand is modelled as arriving in lumps of that many rooms.
	Lump float64
	// Alone is the share of the night's bookings that are for no other night.
	// Before[j] and After[j] are the shares that also hold the night j+1 away.
	Alone         float64
	Before, After []float64
}

// Period is a stretch of the time in which a night is on sale.
type Period struct {
	// Demand is the rooms that would be booked in it at base BAR.
	Demand float64
	// Hazard is the cancellation rate summed over it: exp(-Hazard) of the books last it out.
	Hazard float64
	Menu   Menu
}

// Fluid returns each night's room value, as a multiple of its base, if demand
// were certain and every stay one night: the least value at which the rooms
// expected to stay fit into the hotel.
func (p *Problem) Fluid() []float64 {
	const halvings = 16
	worth := make([]float64, len(p.Nights))
	for i := range p.Nights {
		n := &p.Nights[i]
		if n.staying(p.Rooms, 0) <= p.Rooms {
			continue
		}
		low, high := 0.0, maxValue
		for range halvings {
			if middle := (low + high) / 2; n.staying(p.Rooms, middle) > p.Rooms {
				low = middle
			} else {
				high = middle
			}
		}
		worth[i] = high
	}
	return worth
}

// staying returns the final rooms expected if a room is priced at value throughout.
func (n *Night) staying(rooms, value float64) float64 {
	sold, hazard := 0.0, 0.0
	for _, period := range n.Periods {
		sold += period.Demand * period.Menu.sales(value) * math.Exp(-hazard-period.Hazard/2)
		hazard += period.Hazard
	}
	return sold + (rooms-n.Free)*math.Exp(-hazard)
}

// Package adp values a hotel's remaining rooms by approximate dynamic
// programming, after Sandjai Bhulai's lecture "Big data decision making".
//
// The value of the rooms left after today's sales, the post-decision state, is
// taken to be a sum over nights of concave piecewise-linear functions Vₙ. With x rooms free and
// the slope v = Vₙ(x) - Vₙ(x-1), each moment before the night adds to Vₙ(x)
//
//	λ maxₚ sales(p)(p - v) + Σₖ λₖ(rₖ - v) + μ (rooms - x)(Vₙ(x+1) - Vₙ(x))
//
// for public demand λ, demand λₖ at the fixed rates rₖ, and cancellations μ. A longer
// stay is worth selling by as much as it pays above the slopes of all its nights.
package adp

import "math"

// Problem is a run of consecutive nights.
type Problem []Night

// Night is one night's rooms and the demand for them.
type Night struct {
	// Rate is what the public pays at base BAR, in any one unit for all nights. Prices and values are multiples of it.
	Rate         float64
	Rooms, Books float64
	// Overbooking is the number of rooms that may be sold beyond Rooms.
	Overbooking float64
	// Periods count back from the night: the last of them starts today.
	Periods []Period
	// Shows is the share of the last day's books that turns up.
	Shows float64
	// Dispersion is the variance of the demand to come over its mean, 1 if it is
	// Poisson. Demand is modelled as arriving in batches of that many rooms.
	Dispersion float64
	// Alone is the share of the night's public bookings that are for no other night.
	// Before[j] and After[j] are the shares that also hold the night j+1 away.
	Alone         float64
	Before, After []float64
}

// Period is a stretch of the time in which a night is on sale.
type Period struct {
	// Demand is the rooms that the public would book in it at base BAR.
	Demand float64
	Menu   Menu
	// Fixed books whatever a room is worth. Yieldable is refused when that is more than its rate.
	Fixed, Yieldable Business
	// Hazard is the cancellation rate summed over it: exp(-Hazard) of the books last it out.
	Hazard float64
}

// Business is some rooms at a fixed rate.
type Business struct{ Rooms, Rate float64 }

// Add takes in more rooms at another rate.
func (b *Business) Add(rooms, rate float64) {
	if rooms > 0 {
		b.Rooms += rooms
		b.Rate += rooms / b.Rooms * (rate - b.Rate)
	}
}

// Fluid returns each night's room value if demand were certain and every stay one
// night: the least value at which the rooms expected to stay fit into the hotel.
func (p Problem) Fluid() []float64 {
	const halvings = 16
	worth := make([]float64, len(p))
	for i := range p {
		n := &p[i]
		if n.staying(0) <= n.Rooms {
			continue
		}
		low, high := 0.0, n.highest()
		for range halvings {
			if middle := (low + high) / 2; n.staying(middle) > n.Rooms {
				low = middle
			} else {
				high = middle
			}
		}
		worth[i] = high
	}
	return worth
}

// highest returns the most that a room can earn.
func (n *Night) highest() float64 { return n.Periods[0].Menu.High }

// staying returns the last day's books that are expected if a room is priced at value throughout.
func (n *Night) staying(value float64) float64 {
	sold, hazard := 0.0, 0.0
	for i := range n.Periods {
		p := &n.Periods[i]
		sold += p.rooms(value) * math.Exp(-hazard-p.Hazard/2)
		hazard += p.Hazard
	}
	return sold + n.Books*math.Exp(-hazard)
}

// rooms returns those that are booked in the period if a room is priced at value.
func (p *Period) rooms(value float64) float64 {
	return p.Demand*p.Menu.Sales(p.Menu.Price(value)) + p.Fixed.Rooms + p.Yieldable.Rooms
}

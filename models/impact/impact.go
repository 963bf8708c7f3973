// Package impact estimates what past nights would have earned at other prices.
//
// It sells them again, a day at a time. A public stay that was booked at the price p is
// asked for at the price q a random number of times, with the mean
//
//	sales(q) / sales(p)
//
// and other business exactly once. Stays that were turned away by a full night are added
// from those of like dates. A stay is taken if each of its nights has a room, and cancels
// when the real one did. Each replay draws sales from the posterior of the price response,
// so their spread holds both the doubt about guests and the luck of who came.
//
// The curves are those of the hotel's guests as a whole, and a price is moved on the very nights
// that are unlike the rest. So the variance of a sum has a second term, modelError² × moved × revenue,
// where moved sums the revenue of the real bookings times |q/p - 1|.
//
// It assumes that other business ignores BAR, that a price does not move cancellations, and
// that guests who are lost do not come on another date. With q = p every replay is the past itself.
package impact

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/demand"
)

const (
	// A large hotel's replays differ by little but the price response, so it needs fewer.
	mostReplays, leastReplays, staysInAll = 100, 30, 3_000_000
	// z90 is the number of standard deviations on each side of a 90% interval.
	z90 = 1.645
	// modelError was set on seeds 1 to 3 of the simulated markets, where the replays' spread alone held
	// the true lift in two runs of three.
	modelError = 0.045
	// overhang is the number of nights on each side that are sold too, for the stays that reach them.
	overhang = 14
)

// Prices gives the BAR that was charged for a night during a day and the one to compare it
// with, as multiples of base BAR. Both are above zero.
type Prices func(night, day hotel.Date) (charged, other float64)

// Replays holds the revenue of some past nights as it was and at the other prices, in minor units.
type Replays struct {
	first         hotel.Date
	actual, moved []float64
	other         [][]float64 // by replay and night
}

// Replay sells the nights from first up to m.AsOf again. The same input gives the same result.
func Replay(m *features.Morning, model *demand.Model, first hotel.Date, prices Prices) *Replays {
	s := newSeason(m, model, first-overhang, m.AsOf+overhang, prices)
	r := &Replays{first: s.first, actual: make([]float64, len(s.limit)), moved: s.moved}
	for i := range r.actual {
		r.actual[i] = float64(m.Tally(s.first.Add(i), m.AsOf).Revenue)
	}
	replays := max(leastReplays, min(mostReplays, staysInAll/(1+len(s.stays))))
	for i, guests := range model.Posterior(m.Property.Elasticity, replays) {
		r.other = append(r.other, s.sell(model.Responses(&guests), rand.New(rand.NewPCG(1, uint64(i)))))
	}
	return r
}

// Comparison is the revenue of some nights as it was, and at the other prices with its 90% interval.
type Comparison struct {
	Nights                   int
	Actual, Other, Low, High float64
}

// Compare sums the nights that were replayed and that count.
func (r *Replays) Compare(counts func(night hotel.Date) bool) (c Comparison) {
	weights := make([]float64, len(r.actual))
	for i := overhang; i < len(weights)-overhang; i++ {
		if counts(r.first.Add(i)) {
			weights[i], c.Nights = 1, c.Nights+1
		}
	}
	sums := make([]float64, len(r.other))
	for i, revenue := range r.other {
		sums[i] = floats.Dot(weights, revenue)
	}
	c.Actual, c.Other = floats.Dot(weights, r.actual), stat.Mean(sums, nil)
	deviation := math.Hypot(stat.StdDev(sums, nil), modelError*math.Sqrt(floats.Dot(weights, r.moved)*max(0, c.Actual)))
	c.Low, c.High = c.Other-z90*deviation, c.Other+z90*deviation
	return c
}

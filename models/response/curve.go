// Package response learns how guests respond to price. It keeps a sampled belief
// (Powell, "Recursive learning", ORF 544): a probability for each of a fixed set
// of curves, moved only by price variation that demand did not cause.
//
// Prices are multiples of base BAR throughout, so 1.2 is 20% above it.
package response

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"
)

// Curves are tabulated from MinPrice to MaxPrice, at every PriceStep.
const (
	MinPrice  = 0.4
	MaxPrice  = 3.0
	PriceStep = 0.02

	points = 131
)

// Curve gives the rooms sold at each price, as a multiple of those sold at base BAR.
type Curve [points]float64

// NewCurve tabulates sales.
func NewCurve(sales func(price float64) float64) *Curve {
	var c Curve
	for i := range c {
		c[i] = sales(MinPrice + float64(i)*PriceStep)
	}
	return &c
}

// Sales interpolates the table, and is flat beyond its ends.
func (c *Curve) Sales(price float64) float64 {
	at := (price - MinPrice) * (1 / PriceStep)
	if at <= 0 {
		return c[0]
	}
	i := int(at)
	if at >= points-1 {
		return c[points-1]
	}
	return c[i] + (at-float64(i))*(c[i+1]-c[i])
}

// Elasticity returns the absolute elasticity at base BAR.
func (c *Curve) Elasticity() float64 {
	return (c.Sales(1-PriceStep) - c.Sales(1+PriceStep)) / (2 * PriceStep)
}

// Felt returns the price on the hotel's curve that sells as price does on a
// night whose guests are that many times as sensitive.
func Felt(price, sensitivity float64) float64 { return 1 + sensitivity*(price-1) }

// Guests are the curves of the earlier and the later half of a night's bookings.
type Guests struct{ Early, Late Curve }

// At returns the curve of those who book when the given share of a night's
// demand is still to come.
func (g *Guests) At(toCome float64) *Curve {
	early := max(0, min(1, 2*toCome-0.5))
	var c Curve
	floats.ScaleTo(c[:], 1-early, g.Late[:])
	floats.AddScaled(c[:], early, g.Early[:])
	return &c
}

// The sampled curves are q(x) = exp(-e (xᵏ - 1)/k), which is a Weibull
// willingness to pay. The elasticity is e at base BAR and e·xᵏ at x, so every
// curve has a finite best price.
const (
	// levels values of e rise from lowest by a factor of exp(levelStep).
	levels    = 40
	lowest    = 0.08
	levelStep = 0.12
	// shapes values of k: 1, 2 and 3.
	shapes = 3
)

func elasticityAt(level float64) float64 { return lowest * math.Exp(level*levelStep) }

// climb returns (xᵏ - 1)/k.
func climb(shape int, x float64) float64 {
	return ([shapes]float64{x, x * x, x * x * x}[shape] - 1) / float64(shape+1)
}

// byCurve holds one value for each sampled curve.
type byCurve[T any] [shapes][levels]T

var sampled = sync.OnceValue(func() *byCurve[*Curve] {
	var curves byCurve[*Curve]
	for shape := range curves {
		for level := range curves[shape] {
			e := elasticityAt(float64(level))
			curves[shape][level] = NewCurve(func(x float64) float64 { return math.Exp(-e * climb(shape, x)) })
		}
	}
	return &curves
})

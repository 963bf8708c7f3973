// Package response learns how guests respond to price. It keeps a sampled belief
// (Powell, "Recursive learning", ORF 544): a probability for each of a fixed set
// of curves, moved only by prices whose causes are known.
//
// Prices are multiples of base BAR throughout, so 1.2 is 20% above it.
package response

import (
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

// Stretch returns the price on the hotel's curve that sells as price does on a
// night whose guests are that many times as sensitive.
func Stretch(price, sensitivity float64) float64 { return 1 + sensitivity*(price-1) }

// Guests are the curves of the earlier and the later half of a night's bookings.
type Guests struct{ Early, Late Curve }

// At returns the curve of those who book when the given share of a night's
// demand is still to come.
func (g *Guests) At(toCome float64) *Curve {
	early := earliness(toCome)
	var c Curve
	floats.ScaleTo(c[:], 1-early, g.Late[:])
	floats.AddScaled(c[:], early, g.Early[:])
	return &c
}

// earliness returns the weight of the early curve.
func earliness(toCome float64) float64 { return max(0, min(1, 2*toCome-0.5)) }

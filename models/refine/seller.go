package refine

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/adp"
	"pricer/models/pace"
	"pricer/models/response"
)

// Guests is what a hotel believes of its guests' response to price.
type Guests struct {
	*response.Belief
	// Prior is the belief before any evidence.
	Prior *response.Belief
	// Anchor is the weight, from 0 to 1, of the view that base BAR is the best price
	// for a night that will not fill. Without it a mere prior would move every price.
	Anchor float64
}

// seller knows the best price in each bucket for any value of a room. Prices and
// values are multiples of base BAR.
type seller struct {
	curves [features.Buckets]*response.Curve
	prices [features.Buckets]*adp.Prices
	priors byBucket // elasticities
	anchor float64
	limits hotel.Guardrails
}

// newSeller takes guests to be stretch times as elastic as believed.
func newSeller(past []pace.Past, guests Guests, stretch float64, limits hotel.Guardrails) *seller {
	var demand, later byBucket
	for i := range past {
		sums := inBuckets(&past[i].Demand, hotel.Horizon)
		floats.Add(demand[:], sums[:])
	}
	floats.CumSum(later[:], demand[:])
	s := &seller{anchor: guests.Anchor, limits: limits}
	for b := range demand {
		toCome := (later[b] - demand[b]/2) / floats.Sum(demand[:])
		believed := guests.At(toCome)
		s.curves[b] = response.NewCurve(func(price float64) float64 { return math.Pow(believed.Sales(price), stretch) })
		s.prices[b], s.priors[b] = adp.NewPrices(s.curves[b]), guests.Prior.At(toCome).Elasticity()
	}
	return s
}

// price returns the best price of v's night in a bucket. The anchor enters as the
// cost per room at which base BAR is the prior's best price.
func (s *seller) price(v *view, b features.Bucket, value float64) float64 {
	menu := adp.Menu{Prices: s.prices[b], Sensitivity: v.Sensitivity, Cost: s.anchor * (1 - 1/(v.Sensitivity*s.priors[b])),
		Low: 1 + s.limits.MinAdjustment, High: 1 + s.limits.MaxAdjustment}
	return menu.Price(value)
}

func (s *seller) oversold(v *view, value float64) bool {
	sold := 0.0
	for b := range features.BucketOf(v.daysOut) + 1 {
		sold += v.toCome[b] * s.curves[b].Sales(response.Felt(s.price(v, b, value), v.Sensitivity))
	}
	return sold > v.free
}

// best returns the adjustment that the view should have had, and whether the
// night could be filled. A room is worth the least value at which the best prices
// sell no more than the free rooms.
func (s *seller) best(v *view) (adjustment float64, filled bool) {
	const halvings, mostValue = 12, 4
	low, high := 0.0, 0.0
	if filled = s.oversold(v, 0); filled {
		high = mostValue
		for range halvings {
			if middle := (low + high) / 2; s.oversold(v, middle) {
				low = middle
			} else {
				high = middle
			}
		}
	}
	return s.price(v, features.BucketOf(v.daysOut), high) - 1, filled
}

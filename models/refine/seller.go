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
		for b := range features.Bucket(features.Buckets) {
			demand[b] += floats.Sum(past[i].Demand[b.Start():end(b)])
		}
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

// cost is the anchor, as the cost per room at which base BAR is the prior's best price.
func (s *seller) cost(n *night, b features.Bucket) float64 {
	return s.anchor * adp.CostAtBase(n.Sensitivity*s.priors[b])
}

// price returns the best price of a night in a bucket when a room is worth value.
func (s *seller) price(n *night, b features.Bucket, value float64) float64 {
	menu := adp.Menu{Prices: s.prices[b], Sensitivity: n.Sensitivity, Cost: s.cost(n, b), Low: response.MinPrice, High: response.MaxPrice}
	return menu.Price(value)
}

// sales returns the share of a night's demand at base BAR that buys at a price.
func (s *seller) sales(n *night, b features.Bucket, price float64) float64 {
	return s.curves[b].Sales(response.Felt(price, n.Sensitivity))
}

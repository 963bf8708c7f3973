package refine

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/adp"
	"pricer/models/demand"
	"pricer/models/response"
)

// seller knows the best price in each bucket for any value of a room. Prices and
// values are multiples of base BAR.
type seller struct {
	curves [features.Buckets]*response.Curve
	prices [features.Buckets]*adp.Prices
	limits hotel.Guardrails
}

// newSeller takes guests to be stretch times as elastic as believed.
func newSeller(past []demand.Past, guests *response.Belief, stretch float64, limits hotel.Guardrails) *seller {
	var rooms, later byBucket
	for i := range past {
		for b := range features.Bucket(features.Buckets) {
			rooms[b] += floats.Sum(past[i].Demand[b.Start():end(b)])
		}
	}
	floats.CumSum(later[:], rooms[:])
	s := &seller{limits: limits}
	for b := range rooms {
		toCome := (later[b] - rooms[b]/2) / floats.Sum(rooms[:])
		believed := guests.At(toCome)
		s.curves[b] = response.NewCurve(func(price float64) float64 { return math.Pow(believed.Sales(price), stretch) })
		s.prices[b] = adp.NewPrices(s.curves[b])
	}
	return s
}

// price returns the best price of a night in a bucket when a room is worth value.
func (s *seller) price(n *night, b features.Bucket, value float64) float64 {
	menu := adp.Menu{Prices: s.prices[b], Sensitivity: n.Sensitivity, Low: response.MinPrice, High: response.MaxPrice}
	return menu.Price(value)
}

// sales returns the share of a night's demand at base BAR that buys at a price.
func (s *seller) sales(n *night, b features.Bucket, price float64) float64 {
	return s.curves[b].Sales(response.Stretch(price, n.Sensitivity))
}

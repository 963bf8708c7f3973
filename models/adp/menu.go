package adp

import "pricer/models/response"

const (
	// The best price is tabulated for room values from 0, at every valueStep.
	values    = 128
	valueStep = 0.04
)

// Menu gives the best price for each value of a room. Prices and values are
// multiples of base BAR.
type Menu struct {
	curve  *response.Curve
	cost   float64
	prices [values]float64
}

// NewMenu tabulates the price x between low and high that maximises
// sales(x) × (x - cost - value).
func NewMenu(curve *response.Curve, cost, low, high float64) *Menu {
	const step = response.PriceStep
	m := &Menu{curve: curve, cost: cost}
	x := 1.0
	for i := range m.prices {
		margin := func(x float64) float64 { return curve.Sales(x) * (x - cost - float64(i)*valueStep) }
		for i == 0 && x-step > response.MinPrice && margin(x-step) > margin(x) {
			x -= step
		}
		for x+step < response.MaxPrice && margin(x+step) > margin(x) {
			x += step
		}
		// The top of the parabola through three points lies between the table's steps.
		below, here, above := margin(x-step), margin(x), margin(x+step)
		best := x
		if bend := 2*here - below - above; bend > 0 {
			best += step * max(-1, min(1, (above-below)/(2*bend)))
		}
		m.prices[i] = max(low, min(high, best))
	}
	return m
}

// Price returns the best price when a room is worth value.
func (m *Menu) Price(value float64) float64 {
	at := value * (1 / valueStep)
	if at <= 0 {
		return m.prices[0]
	}
	if at >= values-1 {
		return m.prices[values-1]
	}
	i := int(at)
	return m.prices[i] + (at-float64(i))*(m.prices[i+1]-m.prices[i])
}

// sales returns the share of demand at base BAR that buys when a room is worth value.
func (m *Menu) sales(value float64) float64 { return m.curve.Sales(m.Price(value)) }

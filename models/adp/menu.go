package adp

import "pricer/models/response"

const (
	// The best price is tabulated at every costStep from leastCost.
	costs               = 256
	leastCost, costStep = -5.0, 0.04
)

// Prices holds, for each cost of a room, the price x that maximises
// sales(x) × (x - cost). Prices and costs are multiples of base BAR.
type Prices struct {
	curve *response.Curve
	best  [costs]float64
}

// NewPrices tabulates the best prices for a curve.
func NewPrices(curve *response.Curve) *Prices {
	const step = response.PriceStep
	p := &Prices{curve: curve}
	x := response.MinPrice + step
	for i := range p.best {
		margin := func(x float64) float64 { return curve.Sales(x) * (x - leastCost - float64(i)*costStep) }
		for x+2*step < response.MaxPrice && margin(x+step) > margin(x) {
			x += step
		}
		// The top of the parabola through three points lies between the curve's steps.
		below, here, above := margin(x-step), margin(x), margin(x+step)
		p.best[i] = x
		if bend := 2*here - below - above; bend > 0 {
			p.best[i] += step * max(-1, min(1, (above-below)/(2*bend)))
		}
	}
	return p
}

// Menu gives one night's best price for each value of a room.
type Menu struct {
	*Prices
	// Sensitivity stretches the curve: this night's guests feel a move of 10% as
	// one of Sensitivity × 10%.
	Sensitivity float64
	Low, High   float64
}

// Price returns the best price between Low and High when a room is worth value.
func (m *Menu) Price(value float64) float64 {
	at := (response.Stretch(value, m.Sensitivity) - leastCost) * (1 / costStep)
	felt := m.best[0]
	if at >= costs-1 {
		felt = m.best[costs-1]
	} else if i := int(at); at > 0 {
		felt = m.best[i] + (at-float64(i))*(m.best[i+1]-m.best[i])
	}
	switch price := 1 + (felt-1)/m.Sensitivity; {
	case price < m.Low:
		return m.Low
	case price > m.High:
		return m.High
	default:
		return price
	}
}

// Sales returns the share of demand at base BAR that buys at a price.
func (m *Menu) Sales(price float64) float64 {
	return m.curve.Sales(response.Stretch(price, m.Sensitivity))
}

// Margin returns what one room of demand at base BAR earns above value, at the best price.
func (m *Menu) Margin(value float64) float64 {
	price := m.Price(value)
	return m.Sales(price) * (price - value)
}

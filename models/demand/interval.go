package demand

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"pricer/hotel"
	"pricer/models/regress"
)

const (
	// tail is the share of nights that should end beyond each side of the interval.
	tail = 0.1
	// burnIn is the number of first forecasts, made from next to nothing, whose
	// errors are left out.
	burnIn = 28
	// otherSide is the weight of an error in the other direction, which still says
	// something about size.
	otherSide = 0.3
)

// An interval says how far the final rooms may fall on either side of a forecast.
type interval struct {
	Below side `json:"below"`
	Above side `json:"above"`
}

// A side is the usual size of the errors in one direction, and the multiple of it
// that one night in ten goes past.
type side struct {
	Fitted regress.Linear `json:"fitted"`
	// PerSwing is the mean error over the mean swing.
	PerSwing float64 `json:"per_swing"`
	Multiple float64 `json:"multiple"`
}

// swing is the place in risks of how far a change in demand moves the forecast:
// most when a night is halfway from its books to full.
const swing = 0

// risks are what the size of an error may depend on. The lasso picks among them.
func risks(p *position, forecast float64) []float64 {
	low, high := p.span()
	pickup, left := max(0, forecast-p.surviving), p.capacity-forecast
	return []float64{swing: 1 + (forecast-low)*(high-forecast)/(high-low), pickup, math.Sqrt(pickup), left, math.Sqrt(left), p.doubt}
}

// fitInterval learns from the errors of forecasts that had not seen their nights.
// An error's weight halves with each year.
func fitInterval(examples []example, forecasts []float64) interval {
	var below, above []regress.Row
	last := examples[len(examples)-1].night
	for i := min(burnIn, len(examples)/3); i < len(examples); i++ {
		e := &examples[i]
		miss := min(e.final, e.capacity) - forecasts[i]
		x, weight := risks(&e.position, forecasts[i]), math.Exp2(float64(e.night-last)/hotel.Year)
		below = append(below, regress.Row{X: x, Y: -miss, Weight: weight})
		above = append(above, regress.Row{X: x, Y: miss, Weight: weight})
	}
	return interval{fitSide(below), fitSide(above)}
}

// fitSide takes errors that are positive on its side.
func fitSide(errors []regress.Row) side {
	sizes, missed, swung := make([]regress.Row, len(errors)), 1e-3, 0.0
	for i, r := range errors {
		if r.Y < 0 {
			r.Y, r.Weight = -r.Y, r.Weight*otherSide
		}
		sizes[i], missed, swung = r, missed+r.Weight*r.Y, swung+r.Weight*r.X[swing]
	}
	s := side{Fitted: regress.Lasso(sizes), PerSwing: missed / swung}
	multiples, weights := make([]float64, len(errors)), make([]float64, len(errors))
	for i, r := range errors {
		multiples[i], weights[i] = r.Y/s.usual(r.X), r.Weight
	}
	stat.SortWeighted(multiples, weights)
	s.Multiple = max(1, stat.Quantile(1-tail, stat.Empirical, multiples, weights))
	return s
}

// usual blends the lasso's estimate with the swing's, which holds up on nights
// unlike any that the lasso has seen.
func (s *side) usual(risks []float64) float64 {
	const swingShare, leastRooms = 0.4, 0.3
	return (1-swingShare)*max(leastRooms, s.Fitted.At(risks)) + swingShare*s.PerSwing*risks[swing]
}

func (s *side) width(risks []float64) float64 { return s.Multiple * s.usual(risks) }

package response

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Quantiles returns n equally likely pairs of curves from the posterior, the least elastic first.
func (e *Evidence) Quantiles(prior Prior, n int) []Guests {
	all, weights := candidates(), e.logPosterior(prior)
	guests, total, below := make([]Guests, 0, n), floats.LogSumExp(weights), 0.0
	for i, c := range all {
		below += math.Exp(weights[i] - total)
		for len(guests) < n && (float64(len(guests))+0.5)/float64(n) <= below {
			guests = append(guests, Guests{Late: *shape(c.coefficients[:2]).curve(), Early: *shape(c.coefficients[2:]).curve()})
		}
	}
	return guests
}

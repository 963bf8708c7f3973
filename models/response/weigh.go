package response

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"pricer/models/poisson"
)

// coefficients are the late guests' shape and then the early ones'.
type coefficients [4]float64

func both(late, early shape) coefficients { return coefficients{late[0], late[1], early[0], early[1]} }

// Evidence is what a hotel's own sales say, apart from any prior. The log
// likelihood of coefficients c is cᵀPull - cᵀ·Precision·c/2. The zero value says nothing.
type Evidence struct {
	Score     coefficients    `json:"score"`
	Precision [4]coefficients `json:"precision"`
	// Bookings is the number made at Pricer's rates.
	Bookings float64 `json:"bookings"`
	// Own is what the hotel's own prices say, or nil if they did not look random.
	Own *Slope `json:"own,omitempty"`
}

func (e *Evidence) logLikelihood(c coefficients) (sum float64) {
	for i := range c {
		sum += c[i] * (e.Score[i] - floats.Dot(e.Precision[i][:], c[:])/2)
	}
	return sum
}

// Weigh regresses the bookings of consecutive arrival dates on their prices.
//
// Pricer's prices follow demand, yet they can be learned from, unlike a
// manager's: they were set from nothing but earlier records, so a model that gives
// each date an unknown level and reads its bookings in order has seen all that they did.
func Weigh(arrivals []Arrival) (*Evidence, error) {
	e, d, days := &Evidence{}, newDesign(), make([]poisson.Day, len(arrivals))
	for i := range arrivals {
		for _, t := range arrivals[i].trials {
			if days[i] = append(days[i], d.count(&arrivals[i], &t)); t.Period != 0 {
				e.Bookings += t.Booked
			}
		}
	}
	if e.Bookings == 0 {
		return e, nil
	}
	posterior, err := poisson.Fit(days, d.priors, len(e.Score))
	if err != nil {
		return nil, err
	}
	var precision mat.Dense
	if err := precision.Inverse(posterior.Covariance); err != nil {
		return nil, err
	}
	// The fit needed a prior to steady it, which is divided out again.
	for i, prior := range d.priors[:len(e.Score)] {
		mat.Row(e.Precision[i][:], i, &precision)
		e.Precision[i][i] -= prior.Precision
		e.Score[i] = mat.Dot(precision.RowView(i), posterior.Mean) - prior.Precision*prior.Mean
	}
	return e, nil
}

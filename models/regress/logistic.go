// Package regress holds the regressions that are fitted to a whole table at once.
package regress

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Trials are attempts that share their inputs, all of which are 0 or 1.
type Trials struct {
	Inputs        []int32 // those that are 1, in rising order
	Offset        float64 // log odds that are added as they are
	Count, Events float64
}

// Sigmoid turns log odds into a probability.
func Sigmoid(z float64) float64 { return 1 / (1 + math.Exp(-z)) }

// Logistic fits P(event) = Sigmoid(offset + θᵀx) by maximising the log likelihood less
// penalty·‖θ - prior‖²/2, with Newton's method. The penalty must be positive.
func Logistic(trials []Trials, prior []float64, penalty float64) ([]float64, error) {
	const maxSteps, maxMove, settled = 50, 2.0, 1e-2
	n := len(prior)
	theta := append([]float64(nil), prior...)
	var factor mat.Cholesky
	var step mat.VecDense
	for range maxSteps {
		slope, curvature := make([]float64, n), make([]float64, n*n)
		for i := range n {
			slope[i], curvature[i*n+i] = penalty*(prior[i]-theta[i]), penalty
		}
		for i := range trials {
			trials[i].accumulate(theta, slope, curvature)
		}
		if !factor.Factorize(mat.NewSymDense(n, curvature)) {
			return nil, errors.New("logistic regression: the likelihood has no single peak")
		}
		if err := factor.SolveVecTo(&step, mat.NewVecDense(n, slope)); err != nil {
			return nil, fmt.Errorf("logistic regression: %w", err)
		}
		move := step.Norm(math.Inf(1))
		floats.AddScaled(theta, min(1, maxMove/move), step.RawVector().Data)
		if move < settled { // the error that is left is about the square of this
			break
		}
	}
	return theta, nil
}

// accumulate adds t to the gradient and to the upper half of the negated Hessian.
func (t *Trials) accumulate(theta, slope, curvature []float64) {
	z := t.Offset
	for _, i := range t.Inputs {
		z += theta[i]
	}
	p := Sigmoid(z)
	miss, weight := t.Events-t.Count*p, t.Count*p*(1-p)
	for k, i := range t.Inputs {
		slope[i] += miss
		row := curvature[int(i)*len(theta):]
		for _, j := range t.Inputs[k:] {
			row[j] += weight
		}
	}
}

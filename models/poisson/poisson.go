// Package poisson fits a Poisson regression to counts that belong to consecutive days:
//
//	count ~ exposure × exp(Σ βᵢxᵢ + level + tilt × position)
//
// The coefficients β are shared and have normal priors. Each day has a level,
// which is like its neighbours' but for rare peaks, and a tilt of its own. Their variances and the
// counts' dispersion are fitted too, by penalised quasi-likelihood. The time
// taken is linear in the days and the counts.
package poisson

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/mat"

	"pricer/models/recursive"
)

// Term is one of a count's regressors that is not zero: the x of the coefficient at Index.
type Term struct {
	Index int
	Value float64
}

// Count is one observation. Its Exposure must be above zero.
type Count struct {
	Terms           []Term
	Position        float64
	Exposure, Count float64
}

// Day is the counts that share a level and a tilt. It may have none.
type Day []Count

// Posterior is the normal belief about the leading coefficients, with all else integrated out.
type Posterior struct {
	Mean       *mat.VecDense
	Covariance *mat.SymDense
}

// Fit returns the belief about the first few coefficients, given a prior for
// every one and at least one day. It takes Newton steps until they are small.
func Fit(days []Day, priors []recursive.Normal, first int) (Posterior, error) {
	const mostSteps, settled = 8, 0.04
	f := newFit(days, priors)
	var factor mat.Cholesky
	for range mostSteps {
		if f.linearise(); !factor.Factorize(f.curvature) {
			return Posterior{}, errors.New("the counts do not determine a fit")
		}
		var step mat.VecDense
		if err := factor.SolveVecTo(&step, f.slope); err != nil {
			return Posterior{}, err
		}
		size := mat.Norm(&step, math.Inf(1))
		step.ScaleVec(1/max(1, size), &step)
		if err := f.move(&step); err != nil {
			return Posterior{}, err
		}
		if size < settled {
			break
		}
	}
	var covariance mat.SymDense
	if err := factor.InverseTo(&covariance); err != nil {
		return Posterior{}, err
	}
	return Posterior{f.beta.SliceVec(0, first).(*mat.VecDense), covariance.SliceSym(0, first).(*mat.SymDense)}, nil
}

package demand

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"pricer/models/regress"
)

const (
	// rounds is the number of times that the settings are revised.
	rounds = 2
	// outlier is the miss, in mean misses, beyond which a night counts for less.
	outlier = 1.2
	// A year or two cannot tell a season from a drift in level, so the starting
	// variances of both count as many coefficients, and the others as a few.
	firmStart, looseStart = 30, 5
)

// settings are what a horizon's regression takes from the hotel's history before
// its coefficients: how much each family of inputs matters, how far one night's
// surprise carries into the next, and which nights were outliers.
type settings struct {
	families []family
	variance [families]float64
	carry    float64
	// rows are the examples less what carried over from the night before.
	rows []regress.Row
}

// learnSettings revises the starting settings on examples whose inputs are of the
// given families.
func learnSettings(examples []example, of []family) (*settings, error) {
	s := &settings{families: of, carry: 0.5, rows: make([]regress.Row, len(examples))}
	for f := range s.variance {
		s.variance[f] = startingVariance[min(family(f), signal)]
	}
	fills := make([]float64, len(examples))
	for i := range examples {
		fills[i] = examples[i].fill(examples[i].final)
		s.rows[i] = regress.Row{X: make([]float64, len(of)), Weight: 1}
	}
	s.whiten(examples, fills)
	for range rounds {
		theta, doubt, err := s.posterior()
		if err != nil {
			return nil, err
		}
		s.reviseCarry(examples, fills, theta)
		s.whiten(examples, fills)
		s.reviseVariances(theta, doubt, s.reviseWeights(theta))
	}
	return s, nil
}

func (s *settings) variances() []float64 {
	v := make([]float64, len(s.families))
	for i, f := range s.families {
		v[i] = s.variance[f]
	}
	return v
}

// whiten takes carry × the night before from each night (Prais-Winsten): stays
// span nights, so that a run of full nights is not that many separate proofs.
func (s *settings) whiten(examples []example, fills []float64) {
	for i := range examples {
		r, e := &s.rows[i], &examples[i]
		if i > 0 && examples[i-1].night == e.night-1 {
			floats.AddScaledTo(r.X, e.x, -s.carry, examples[i-1].x)
			r.Y = fills[i] - s.carry*fills[i-1]
		} else {
			alone := math.Sqrt(1 - s.carry*s.carry)
			floats.ScaleTo(r.X, alone, e.x)
			r.Y = alone * fills[i]
		}
	}
}

// posterior returns the mean of each coefficient, and its variance as a multiple
// of the noise's.
func (s *settings) posterior() (theta, doubt []float64, err error) {
	n := len(s.families)
	precision, pull := make([]float64, n*n), make([]float64, n)
	for _, r := range s.rows {
		floats.AddScaled(pull, r.Weight*r.Y, r.X)
		for i, x := range r.X {
			if x != 0 {
				floats.AddScaled(precision[i*n+i:(i+1)*n], r.Weight*x, r.X[i:])
			}
		}
	}
	for i, v := range s.variances() {
		precision[i*n+i] += 1 / v
	}
	var factor mat.Cholesky
	var covariance mat.SymDense
	if !factor.Factorize(mat.NewSymDense(n, precision)) || factor.InverseTo(&covariance) != nil {
		return nil, nil, errors.New("the regression has no single solution")
	}
	theta, doubt = make([]float64, n), make([]float64, n)
	mat.NewVecDense(n, theta).MulVec(&covariance, mat.NewVecDense(n, pull))
	for i := range doubt {
		doubt[i] = covariance.At(i, i)
	}
	return theta, doubt, nil
}

// reviseCarry sets carry from the correlation of one night's miss with the next's.
func (s *settings) reviseCarry(examples []example, fills, theta []float64) {
	const most = 0.9 // nearer to 1, no row would say anything about the level
	misses := slices.Clone(fills)
	for i := range misses {
		misses[i] -= floats.Dot(theta, examples[i].x)
	}
	s.carry = max(0, min(most, floats.Dot(misses[1:], misses[:len(misses)-1])/(floats.Dot(misses, misses)+1e-9)))
}

// reviseWeights applies Huber's weights, which bring the fit near to the median,
// and returns the variance of the noise.
func (s *settings) reviseWeights(theta []float64) (noise float64) {
	misses := make([]float64, len(s.rows))
	for i, r := range s.rows {
		misses[i] = math.Abs(r.Y-floats.Dot(theta, r.X)) + 1e-3
	}
	limit := outlier * floats.Sum(misses) / float64(len(misses))
	for i, miss := range misses {
		s.rows[i].Weight = min(1, limit/miss)
		noise += s.rows[i].Weight * miss * miss / float64(len(misses))
	}
	return noise
}

// reviseVariances moves each family's variance toward the one that makes history
// likeliest (MacKay's update): Σθ² over the number of its coefficients that the
// data determine. The starting value counts as trust coefficients more.
func (s *settings) reviseVariances(theta, doubt []float64, noise float64) {
	var squares, determined [families]float64
	for i, f := range s.families {
		squares[f] += theta[i] * theta[i] / noise
		determined[f] += 1 - doubt[i]/s.variance[f]
	}
	for f := range families {
		trust := float64(looseStart)
		if f <= opening {
			trust = firmStart
		}
		s.variance[f] = (squares[f] + trust*startingVariance[min(f, signal)]) / (determined[f] + trust)
	}
}

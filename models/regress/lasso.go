package regress

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Row is one weighted observation.
type Row struct {
	X         []float64
	Y, Weight float64
}

// Linear is the model y = Intercept + Slopesᵀx.
type Linear struct {
	Intercept float64   `json:"intercept"`
	Slopes    []float64 `json:"slopes"`
}

// At returns the model's value at x.
func (l Linear) At(x []float64) float64 { return l.Intercept + floats.Dot(l.Slopes, x) }

// Lasso minimises half the mean squared error plus λ Σ|θⱼ|σⱼ, where σⱼ is input j's
// standard deviation. Five-fold cross-validation chooses λ, and with it the inputs
// to keep. A fold is a run of rows, so that neighbours in time are held out
// together. There must be at least one row.
func Lasso(rows []Row) Linear {
	const folds, penalties, ratio = 5, 10, 0.5
	all := sumsOf(rows)
	lambdas := make([]float64, penalties)
	for i := range lambdas {
		lambdas[i] = math.Sqrt(all.covariance(all.inputs(), all.inputs())) * math.Pow(ratio, float64(i))
	}
	misses := make([]float64, penalties)
	for fold := 0; fold < folds && len(rows) >= folds; fold++ {
		from, to := fold*len(rows)/folds, (fold+1)*len(rows)/folds
		rest := sumsOf(slices.Concat(rows[:from], rows[to:]))
		for i, lambda := range lambdas {
			model := rest.lasso(lambda)
			for _, r := range rows[from:to] {
				miss := r.Y - model.At(r.X)
				misses[i] += r.Weight * miss * miss
			}
		}
	}
	return all.lasso(lambdas[floats.MinIdx(misses)])
}

// sums are the weighted means of the inputs and y, which comes last, and the
// means of their products about those means.
type sums struct {
	mean, products []float64
}

func sumsOf(rows []Row) sums {
	n := len(rows[0].X) + 1
	s, total := sums{make([]float64, n), make([]float64, n*n)}, 0.0
	for _, r := range rows {
		total += r.Weight
	}
	values := make([]float64, n)
	for _, r := range rows {
		floats.AddScaled(s.mean, r.Weight/total, append(append(values[:0], r.X...), r.Y))
	}
	for _, r := range rows {
		floats.Sub(append(append(values[:0], r.X...), r.Y), s.mean)
		for j, v := range values {
			floats.AddScaled(s.products[j*n:(j+1)*n], v*r.Weight/total, values)
		}
	}
	return s
}

func (s sums) inputs() int                 { return len(s.mean) - 1 }
func (s sums) covariance(j, k int) float64 { return s.products[j*len(s.mean)+k] }

// lasso solves for one λ by coordinate descent.
func (s sums) lasso(lambda float64) Linear {
	const maxSweeps, settled, constant = 200, 1e-4, 1e-12
	y := s.inputs()
	slopes := make([]float64, y)
	for range maxSweeps {
		moved := 0.0
		for j, old := range slopes {
			variance := s.covariance(j, j)
			if variance < constant {
				continue
			}
			pull := s.covariance(j, y) - floats.Dot(s.products[j*(y+1):][:y], slopes) + variance*old
			slopes[j] = math.Copysign(max(0, math.Abs(pull)-lambda*math.Sqrt(variance)), pull) / variance
			moved += variance * (slopes[j] - old) * (slopes[j] - old)
		}
		if moved <= settled*settled*s.covariance(y, y) {
			break
		}
	}
	return Linear{s.mean[y] - floats.Dot(slopes, s.mean[:y]), slopes}
}

package recursive

import "gonum.org/v1/gonum/floats"

// Correlated is a joint normal belief about several numbers, so that measuring
// one informs the others. Observe changes it in place.
type Correlated struct {
	Mean       []float64
	Covariance [][]float64
}

// Observe folds in a measurement w of point x, with noise of variance λ:
//
//	μ ← μ + (w - μₓ)/(λ + Σₓₓ) Σeₓ    (3.20)
//	Σ ← Σ - Σeₓeₓᵀ Σ/(λ + Σₓₓ)        (3.21)
//
// It takes time in the square of the number of points.
func (b *Correlated) Observe(x int, w, noise float64) {
	column := append([]float64(nil), b.Covariance[x]...)
	update(b.Mean, b.Covariance, column, w-b.Mean[x], noise+column[x])
}

// update is the Kalman step for a measurement that missed by miss, has the
// given variance, and has covariance link with the unknowns.
func update(mean []float64, covariance [][]float64, link []float64, miss, variance float64) {
	floats.AddScaled(mean, miss/variance, link)
	for i, row := range covariance {
		floats.AddScaled(row, -link[i]/variance, link)
	}
}

func square(n int) [][]float64 {
	cells, rows := make([]float64, n*n), make([][]float64, n)
	for i := range rows {
		rows[i] = cells[i*n : (i+1)*n]
	}
	return rows
}

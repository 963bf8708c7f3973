package recursive

import "gonum.org/v1/gonum/floats"

// LeastSquares is recursive least squares: a linear model y = θᵀx that is
// refitted exactly by each observation. Its methods change it in place.
type LeastSquares struct {
	Theta []float64

	spread [][]float64 // B = (XᵀWX + I/variance)⁻¹
	link   []float64
}

// NewLeastSquares starts from the belief that each coefficient lies around zero
// with its own variance. Large variances give ordinary least squares.
func NewLeastSquares(variances []float64) *LeastSquares {
	n := len(variances)
	l := &LeastSquares{Theta: make([]float64, n), spread: square(n), link: make([]float64, n)}
	for i, row := range l.spread {
		row[i] = variances[i]
	}
	return l
}

// Observe folds in y at x, with a weight above zero:
//
//	γ = 1/weight + xᵀBx,  θ ← θ + (y - θᵀx) Bx/γ,  B ← B - BxxᵀB/γ
func (l *LeastSquares) Observe(x []float64, y, weight float64) {
	for i, row := range l.spread {
		l.link[i] = floats.Dot(row, x)
	}
	update(l.Theta, l.spread, l.link, y-floats.Dot(l.Theta, x), 1/weight+floats.Dot(x, l.link))
}

// Forget multiplies the weight of everything seen so far, the prior included,
// by λ in (0, 1]: B ← B/λ.
func (l *LeastSquares) Forget(lambda float64) {
	for _, row := range l.spread {
		floats.Scale(1/lambda, row)
	}
}

package adp

import (
	"gonum.org/v1/gonum/floats"
)

// Solver holds the settings of the iteration.
type Solver struct {
	Stepsize   Stepsize
	Iterations int
}

// Default returns the settings that measured best, of those whose steps do not depend on the books.
func Default() Solver { return Solver{Stepsize: Harmonic(7), Iterations: 2} }

// Solve returns each night's value curve.
//
// It starts from the exact solution of each night alone. Each iteration then observes
// each night's slopes given the present values of its neighbours, and smooths them in.
func (s Solver) Solve(p Problem) []Curve {
	curves, stepsizes, values := make([]Curve, len(p)), make([]func(float64) float64, len(p)), make([]float64, len(p))
	for i := range p {
		curves[i], stepsizes[i] = p[i].observe(longerStays{}), s.Stepsize()
	}
	for range s.Iterations {
		for i := range p {
			values[i] = min(p[i].highest(), curves[i].Value(p[i].Books))
		}
		for i := range p {
			if n, c := &p[i], &curves[i]; n.Alone < 1 && values[i] > 0 {
				observed := n.observe(p.longerStays(i, values))
				alpha := stepsizes[i](observed.Value(n.Books) - values[i])
				floats.Scale(1-alpha, c.slopes)
				floats.AddScaled(c.slopes, alpha, observed.slopes)
			}
		}
	}
	return curves
}

// longerStays describes a night's public stays of several nights. Nights that share
// guests fill together, so the others' values are taken to stray from today's by a part
// of what this night's does. At its value v, the stay's mean value is then offset + lever × v.
type longerStays struct{ share, offset, lever float64 }

// InStep returns that part for a night which the given share of the guests also hold.
// Nearby nights that share no guests still share their surges.
func InStep(share float64) float64 { return 0.4 + 0.6*share }

func (p Problem) longerStays(i int, values []float64) longerStays {
	n := &p[i]
	whole, l := 1.0, longerStays{share: 1 - n.Alone, lever: 1}
	for side, shares := range [2][]float64{n.Before, n.After} {
		for j, share := range shares {
			if k := i + (2*side-1)*(j+1); k >= 0 && k < len(p) {
				weight, together := share/l.share*p[k].Rate/n.Rate, InStep(share)
				whole, l.lever, l.offset = whole+weight, l.lever+weight*together, l.offset+weight*(values[k]-together*values[i])
			}
		}
	}
	return longerStays{l.share, l.offset / whole, l.lever / whole}
}

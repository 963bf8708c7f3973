package response

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// A shape {e, b} is the curve exp(-e·d - b·(d² + d³/3)) at a price of 1 + d. Its
// elasticity is e at base BAR, and rises by e + 2b for each unit of price there.
// With b from 0 up, every curve has a finite best price.
type shape [2]float64

// climb returns what a shape's two numbers are multiplied by at a price.
func climb(price float64) shape {
	d := price - 1
	return shape{d, d*d + d*d*d/3}
}

func (s shape) times(x float64) shape { return shape{s[0] * x, s[1] * x} }

// curve tabulates s. Where the formula would have a discount lose guests, it is flat.
func (s shape) curve() *Curve {
	everybody := math.Sqrt(max(0, 1-s[0]/s[1]))
	return NewCurve(func(price float64) float64 {
		x := climb(max(price, everybody))
		return math.Exp(-floats.Dot(s[:], x[:]))
	})
}

// levels values of the hotel's elasticity rise from lowest by a factor of exp(levelStep).
const levels, lowest, levelStep = 40, 0.08, 0.12

func elasticityAt(level float64) float64 { return lowest * math.Exp(level*levelStep) }

// tilts are the levels by which early bookers may be more elastic than the
// hotel's guests as a whole, and late ones less, with their prior weights.
var tilts = [...]struct{ levels, weight float64 }{{-1, 0.04}, {0, 0.64}, {1, 0.16}, {2, 0.12}, {4, 0.04}}

// bends are the values of b/e, each with the range of log(1 + 2b/e) that it stands for.
var bends = [...]struct{ bend, width float64 }{{0, 0.69}, {0.5, 0.55}, {1, 0.37}, {1.6, 0.35}, {2.5, 0.35}}

// bendWeights returns the bends' prior. How fast the elasticity rises with price is
// set by the spread of guests' budgets, and differs less between hotels than the
// elasticity itself: inelastic guests are only further from their limit.
func bendWeights(elasticity float64) (weights [len(bends)]float64) {
	rise := distuv.Normal{Mu: math.Log(1.85) + 0.6*math.Log(elasticity), Sigma: 0.5}
	for i, b := range bends {
		weights[i] = b.width * rise.Prob(math.Log(elasticity*(1+2*b.bend)))
	}
	floats.Scale(1/floats.Sum(weights[:]), weights[:])
	return weights
}

// candidate is one sampled pair of curves.
type candidate struct {
	coefficients
	level int
	// logWeight is its prior among those of its level.
	logWeight float64
}

var candidates = sync.OnceValue(func() (all []candidate) {
	for level := range levels {
		at := float64(level)
		for i, weight := range bendWeights(elasticityAt(at)) {
			for _, tilt := range tilts {
				s := shape{1, bends[i].bend}
				late, early := s.times(elasticityAt(at-tilt.levels)), s.times(elasticityAt(at+tilt.levels))
				all = append(all, candidate{both(late, early), level, math.Log(weight * tilt.weight)})
			}
		}
	}
	return all
})

// Package kernel predicts by local regression. At a state x it minimises
//
//	Σ wᵢ K(‖xᵢ - x‖ / h) (yᵢ - a - b·(xᵢ - x))²
//
// over the nearest pairs, and answers with a. With b = 0 that is their weighted mean
// (Nadaraya-Watson); with b free it is locally linear regression. Which of the two,
// the kernel K and the bandwidth h are chosen by cross-validation. It assumes that
// the expert treats similar states alike.
package kernel

import "math"

// Kernel is a way of weighing neighbours.
type Kernel string

// The kernels, as functions of u = distance / bandwidth.
const (
	Gaussian     Kernel = "gaussian"     // exp(-u²/2)
	Uniform      Kernel = "uniform"      // 1 while u < 1
	Epanechnikov Kernel = "epanechnikov" // max(0, 1 - u²)
	Biweight     Kernel = "biweight"     // max(0, 1 - u²)²
	Nearest      Kernel = "nearest"      // 1 for the k nearest, however far
)

// apply replaces each u² with the kernel there, scaled to be 1 at zero.
func (k Kernel) apply(squares []float64) {
	var at func(u2 float64) float64
	switch k {
	case Gaussian:
		at = func(u2 float64) float64 { return math.Exp(-u2 / 2) }
	case Nearest:
		at = func(float64) float64 { return 1 }
	case Epanechnikov:
		at = func(u2 float64) float64 { return max(0, 1-u2) }
	case Biweight:
		at = func(u2 float64) float64 { return max(0, 1-u2) * (1 - u2) }
	default:
		at = func(u2 float64) float64 { return max(0, math.Ceil(1-u2)) }
	}
	for i, u2 := range squares {
		squares[i] = at(u2)
	}
}

// reach is the u at which the kernel has all but vanished.
func (k Kernel) reach() float64 {
	if k == Gaussian {
		return 3
	}
	return 1
}

// Config holds the settings. The zero Config has them chosen by cross-validation;
// any other must give all that its kernel uses.
type Config struct {
	Kernel Kernel `json:"kernel"`
	// Bandwidth is not used by Nearest.
	Bandwidth float64 `json:"bandwidth"`
	// Neighbours is the most pairs that one prediction averages: k, for Nearest.
	Neighbours int `json:"neighbours"`
	// Linear fits a line through the neighbours, in place of their mean.
	Linear bool `json:"linear,omitempty"`
}

// weigh returns wK(u) of each neighbour, in the empty slice given. Where pairs are sparse the
// bandwidth widens to reach past the nearest, at that squared distance, so far from
// all data the answer rests on the closest pairs, and is never 0/0.
func (c Config) weigh(weights []float64, pairs []label, near []neighbour, nearest float64) []float64 {
	reach := c.Kernel.reach()
	perSquare := 1 / max(c.Bandwidth*c.Bandwidth, 2*nearest/(reach*reach))
	for _, n := range near {
		weights = append(weights, float64(n.square())*perSquare)
	}
	c.Kernel.apply(weights)
	for i, n := range near {
		weights[i] *= float64(pairs[n.index()].Weight)
	}
	return weights
}

// estimator is the working memory of one goroutine's predictions.
type estimator struct {
	line
	weights []float64
}

// estimate returns the adjustment at query, and the weight of the pairs that it rests on.
func (e *estimator) estimate(c Config, query []float32, near []neighbour, nearest float64) (adjustment, total float64) {
	e.weights = c.weigh(e.weights[:0], e.labels, near, nearest)
	if c.Linear {
		return e.at(query, near, e.weights)
	}
	var sum float64
	for i, n := range near {
		sum, total = sum+e.weights[i]*float64(e.labels[n.index()].Adjustment), total+e.weights[i]
	}
	return sum / total, total
}

// Package kernel predicts by Nadaraya-Watson regression: the mean of the nearest
// pairs' adjustments, each weighted by a kernel of its distance.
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

// weight returns the kernel at u², scaled to be 1 at zero.
func (k Kernel) weight(u2 float64) float64 {
	switch {
	case k == Gaussian:
		return math.Exp(-u2 / 2)
	case k == Nearest:
		return 1
	case u2 >= 1:
		return 0
	case k == Epanechnikov:
		return 1 - u2
	case k == Biweight:
		return (1 - u2) * (1 - u2)
	}
	return 1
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
}

// average returns Σ wK(u)y / Σ wK(u) over the neighbours, and the divisor. Where
// pairs are sparse the bandwidth widens to reach past the nearest, so far from
// all data the answer is a plain mean of the closest pairs, never 0/0.
func (c Config) average(pairs []label, near []neighbour, nearest float64) (mean, total float64) {
	reach := c.Kernel.reach()
	perSquare := 1 / max(c.Bandwidth*c.Bandwidth, 2*nearest/(reach*reach))
	var sum float64
	for _, n := range near {
		p := &pairs[n.index()]
		w := float64(p.Weight) * c.Kernel.weight(float64(n.square())*perSquare)
		sum, total = sum+w*float64(p.Adjustment), total+w
	}
	return sum / total, total
}

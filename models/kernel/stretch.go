package kernel

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"

	"pricer/models"
)

const (
	stretchSteps = 48
	firstStep    = 0.5 // Adam's step in ln θ, which falls in a straight line to zero
	blockSize    = 384
	probes       = 24 // examples predicted in each step
	// An input's θ starts at firstTheta, and the trend's at firstTrendTheta. An axis
	// that ends below negligible is dropped.
	firstTheta, firstTrendTheta, negligible = 0.3, 4, 0.03
	// Every θ drifts down unless the error holds it up, and none passes maxTheta.
	// Without these the descent fits the luck of its few examples.
	drift, maxTheta = 0.15, 12
)

var algebra gonum.Implementation

// fitStretch gives each axis its own bandwidth. It descends, with Adam, the error
// of a Gaussian smoother with weights exp(-Σ θₐ(xₐ - x'ₐ)²) that predicts each
// pair from other nights (Weinberger and Tesauro, 2007). Small blocks of
// examples make the cost the same for any number of pairs.
func (s *space) fitStretch(examples models.Examples, target models.Spread) {
	var blocks []*block
	size := min(blockSize, len(examples))
	for chunk := range slices.Chunk(examples.First(stretchSteps*probes), size) {
		if len(chunk) == size {
			blocks = append(blocks, s.newBlock(chunk, target))
		}
	}
	var theta, momentum, power [axes]float64
	for axis, gain := range s.Scaler.Gain {
		if gain != 0 {
			theta[axis] = firstTheta
		}
	}
	theta[models.Width] = firstTrendTheta
	steps := min(stretchSteps, len(examples)/4)
	for step := range steps {
		gradient := blocks[step%len(blocks)].gradient(&theta, step/len(blocks)*probes)
		for axis, g := range gradient {
			momentum[axis] += 0.3 * (g - momentum[axis])
			power[axis] += max(0.1, 1/float64(step+1)) * (g*g - power[axis])
			move := momentum[axis]/(math.Sqrt(power[axis])+1e-9) + drift
			theta[axis] = min(maxTheta, theta[axis]*math.Exp(-firstStep*(1-float64(step)/float64(steps))*move))
		}
	}
	largest := slices.Max(theta[:])
	for axis, t := range theta {
		if t >= min(negligible, largest) {
			s.Stretch[axis] = float32(math.Sqrt(t))
		}
	}
}

// block is a sample of examples that predict each other.
type block struct {
	labels          []label
	places, squares []float32 // a row for each axis, a column for each example
	work, sums      []float32
}

func (s *space) newBlock(examples models.Examples, target models.Spread) *block {
	n := len(examples)
	b := &block{places: make([]float32, axes*n), squares: make([]float32, axes*n), work: make([]float32, n), sums: make([]float32, n)}
	for j, e := range examples {
		b.labels = append(b.labels, label{float32((e.Adjustment - target.Mean) / target.Deviation), float32(e.Weight / target.MeanWeight), int32(e.Night)})
		for axis, x := range s.unstretched(&e.Inputs) {
			b.places[axis*n+j], b.squares[axis*n+j] = x, x*x
		}
	}
	return b
}

// gradient returns the slope in ln θ of the squared error of a few examples, from
// the first on. With distances written as Σ θ(x'² - 2xx'), up to a term that
// cancels, the work is matrix products.
func (b *block) gradient(theta *[axes]float64, first int) (gradient [axes]float64) {
	n := len(b.labels)
	var stretched, pull [axes]float32
	for axis, t := range theta {
		stretched[axis] = float32(t)
	}
	lengths := make([]float32, n)
	algebra.Sgemv(blas.Trans, axes, n, 1, b.squares, n, stretched[:], 1, 0, lengths, 1)
	clear(b.sums)
	for probe := range min(probes, n) {
		i := (first + probe) % n
		for axis, t := range theta {
			stretched[axis] = float32(t) * b.places[axis*n+i]
		}
		copy(b.work, lengths)
		algebra.Sgemv(blas.Trans, axes, n, -2, b.places, n, stretched[:], 1, 1, b.work, 1)
		b.blame(b.labels[i])
		algebra.Saxpy(n, 1, b.work, 1, b.sums, 1)
		algebra.Sgemv(blas.NoTrans, axes, n, 1, b.places, n, b.work, 1, 0, pull[:], 1)
		for axis := range gradient {
			gradient[axis] -= 2 * float64(b.places[axis*n+i]*pull[axis])
		}
	}
	algebra.Sgemv(blas.NoTrans, axes, n, 1, b.squares, n, b.sums, 1, 0, pull[:], 1)
	for axis := range gradient {
		gradient[axis] = theta[axis] * (gradient[axis] + float64(pull[axis]))
	}
	return gradient
}

// blame turns the distances in work into the slope of the probe's squared error in each.
func (b *block) blame(probe label) {
	work, nearest := b.work[:len(b.labels)], float32(far)
	for j := range b.labels {
		if b.labels[j].Night == probe.Night {
			work[j] = far
		} else if work[j] < nearest {
			nearest = work[j]
		}
	}
	var sum, total float32
	for j, l := range b.labels {
		work[j] = l.Weight * decay(work[j]-nearest)
		sum, total = sum+work[j]*l.Adjustment, total+work[j]
	}
	mean := sum / total
	miss := probe.Weight * (mean - probe.Adjustment) / total
	for j, l := range b.labels {
		work[j] *= miss * (mean - l.Adjustment)
	}
}

// decay is close to exp(-x) for x ≥ 0, which is all that a descent needs.
func decay(x float32) float32 {
	const order = 16
	x = 1 - x/order
	x = math.Float32frombits(math.Float32bits(x) &^ uint32(int32(math.Float32bits(x-0.25))>>31)) // 0 in the far tail
	x *= x
	x *= x
	x *= x
	return x * x
}

package neural

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"

	"pricer/models"
)

// fanIn is the number of weights into a hidden unit: the inputs and a bias.
const fanIn = models.Width + 1

var algebra gonum.Implementation

// weights holds a row of fanIn weights for each hidden unit, then each unit's
// output weight, then the output bias. A gradient has the same layout.
type weights []float32

func newWeights(units int) weights { return make(weights, units*(fanIn+1)+1) }

func (w weights) units() int        { return len(w) / (fanIn + 1) }
func (w weights) hidden() []float32 { return w[:w.units()*fanIn] }
func (w weights) output() []float32 { return w[w.units()*fanIn : len(w)-1] }
func (w weights) bias() *float32    { return &w[len(w)-1] }

// batch holds one example in each column, so that gonum's vector routines run
// along the long side. A column that was never set has no weight.
type batch struct {
	inputs         []float32 // fanIn rows
	target, weight []float32
}

func newBatch(size int) batch {
	return batch{make([]float32, fanIn*size), make([]float32, size), make([]float32, size)}
}

func (b batch) set(column int, scaled models.Vector) {
	size := len(b.target)
	for i, x := range &scaled {
		b.inputs[i*size+column] = x
	}
	b.inputs[models.Width*size+column] = 1
}

// pass is the working memory for batches of one size.
type pass struct {
	hidden []float32 // a row for each unit
	output []float32
}

func newPass(units, size int) pass { return pass{make([]float32, units*size), make([]float32, size)} }

// forward returns the network's output for each column of b.
func (p pass) forward(w weights, b batch) []float32 {
	units, size := w.units(), len(p.output)
	algebra.Sgemm(blas.NoTrans, blas.NoTrans, units, size, fanIn, 1, w.hidden(), fanIn, b.inputs, size, 0, p.hidden, size)
	activate(p.hidden)
	for i := range p.output {
		p.output[i] = *w.bias()
	}
	algebra.Sgemm(blas.NoTrans, blas.NoTrans, 1, size, units, 1, w.output(), units, p.hidden, size, 1, p.output, size)
	return p.output
}

// loss returns Σ weight × (output - target)².
func (p pass) loss(w weights, b batch) (sum float32) {
	for i, y := range p.forward(w, b) {
		miss := y - b.target[i]
		sum += b.weight[i] * miss * miss
	}
	return sum
}

// backward returns the loss and writes half its gradient, by back-propagation.
func (p pass) backward(w weights, b batch, gradient weights) (loss float32) {
	units, size := w.units(), len(p.output)
	loss, misses := p.loss(w, b), p.output
	var total float32
	for i := range misses {
		misses[i] = b.weight[i] * (misses[i] - b.target[i])
		total += misses[i]
	}
	*gradient.bias() = total
	algebra.Sgemm(blas.NoTrans, blas.Trans, 1, units, size, 1, misses, size, p.hidden, size, 0, gradient.output(), units)
	for unit, v := range w.output() {
		row := p.hidden[unit*size:][:len(misses)]
		for i, h := range row {
			row[i] = v * misses[i] * (0.25 - h*h) // σ' = σ(1 - σ), and h = σ - ½
		}
	}
	algebra.Sgemm(blas.NoTrans, blas.Trans, units, fanIn, size, 1, p.hidden, size, b.inputs, size, 0, gradient.hidden(), fanIn)
	return loss
}

const curvePoints, curveReach = 1024, 16

// curve holds σ(z) - ½ and the rise to the next point, for z within ±curveReach.
// Interpolating it is right to 2e-5 and several times faster than math.Exp.
var curve = func() (c [curvePoints]struct{ value, rise float32 }) {
	at := func(i int) float64 { return 1/(1+math.Exp(curveReach-2*curveReach*float64(i)/curvePoints)) - 0.5 }
	for i := range c {
		c[i].value, c[i].rise = float32(at(i)), float32(at(i+1)-at(i))
	}
	return c
}()

// activate replaces each z with σ(z) - ½. Centred units train faster.
func activate(zs []float32) {
	for i, z := range zs {
		at := z*(curvePoints/2/curveReach) + curvePoints/2
		if point := int(at); uint(point) < curvePoints {
			zs[i] = curve[point].value + curve[point].rise*(at-float32(point))
		} else {
			zs[i] = float32(math.Copysign(0.5, float64(z)))
		}
	}
}

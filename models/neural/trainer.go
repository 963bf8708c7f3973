package neural

import (
	"math"
	"math/rand/v2"

	"pricer/models"
)

// The settings of training, for inputs and a target of deviation 1.
const (
	firstWeights = 0.5  // deviation of the random starting weights
	firstStep    = 0.12 // Adam's step size, which falls in a straight line to zero
	inputDecay   = 3
	outputDecay  = 1
)

// trainer is the state of Adam (Kingma and Ba, 2015).
type trainer struct {
	pass
	batches                                   []batch
	weights, gradient, decay, momentum, power weights
	step, steps                               int
	random                                    *rand.Rand
}

func newTrainer(units int, batches []batch, epochs int) *trainer {
	t := &trainer{
		pass: newPass(units, len(batches[0].target)), batches: batches, steps: epochs * len(batches), random: rand.New(rand.NewPCG(1, 2)),
		weights: newWeights(units), gradient: newWeights(units), decay: newWeights(units), momentum: newWeights(units), power: newWeights(units),
	}
	for i := range t.weights {
		t.weights[i] = float32(firstWeights * t.random.NormFloat64())
	}
	return t
}

// setDecay sets the penalty λw²/2 on each weight but the biases. As with a normal
// prior, λ is in proportion to the noise variance per example. The weights from
// one input share a λ that grows as they shrink (a group lasso), so an input that
// the expert ignores fades out.
func (t *trainer) setDecay(noisePerExample float64) {
	const smallest = 0.005
	perBatch := noisePerExample * float64(len(t.output))
	hidden, decay := t.weights.hidden(), t.decay.hidden()
	for input := range models.Width {
		var squares float64
		for i := input; i < len(hidden); i += fanIn {
			squares += float64(hidden[i] * hidden[i])
		}
		size := math.Sqrt(squares/float64(t.weights.units())) + smallest
		for i := input; i < len(hidden); i += fanIn {
			decay[i] = float32(perBatch * inputDecay / size)
		}
	}
	for i := range t.decay.output() {
		t.decay.output()[i] = float32(perBatch * outputDecay)
	}
}

// epoch takes a step on each batch and returns the sum of their losses.
func (t *trainer) epoch() (loss float64) {
	t.random.Shuffle(len(t.batches), func(i, j int) { t.batches[i], t.batches[j] = t.batches[j], t.batches[i] })
	for _, b := range t.batches {
		loss += float64(t.backward(t.weights, b, t.gradient))
		t.descend()
	}
	return loss
}

func (t *trainer) descend() {
	const recent, lasting = 0.1, 0.01 // 1 - β₁ and 1 - β₂
	t.step++
	step := float64(t.step)
	size := float32(firstStep * (1 - step/float64(t.steps+1)) * math.Sqrt(1-math.Pow(1-lasting, step)) / (1 - math.Pow(1-recent, step)))
	w := t.weights
	gradient, decay, momentum, power := t.gradient[:len(w)], t.decay[:len(w)], t.momentum[:len(w)], t.power[:len(w)]
	for i := range w {
		g := gradient[i] + decay[i]*w[i] + 1e-12 // never subnormal, which is slow
		momentum[i] += recent * (g - momentum[i])
		power[i] += lasting * (g*g - power[i])
		w[i] -= size * momentum[i] / (float32(math.Sqrt(float64(power[i]))) + 1e-4)
	}
}

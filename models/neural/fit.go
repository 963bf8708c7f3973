package neural

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"pricer/models"
)

var (
	rate     = 0.06
	prior    = 2.0
	outPrior = 0.3
	effort   = 2800.0
	batchK   = 64.0
	unitsK   = 16.0
	initK    = 0.3
	floorK   = 0.1
	watchK   = 10.0
)

// Config holds the settings. The zero Config is the default.
type Config struct {
	// Units is the size of the hidden layer; zero means 16.
	Units int
	// Unregularised turns off weight decay and early stopping, as a demonstration
	// of what they prevent.
	Unregularised bool
}

// Fit trains a network with Adam from seeded weights. It watches a tenth of the
// stay dates, without learning from them, and keeps the weights that did best there.
func (c Config) Fit(examples models.Examples) (models.Model, error) {
	n := &Network{Scaler: models.NewScaler(examples), Target: examples.Spread()}
	var watched models.Examples
	if !c.Unregularised {
		examples, watched = setAside(examples)
	}
	n.Epochs = int(min(max(effort/math.Sqrt(float64(len(examples))), 3), 300))
	t := newTrainer(cmp.Or(c.Units, int(unitsK)), n.batches(examples), n.Epochs)
	checks := n.batches(watched)

	best, noise := math.Inf(1), 1.0
	for epoch := 1; epoch <= n.Epochs; epoch++ {
		if !c.Unregularised {
			t.setDecay(noise / float64(len(examples)))
		}
		noise = t.epoch() / float64(len(examples))
		var loss float64
		for _, b := range checks {
			loss += float64(t.loss(t.weights, b)) / float64(len(watched))
		}
		noise = max(noise, loss)
		if best = min(best, loss); loss <= best*1.05 {
			n.Weights, n.Epoch = append(n.Weights[:0], t.weights...), epoch
		}
	}
	return n, nil
}

// setAside holds back a tenth of the stay dates, or fewer when that is plenty.
func setAside(examples models.Examples) (train, watched models.Examples) {
	const plenty = 1000
	fold := examples.Folds(max(int(watchK), len(examples)/plenty))
	train, watched = examples.Split(func(e *models.Example) bool { return fold(e) == 1 })
	if len(watched) > len(train) {
		return examples, nil
	}
	return train, watched
}

func (n *Network) batches(examples models.Examples) []batch {
	var batches []batch
	size := int(batchK)
	for chunk := range slices.Chunk(examples, size) {
		b := newBatch(size)
		for i, e := range chunk {
			b.set(i, n.Scaler.Scale(&e.Inputs))
			b.target[i] = float32((e.Adjustment - n.Target.Mean) / n.Target.Deviation)
			b.weight[i] = float32(e.Weight / n.Target.MeanWeight)
		}
		batches = append(batches, b)
	}
	return batches
}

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
		t.weights[i] = float32(initK * t.random.NormFloat64())
	}
	return t
}

// setDecay sets the penalty on each weight, as a normal prior would: the noise
// per example over the prior's variance. The weights from one input share a prior
// that narrows as they shrink, so an input that the expert ignores fades out.
func (t *trainer) setDecay(noise float64) {
	noise *= float64(len(t.output))
	hidden, decay := t.weights.hidden(), t.decay.hidden()
	for input := range models.Width {
		var squares float64
		for i := input; i < len(hidden); i += fanIn {
			squares += float64(hidden[i] * hidden[i])
		}
		size := math.Sqrt(squares/float64(t.weights.units())) + floorK*0.1
		for i := input; i < len(hidden); i += fanIn {
			decay[i] = float32(noise * prior / size)
		}
	}
	for i := range t.decay.output() {
		t.decay.output()[i] = float32(noise * outPrior)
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

// descend takes one step, of a size that falls in a straight line to zero.
func (t *trainer) descend() {
	const recent, lasting = 0.1, 0.01
	t.step++
	step := float64(t.step)
	size := float32(rate * (1 - step/float64(t.steps+1)) * math.Sqrt(1-math.Pow(1-lasting, step)) / (1 - math.Pow(1-recent, step)))
	w := t.weights
	gradient, decay, momentum, power := t.gradient[:len(w)], t.decay[:len(w)], t.momentum[:len(w)], t.power[:len(w)]
	for i := range w {
		g := gradient[i] + decay[i]*w[i] + 1e-12 // never subnormal, which is slow
		momentum[i] += recent * (g - momentum[i])
		power[i] += lasting * (g*g - power[i])
		w[i] -= size * momentum[i] / (float32(math.Sqrt(float64(power[i]))) + 1e-4)
	}
}

package neural

import (
	"math"
	"slices"

	"pricer/models"
)

const hiddenUnits = 16

// Config holds the settings. The zero Config is the default.
type Config struct {
	// Unregularised turns off weight decay and early stopping, to show what they prevent.
	Unregularised bool
}

// Fit trains a network from seeded weights. Weight decay follows the noise in the
// examples and comes in gradually, so that a faint pattern is found before it can
// be penalised away. Early stopping watches stay dates that are not learned from.
func (c Config) Fit(examples models.Examples) (models.Model, error) {
	n := &Network{Scaler: models.NewScaler(examples), Target: examples.Spread()}
	var watched models.Examples
	if !c.Unregularised {
		examples, watched = setAside(examples)
	}
	count := float64(len(examples))
	epochs, size := schedule(len(examples))
	t := newTrainer(hiddenUnits, n.batches(examples, size), epochs)
	w := watch{batches: n.batches(watched, size), count: float64(len(watched)), best: math.Inf(1)}

	for n.Epochs < epochs && n.Epochs-n.Epoch <= epochs/2 {
		noise := t.epoch() / count
		n.Epochs++
		loss, holding := w.check(t)
		if holding {
			n.Weights, n.Epoch = append(n.Weights[:0], t.weights...), n.Epochs
		}
		if !c.Unregularised {
			t.setDecay(max(noise, loss) / count * min(1, float64(n.Epochs+1)/(0.9*float64(epochs))))
		}
	}
	return n, nil
}

// schedule returns the number of epochs and the size of a batch. The work grows
// with the square root of the examples, since each one then adds less.
func schedule(examples int) (epochs, size int) {
	epochs = int(min(max(2400/math.Sqrt(float64(examples)), 2), 300))
	if examples > 10_000 {
		return epochs, 128
	}
	return epochs, 64
}

// setAside holds back a tenth of the stay dates, or fewer when that is plenty.
func setAside(examples models.Examples) (train, watched models.Examples) {
	const plenty = 1000
	fold := examples.Folds(max(10, len(examples)/plenty))
	train, watched = examples.Split(func(e *models.Example) bool { return fold(e) == 1 })
	if len(watched) > len(train) {
		return examples, nil
	}
	return train, watched
}

func (n *Network) batches(examples models.Examples, size int) []batch {
	var batches []batch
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

// watch follows the error on the examples that were set aside.
type watch struct {
	batches     []batch
	count, best float64
}

// check returns the mean loss, and whether it is within two standard errors of the
// best so far. Stopping at the very best would fit the luck of a few examples.
func (w *watch) check(t *trainer) (loss float64, holding bool) {
	if w.count == 0 {
		return 0, true
	}
	for _, b := range w.batches {
		loss += float64(t.loss(t.weights, b)) / w.count
	}
	w.best = min(w.best, loss)
	return loss, loss <= w.best*(1+2*math.Sqrt(2/w.count))
}

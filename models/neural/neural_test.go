package neural

import (
	"math"
	"testing"

	"pricer/features"
	"pricer/models"
	"pricer/models/modeltest"
)

// exactLoss is the network's loss written out plainly, in float64.
func exactLoss(w []float64, units int, b batch) (loss float64) {
	size := len(b.target)
	for column := range size {
		y := w[len(w)-1]
		for unit := range units {
			var z float64
			for i := range fanIn {
				z += w[unit*fanIn+i] * float64(b.inputs[i*size+column])
			}
			y += w[units*fanIn+unit] * (1/(1+math.Exp(-z)) - 0.5)
		}
		loss += float64(b.weight[column]) * math.Pow(y-float64(b.target[column]), 2)
	}
	return loss
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	const units, step, tolerance = 5, 1e-5, 2e-3
	pairs := modeltest.Pairs(modeltest.Wavy, 25, 0.01, 1)
	pairs[0].Source, pairs[1].Source = models.Table, models.Table
	examples, _ := models.Prepare(pairs)
	n := &Network{Scaler: models.NewScaler(examples), Target: examples.Spread()}
	tr := newTrainer(units, n.batches(examples, 32), 1)
	b := tr.batches[0]
	loss := tr.backward(tr.weights, b, tr.gradient)

	var w []float64
	for _, x := range tr.weights {
		w = append(w, float64(x))
	}
	if want := exactLoss(w, units, b); math.Abs(float64(loss)-want) > tolerance {
		t.Errorf("loss is %v, want %v", loss, want)
	}
	for i, at := range w {
		w[i] = at + step
		above := exactLoss(w, units, b)
		w[i] = at - step
		below := exactLoss(w, units, b)
		w[i] = at
		if want := (above - below) / (4 * step); math.Abs(float64(tr.gradient[i])-want) > tolerance {
			t.Errorf("half the slope in weight %d is %v, want %v", i, tr.gradient[i], want)
		}
	}
}

func TestActivateIsLogistic(t *testing.T) {
	for z := -40.0; z < 40; z += 0.013 {
		got := []float32{float32(z)}
		if activate(got); math.Abs(float64(got[0])+0.5-1/(1+math.Exp(-z))) > 2e-5 {
			t.Fatalf("σ(%v) - ½ is %v", z, got[0])
		}
	}
}

func TestRegularisingKeepsNoiseOut(t *testing.T) {
	const noise = 0.03
	flat := func(*features.State) float64 { return 0.05 }
	examples, _ := models.Prepare(modeltest.Pairs(flat, 300, noise, 1))
	truth := modeltest.Pairs(flat, 1000, 0, 2)
	tamed, _ := Config{}.Fit(examples)
	wild, _ := Config{Unregularised: true}.Fit(examples)
	if tamed, wild := modeltest.RMSE(tamed, truth), modeltest.RMSE(wild, truth); tamed > noise/4 || wild < noise/2 {
		t.Errorf("off by %.4f when regularised and %.4f when not, with noise of %v", tamed, wild, noise)
	}
}

func TestStopsEarlyWhenWatchedNightsGetWorse(t *testing.T) {
	// Three dozen pairs of pure noise can only be memorised.
	stopped := 0
	for seed := range uint64(10) {
		examples, _ := models.Prepare(modeltest.Pairs(func(*features.State) float64 { return 0 }, 36, 0.03, seed))
		planned, _ := schedule(len(examples))
		if model, _ := (Config{}).Fit(examples); model.(*Network).Epochs < planned {
			stopped++
		}
	}
	if stopped < 2 {
		t.Errorf("%d fits of 10 stopped early", stopped)
	}
}

func TestWatchRefusesWeightsThatAreClearlyWorse(t *testing.T) {
	b := newBatch(200) // targets of 0, so the loss is the output bias squared
	for i := range b.weight {
		b.weight[i] = 1
	}
	tr, w := newTrainer(1, []batch{b}, 1), watch{batches: []batch{b}, count: 200, best: math.Inf(1)}
	clear(tr.weights)
	for _, c := range []struct {
		bias    float32
		holding bool
	}{{2, true}, {1, true}, {1.09, true}, {1.1, false}} { // two standard errors are 20%
		*tr.weights.bias() = c.bias
		if _, holding := w.check(tr); holding != c.holding {
			t.Errorf("at a loss of %v holding is %v", c.bias*c.bias, holding)
		}
	}
}

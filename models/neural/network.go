// Package neural fits a feed-forward network with one hidden layer of logistic
// units: y = b + Σⱼ vⱼ (σ(wⱼ·x + cⱼ) - ½), on scaled inputs and a scaled target.
package neural

import (
	"fmt"
	"slices"

	"pricer/models"
)

// Network is a fitted network.
type Network struct {
	Scaler  models.Scaler `json:"scaler"`
	Target  models.Spread `json:"target"`
	Weights weights       `json:"weights"`
	// Epoch is the pass over the examples whose weights were kept, out of Epochs.
	Epoch  int `json:"epoch"`
	Epochs int `json:"epochs"`
}

// Predict returns adjustments within the range of those that it learned from.
func (n *Network) Predict(inputs []models.Vector) []float64 {
	const size = 128
	adjustments := make([]float64, 0, len(inputs))
	p, b := newPass(n.Weights.units(), size), newBatch(size)
	for chunk := range slices.Chunk(inputs, size) {
		for i := range chunk {
			b.set(i, n.Scaler.Scale(&chunk[i]))
		}
		for _, y := range p.forward(n.Weights, b)[:len(chunk)] {
			adjustments = append(adjustments, min(max(n.Target.Mean+n.Target.Deviation*float64(y), n.Target.Low), n.Target.High))
		}
	}
	return adjustments
}

// Parameters counts the weights, leaving out those of inputs that never varied.
func (n *Network) Parameters() float64 {
	count := len(n.Weights)
	for _, gain := range n.Scaler.Gain {
		if gain == 0 {
			count -= n.Weights.units()
		}
	}
	return float64(count)
}

// Settings gives the size of the network and where training stopped.
func (n *Network) Settings() string {
	return fmt.Sprintf("%d logistic units, weights from epoch %d of %d", n.Weights.units(), n.Epoch, n.Epochs)
}

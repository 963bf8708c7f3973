// Package tree fits a regression tree (Breiman, Friedman, Olshen and Stone, 1984).
//
// The tree cuts the states into boxes, one input at a time, and answers with the
// weighted mean adjustment of the pairs in a box. It minimises
//
//	Σ w (y - ŷ)² / Σ w + α · boxes
//
// by growing greedily and pruning back, with α chosen on stay dates that the
// growing did not see. Each box reads as a rule in words.
package tree

import (
	"fmt"

	"pricer/models"
)

// Tree is a fitted regression tree.
type Tree struct {
	// Nodes are in depth-first order, so a node's left child is the next one.
	Nodes []node `json:"nodes"`
	// Unknown marks the factors that some pair did not know.
	Unknown [models.Margins]bool `json:"unknown"`
}

// node is a box of states. Unless it is a leaf, those whose Input is at most Cut go left.
type node struct {
	Input int     `json:"input,omitempty"`
	Cut   float32 `json:"cut,omitempty"`
	Right int     `json:"right,omitempty"` // 0 for a leaf

	Mean      float64 `json:"mean"`
	Weight    float64 `json:"weight"`
	Pairs     int     `json:"pairs"`
	Decisions int     `json:"decisions,omitempty"`

	// gain is the fall in the mean squared error that the cut brings.
	gain float64
}

// next returns the child of the node at i that holds v.
func (t *Tree) next(i int, v *models.Vector) int {
	if n := &t.Nodes[i]; v[n.Input] > n.Cut {
		return n.Right
	}
	return i + 1
}

// Predict returns the mean adjustment of each input's box.
func (t *Tree) Predict(inputs []models.Vector) []float64 {
	adjustments := make([]float64, len(inputs))
	for i := range inputs {
		at := 0
		for t.Nodes[at].Right != 0 {
			at = t.next(at, &inputs[i])
		}
		adjustments[i] = t.Nodes[at].Mean
	}
	return adjustments
}

func (t *Tree) leaves() int { return (len(t.Nodes) + 1) / 2 }

// Parameters counts a cut for each fork and a mean for each leaf.
func (t *Tree) Parameters() float64 { return float64(len(t.Nodes)) }

// Settings gives the size that pruning left.
func (t *Tree) Settings() string {
	if t.leaves() == 1 {
		return "pruned to one rule"
	}
	return fmt.Sprintf("pruned to %d rules", t.leaves())
}

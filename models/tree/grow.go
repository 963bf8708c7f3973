package tree

import (
	"math"
	"slices"

	"pricer/models"
)

const (
	// A rule rests on at least leastPairs pairs, and has at most maxDepth conditions.
	leastPairs, maxDepth = 5, 12
	// An input is cut only between its bins, which are quantiles of binSample pairs.
	bins, binSample = 64, 512
)

// row is an example with each input replaced by its bin.
type row struct {
	*models.Example
	bins [models.Width]uint8
}

// cuts holds, for each input, the upper end of every bin but the last.
type cuts [models.Width][]float32

// newCuts puts each cut halfway between two values that were seen.
func newCuts(examples models.Examples) *cuts {
	var c cuts
	sample := examples.Sample(binSample)
	values := make([]float32, len(sample))
	for input := range c {
		for i, e := range sample {
			values[i] = e.Inputs[input]
		}
		slices.Sort(values)
		distinct := slices.Compact(values)
		step := (len(distinct) + bins - 1) / bins
		for i := step; i < len(distinct); i += step {
			c[input] = append(c[input], (distinct[i-1]+distinct[i])/2)
		}
	}
	return &c
}

func (c *cuts) rows(examples models.Examples) []row {
	rows := make([]row, len(examples))
	var ends [models.Width][bins]float32
	for input := range ends {
		for b := copy(ends[input][:], c[input]); b < bins; b++ {
			ends[input][b] = math.MaxFloat32
		}
	}
	for i, e := range examples {
		rows[i].Example = e
		for input, x := range &e.Inputs {
			// A binary search by the sign of end - x, which leaves no branch to mispredict.
			var b uint32
			for step := uint32(bins / 2); step > 0; step /= 2 {
				b += step * (math.Float32bits(ends[input][(b+step-1)%bins]-x) >> 31)
			}
			rows[i].bins[input] = uint8(b)
		}
	}
	return rows
}

// total sums some pairs: Σ w, Σ w² and Σ wy.
type total struct{ weight, weightSquares, sum float64 }

func totalOf(e *models.Example) total {
	return total{e.Weight, e.Weight * e.Weight, e.Weight * e.Adjustment}
}

func (t *total) add(u total) {
	t.weight, t.weightSquares, t.sum = t.weight+u.weight, t.weightSquares+u.weightSquares, t.sum+u.sum
}

// enough reports whether the effective number of pairs, (Σ w)² / Σ w², can carry a
// rule. A plain count would let one decision among a few table pairs make its own.
func (t total) enough() bool { return t.weight > 0 && t.weight*t.weight >= leastPairs*t.weightSquares }

// explained is what answering with the pairs' mean takes off Σ wy².
func (t total) explained() float64 { return t.sum * t.sum / t.weight }

// grower holds a tree while it grows.
type grower struct {
	cuts  *cuts
	cost  float64
	nodes []node
}

// grow cuts the rows until they are too few, or so alike that no rule could gain
// its cost. It reorders them.
func grow(c *cuts, rows []row, cost float64) *Tree {
	g := grower{cuts: c, cost: cost}
	g.box(rows, 0)
	return &Tree{Nodes: g.nodes}
}

func (g *grower) box(rows []row, depth int) {
	var all total
	var squares float64
	at, decisions := len(g.nodes), 0
	for _, r := range rows {
		all.add(totalOf(r.Example))
		squares += r.Weight * r.Adjustment * r.Adjustment
		if r.Source == models.Manager {
			decisions++
		}
	}
	g.nodes = append(g.nodes, node{Mean: all.sum / all.weight, Weight: all.weight, Pairs: len(rows), Decisions: decisions})
	whole := g.nodes[0].Weight
	if depth == maxDepth || len(rows) < 2*leastPairs || squares-all.explained() < g.cost*whole {
		return
	}
	input, bin, gain := g.bestCut(rows, all)
	if gain <= 0 {
		return
	}
	left := 0
	for i, r := range rows {
		if int(r.bins[input]) <= bin {
			rows[left], rows[i] = r, rows[left]
			left++
		}
	}
	g.box(rows[:left], depth+1)
	n := &g.nodes[at]
	n.Input, n.Cut, n.Right, n.gain = input, g.cuts[input][bin], len(g.nodes), gain/whole
	g.box(rows[left:], depth+1)
}

// bestCut returns the last bin of the left side of the cut that lowers Σ w(y - ŷ)²
// most, and by how much. Among equals the first input wins, so a factor's sign is
// preferred to its margin.
func (g *grower) bestCut(rows []row, all total) (input, bin int, gain float64) {
	const dust = 1e-12
	var histograms [models.Width][bins]total
	for i := range rows {
		r := &rows[i]
		one := totalOf(r.Example)
		for in, b := range &r.bins {
			histograms[in][b%bins].add(one)
		}
	}
	uncut := all.explained()
	for in, ends := range g.cuts {
		var left total
		for b, t := range histograms[in][:len(ends)] {
			if t.weight == 0 {
				continue
			}
			left.add(t)
			right := total{all.weight - left.weight, all.weightSquares - left.weightSquares, all.sum - left.sum}
			if !left.enough() || !right.enough() {
				continue
			}
			if fall := left.explained() + right.explained() - uncut; fall > gain+dust {
				input, bin, gain = in, b, fall
			}
		}
	}
	return input, bin, gain
}

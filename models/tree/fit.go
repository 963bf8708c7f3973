package tree

import (
	"math"
	"slices"

	"pricer/models"
)

const (
	// leastCost is the lowest α: a rule must take a hundredth of a point, squared, off the error.
	leastCost = 1e-8
	// costs is the number of values of α that are tried, each twice the last.
	costs = 22
	// The stay dates are dealt into folds, which are tried until enoughTested pairs have judged α.
	folds, enoughTested = 5, 400
	// Fewer rules are worth this share more of squared error. It also keeps luck in the folds from adding rules.
	simplicity = 0.02
)

// Config holds no settings: the tree's size is chosen from the examples.
type Config struct{}

// Fit grows a tree on all the examples, and prunes it with the highest cost for a
// rule that does nearly as well as any on held-out stay dates.
func (Config) Fit(examples models.Examples) (models.Model, error) {
	c := newCuts(examples)
	rows := c.rows(examples)
	cost := chooseCost(c, rows, examples.Folds(folds))
	t := grow(c, rows, cost).pruned(cost)
	for _, e := range examples {
		for factor, sign := range e.Inputs.Factors() {
			t.Unknown[factor] = t.Unknown[factor] || sign == 0
		}
	}
	return t, nil
}

func nthCost(i int) float64 { return math.Ldexp(leastCost, i) }

func chooseCost(c *cuts, rows []row, fold func(*models.Example) int) float64 {
	var losses [costs]float64
	for k, tested := 0, 0; k < folds && tested < enoughTested; k++ {
		train, test := make([]row, 0, len(rows)), models.Examples{}
		for _, r := range rows {
			if fold(r.Example) == k {
				test = append(test, r.Example)
			} else {
				train = append(train, r)
			}
		}
		if len(train) == 0 {
			break
		}
		t := grow(c, train, leastCost)
		errors := t.errors(test)
		for i := range losses {
			losses[i] += t.loss(t.forks(nthCost(i)), errors, 0)
		}
		tested += len(test)
	}
	best, good := costs-1, slices.Min(losses[:])*(1+simplicity)
	for best > 0 && losses[best] > good {
		best--
	}
	return nthCost(best)
}

// errors returns, for each node, Σ w(y - mean)² over the examples that pass through it.
func (t *Tree) errors(examples models.Examples) []float64 {
	squares := make([]float64, len(t.Nodes))
	for _, e := range examples {
		for at := 0; ; at = t.next(at, &e.Inputs) {
			miss := e.Adjustment - t.Nodes[at].Mean
			if squares[at] += e.Weight * miss * miss; t.Nodes[at].Right == 0 {
				break
			}
		}
	}
	return squares
}

// loss sums the errors of the leaves below a node, when only the given forks are kept.
func (t *Tree) loss(forks []bool, errors []float64, at int) float64 {
	if !forks[at] {
		return errors[at]
	}
	return t.loss(forks, errors, at+1) + t.loss(forks, errors, t.Nodes[at].Right)
}

// forks marks the nodes whose cut, with the best of those below it, gains more than its rules cost.
func (t *Tree) forks(cost float64) []bool {
	forks, profits := make([]bool, len(t.Nodes)), make([]float64, len(t.Nodes))
	for at, n := range slices.Backward(t.Nodes) {
		if n.Right != 0 {
			profits[at] = max(0, n.gain-cost+profits[at+1]+profits[n.Right])
			forks[at] = profits[at] > 0
		}
	}
	return forks
}

// pruned returns the subtree that is best when each rule has that cost.
func (t *Tree) pruned(cost float64) *Tree {
	forks, kept := t.forks(cost), &Tree{}
	var keep func(at int)
	keep = func(at int) {
		n, i := t.Nodes[at], len(kept.Nodes)
		kept.Nodes = append(kept.Nodes, node{Mean: n.Mean, Weight: n.Weight, Pairs: n.Pairs, Decisions: n.Decisions})
		if forks[at] {
			keep(at + 1)
			kept.Nodes[i].Input, kept.Nodes[i].Cut, kept.Nodes[i].Right = n.Input, n.Cut, len(kept.Nodes)
			keep(n.Right)
		}
	}
	keep(0)
	return kept
}

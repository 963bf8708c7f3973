package refine

import (
	"math"

	"pricer/features"
	"pricer/models/recursive"
	"pricer/zakrules"
)

// The prior's standard deviations, as adjustments, and its correlations.
const (
	// levelDoubt is how far the whole table may be off, as when the BAR is too high.
	levelDoubt = 0.2
	// factorDoubt is the same for one bucket, and for the effect of one factor.
	factorDoubt = 0.03
	// cellDoubt is the same for a cell and its neighbours.
	cellDoubt = 0.02
	// patternDoubt is how far the table's own pattern may be too bold or too timid,
	// as a share of itself.
	patternDoubt = 1.0
	// Correlation falls by exp(-bucketDecay) with each bucket between two cells,
	// and by (1 - factorDecay)/(1 + factorDecay) with each factor in which they differ.
	bucketDecay, factorDecay = 0.15, 0.25
	// overlap is the number of buckets over which the same nights repeat their news.
	overlap = 3.0
)

// belief is a joint normal belief about the best adjustment in every cell.
type belief struct {
	*recursive.Correlated
	index map[cell]int
}

func (b belief) about(c cell) (mean, variance float64) {
	i := b.index[c]
	return b.Mean[i], max(0, b.Covariance[i][i])
}

// believe starts from the table and takes in each cell's observations. A cell with
// an unknown factor is a point of its own: the mean of the cells that it covers.
func believe(table *zakrules.Table, seen *observations) belief {
	start := table.Unlearn(zakrules.Default()) // learned cells came from these same nights, which must not count twice
	b := belief{&recursive.Correlated{}, make(map[cell]int)}
	var cells []cell
	add := func(c cell) {
		if _, known := b.index[c]; !known {
			b.index[c], cells = len(cells), append(cells, c)
			b.Mean = append(b.Mean, start.Convention.Adjustment(start.Delta(c.factors, c.bucket)))
		}
	}
	for row := range zakrules.Rows {
		for bucket := range features.Bucket(features.Buckets) {
			add(cellOf(zakrules.RowFactors(row), bucket))
		}
	}
	for _, t := range seen.tallies {
		add(t.cell)
	}
	for i, c := range cells {
		row := make([]float64, len(cells))
		for j, other := range cells {
			row[j] = covariance(c, other) + patternDoubt*patternDoubt*b.Mean[i]*b.Mean[j]
		}
		b.Covariance = append(b.Covariance, row)
	}
	noise := overlap * seen.scatter()
	for _, t := range seen.tallies {
		b.Observe(b.index[t.cell], t.sum/t.weight, noise/t.weeks())
	}
	return b
}

// covariance is linear in each factor, so an unknown one, 0, gives the mean over
// both of its values.
func covariance(a, b cell) float64 {
	agree, alike := 1.0, 1.0
	for i := range features.Elastic {
		same := float64(a.factors[i] * b.factors[i])
		agree += same
		alike *= (1 + factorDecay*same) / (1 + factorDecay)
	}
	near := math.Exp(-bucketDecay * math.Abs(float64(a.bucket-b.bucket)))
	return levelDoubt*levelDoubt + near*(factorDoubt*factorDoubt*agree+cellDoubt*cellDoubt*alike)
}

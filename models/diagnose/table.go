package diagnose

import (
	"cmp"
	"fmt"

	"pricer/features"
	"pricer/models"
	"pricer/zakrules"
)

const (
	cells = zakrules.Rows * features.Buckets
	// enoughDecisions is the fewest of the manager's decisions that can judge the table.
	enoughDecisions = 30
)

// Table reports on one hotel's rule table: how many past states each cell covers, and how
// far it is from the manager's decisions. The table is not fitted to the pairs,
// so its training error and its error on unseen nights are the same.
func Table(policy string, pairs []models.Pair) *Report {
	examples, outliers := models.Prepare(pairs)
	r := newReport(policy, pairs, examples, outliers)
	r.Settings, r.Coverage = "a lookup table of 64 states by 9 days-out buckets", coverage(pairs)
	r.setParameters(cells)
	if len(examples) > 0 {
		if t := examples[0].Rules; t != nil && t.Version != 0 {
			r.Settings += fmt.Sprint(", version ", t.Version)
		}
		mean := examples.Spread().Mean
		misses := scoreOf(examples, func(i int) float64 { return lookup{examples[i].Rules}.at(&examples[i].Inputs) })
		r.setErrors(misses, misses, scoreOf(examples, func(int) float64 { return mean }))
		if all, err := surfaces(lookup{examples[0].Rules}, examples); err == nil {
			r.setSurfaces(all)
		}
	}
	r.judgeTable()
	return r
}

func coverage(pairs []models.Pair) *Coverage {
	c := &Coverage{States: make([][features.Buckets]int, zakrules.Rows), Empty: cells}
	for i := range pairs {
		bucket := features.BucketOf(pairs[i].DaysOut)
		for _, row := range zakrules.MatchingRows(pairs[i].Factors()) {
			if c.States[row][bucket]++; c.States[row][bucket] == 1 {
				c.Empty--
			}
		}
	}
	return c
}

func (r *Report) judgeTable() {
	covered := fmt.Sprintf(" Past states fall in %d of its %d cells.", cells-r.Coverage.Empty, cells)
	manager := r.Source(models.Manager)
	if manager.PairsUsed < enoughDecisions {
		r.Verdict = TooLittleData
		r.Summary = fmt.Sprintf("The table needs no training, but comparing it with the manager takes at least %d logged decisions, and it has %d.",
			enoughDecisions, manager.PairsUsed) + covered
		return
	}
	r.Verdict, r.Summary = Sound, "The table follows the manager"
	if *manager.CVRMSE > max(underfitShare**manager.BaselineRMSE, negligible) {
		r.Verdict, r.Summary = Underfit, "The table does not describe how the manager prices"
	}
	r.Summary += fmt.Sprintf(": it is off by %s on %d decisions, and one flat adjustment would be off by %s.",
		points(*manager.CVRMSE), manager.PairsUsed, points(*manager.BaselineRMSE)) + covered
}

var builtIn = zakrules.Default()

// lookup reads a table, or the built-in one, by a learner's inputs.
type lookup struct{ table *zakrules.Table }

func (l lookup) at(v *models.Vector) float64 {
	t := cmp.Or(l.table, builtIn)
	return t.Convention.Adjustment(t.Delta(v.Factors(), features.Bucket(v[models.Bucket])))
}

func (l lookup) Predict(inputs []models.Vector) []float64 {
	adjustments := make([]float64, len(inputs))
	for i := range inputs {
		adjustments[i] = l.at(&inputs[i])
	}
	return adjustments
}

package pricing

import (
	"errors"

	"pricer/features"
	"pricer/models/refine"
	"pricer/zakrules"
)

// Refine proposes changes to the table from what the hotel knew on the morning:
// its past nights, and how its guests took to Pricer's rates.
func Refine(m *features.Morning, table *zakrules.Table) (*refine.Proposal, error) {
	d := TrainDemand(m)
	if d.Model == nil {
		return nil, errors.New(d.failure())
	}
	return refine.Propose(m, table, d.Model, d.Model.Belief(m.Property.Elasticity, 1))
}

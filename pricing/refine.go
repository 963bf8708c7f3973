package pricing

import (
	"errors"
	"strings"

	"pricer/features"
	"pricer/models/refine"
	"pricer/zakrules"
)

// Refine proposes changes to the table from what the hotel knew on the morning:
// its past nights, and how its guests took to Pricer's rates.
func Refine(m *features.Morning, table *zakrules.Table) (*refine.Proposal, error) {
	d := TrainResponse(m)
	if d.Pace == nil {
		return nil, errors.New(strings.Join(d.Failed, "; "))
	}
	g := Optimizer{}.believe(d, m.Property.Elasticity)
	return refine.Propose(m, table, d.Pace, refine.Guests{Belief: g.Belief, Prior: g.prior, Anchor: g.unconfirmed * g.unconfirmed})
}

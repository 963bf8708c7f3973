package simulate

import (
	"cmp"

	"pricer/features"
	"pricer/internal/market"
	"pricer/models/response"
	"pricer/pricing"
	"pricer/zakrules"
)

// Like returns the options for a market calibrated to a property, with its
// guardrails and rule table. Guests are as elastic as its price tests say, or
// with no tests as its own setting does, or else as usual.
func Like(m *features.Morning, table *zakrules.Table) (Options, error) {
	elasticity := cmp.Or(m.Property.Elasticity, response.Usual)
	if d := pricing.TrainResponse(m); d.Evidence != nil && d.Evidence.Bookings > 0 {
		elasticity = d.Response.Elasticity
	}
	calibrated, err := market.Calibrate(m, elasticity)
	return Options{Markets: []market.Market{calibrated}, Table: table}, err
}

// Quick fills in what o leaves open so that one market takes seconds. Its
// intervals are wide.
func (o Options) Quick() Options {
	if o.Policies == nil {
		o.Policies = []string{pricing.Zak{}.Name(), pricing.Optimizer{}.Name()}
	}
	o.Seeds, o.Days = cmp.Or(o.Seeds, 3), cmp.Or(o.Days, 28)
	return o
}

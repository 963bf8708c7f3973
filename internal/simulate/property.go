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
// guardrails and rule table. Guests are as elastic as Pricer believes, or,
// until they have paid its rates, as the property's own setting says.
func Like(m *features.Morning, table *zakrules.Table) (Options, error) {
	elasticity := cmp.Or(m.Property.Elasticity, response.Usual)
	if d := pricing.TrainDemand(m); d.Response != nil && (m.Property.Elasticity == 0 || d.Model.Evidence.Bookings > 0) {
		elasticity = d.Response.Elasticity
	}
	calibrated, err := market.Calibrate(m, elasticity)
	return Options{Markets: []market.Market{calibrated}, Table: table}, err
}

// Quick makes one market take seconds: it scales the hotel and its demand down to
// 50 rooms, retrains every four weeks, and fills in what o leaves open with two
// policies and 28 nights. Its intervals are wide.
func (o Options) Quick() Options {
	const rooms = 50
	o.Markets = o.markets()
	for i := range o.Markets {
		o.Markets[i].Rooms = min(rooms, o.Markets[i].Rooms)
	}
	if o.Policies == nil {
		o.Policies = []string{pricing.Zak{}.Name(), pricing.Optimizer{}.Name()}
	}
	o.Days, o.retrainDays = cmp.Or(o.Days, 28), 28
	return o
}

package simulate

import (
	"context"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/market"
	"pricer/models/refine"
	"pricer/models/response"
	"pricer/pricing"
	"pricer/zakrules"
)

// refinedTable returns the table that a hotel would adopt after a year of
// Pricer's default policy and its price tests. That year is in another world
// than the seed's, with other guests and surges.
func refinedTable(ctx context.Context, m market.Market, seed uint64) (*zakrules.Table, error) {
	const elsewhere = 1 << 32
	h, err := newStage(m, seed+elsewhere, hotel.Year-m.Reach/3).trade(ctx, Enter("", pricing.Optimizer{}))
	if err != nil {
		return nil, err
	}
	morning := features.NewMorning(m.Property, h.History, h.Today)
	d := pricing.TrainResponse(morning)
	proposal, err := refine.Propose(morning, zakrules.Default(), d.Pace, d.Evidence.Believe(response.Usual))
	if err != nil {
		return nil, err
	}
	return proposal.Apply(zakrules.Default())
}

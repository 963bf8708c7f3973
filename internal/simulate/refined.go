package simulate

import (
	"context"

	"pricer/features"
	"pricer/hotel"
	"pricer/pricing"
	"pricer/zakrules"
)

// refinedTable returns the table that a hotel would adopt after a year of
// Pricer's default policy and its price tests. That year is in another world
// than the seed's, with other guests and surges.
func refinedTable(ctx context.Context, s *stage) (*zakrules.Table, error) {
	const elsewhere = 1 << 32
	m, year := s.world.Market, s.Options
	year.Days = hotel.Year - m.Reach/3
	h, err := newStage(m, year, s.seed+elsewhere).trade(ctx, Enter("", pricing.Optimizer{}))
	if err != nil {
		return nil, err
	}
	proposal, err := pricing.Refine(features.NewMorning(m.Property, h.History, h.Today), s.Table)
	if err != nil {
		return nil, err
	}
	return proposal.Apply(s.Table)
}

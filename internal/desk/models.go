package desk

import (
	"context"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/serving"
	"pricer/models/diagnose"
	"pricer/pricing"
)

// Models returns the models that priced a snapshot. Before the first run they are untrained.
func (d *Desk) Models(ctx context.Context, s *serving.Snapshot) (m *pricing.Models, err error) {
	m = &pricing.Models{Demand: &pricing.Demand{}, Expert: &pricing.Expert{}}
	if s.Calendar == nil {
		return m, nil
	}
	if m.Demand, err = db.Model[pricing.Demand](ctx, d.Store, s.Run.DemandID); err != nil {
		return nil, err
	}
	m.Expert, err = d.Expert(ctx, s)
	return m, err
}

// Expert returns the imitators that priced a snapshot, with the report on the
// property's own table. It is the one source of every figure on them. Before the
// first run it is untrained.
func (d *Desk) Expert(ctx context.Context, s *serving.Snapshot) (*pricing.Expert, error) {
	if s.Calendar == nil {
		return &pricing.Expert{}, nil
	}
	expert, err := db.Model[pricing.Expert](ctx, d.Store, s.Run.ExpertID)
	if err != nil {
		return nil, err
	}
	return expert.For(s.Property.ID)
}

// Diagnostics returns the whole overfitting report of one policy.
func (d *Desk) Diagnostics(ctx context.Context, s *serving.Snapshot, policy string) (*diagnose.Report, error) {
	expert, err := d.Expert(ctx, s)
	if err != nil {
		return nil, err
	}
	for _, report := range expert.Reports() {
		if report.Policy == policy {
			return report, nil
		}
	}
	return nil, hotel.NotFoundf("there are no diagnostics for %q; GET /models lists the policies that imitate an expert", policy)
}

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
	m.Expert, err = db.Model[pricing.Expert](ctx, d.Store, s.Run.ExpertID)
	return m, err
}

// Diagnostics returns the whole overfitting report of one policy.
func (d *Desk) Diagnostics(ctx context.Context, s *serving.Snapshot, policy string) (*diagnose.Report, error) {
	m, err := d.Models(ctx, s)
	if err != nil {
		return nil, err
	}
	for _, report := range m.Expert.Reports() {
		if report.Policy == policy {
			return report, nil
		}
	}
	return nil, hotel.NotFoundf("there are no diagnostics for %q; GET /models lists the policies that imitate an expert", policy)
}

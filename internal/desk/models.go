package desk

import (
	"context"

	"pricer/db"
	"pricer/pricing"
)

// Models returns the models that priced a snapshot. Before the first run they are untrained.
func (d *Desk) Models(ctx context.Context, s *Snapshot) (m *pricing.Models, err error) {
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

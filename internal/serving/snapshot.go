package serving

import (
	"context"
	"errors"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/schedule"
	"pricer/pricing"
)

// Snapshot is what is served for a property at one moment. It never changes.
type Snapshot struct {
	Property hotel.Property
	// Calendar is nil, and Run zero, before the property's first run.
	Calendar *pricing.Calendar
	Run      db.Run
	// Served and Overrides are nil for a calendar other than the one on sale.
	Served    *db.Publication
	Overrides []hotel.Override
	// Alert says why the latest attempt made no calendar, or is empty.
	Alert   string
	StaleAt time.Time
}

// Stale reports whether a newer calendar should have been made by now.
func (s *Snapshot) Stale(now time.Time) bool { return !now.Before(s.StaleAt) }

// Load reads a snapshot. It takes the calendar from old if it is still that run's.
func Load(ctx context.Context, tx *db.Tx, old *Snapshot) (*Snapshot, error) {
	s := &Snapshot{Property: tx.Property}
	latest, err := tx.Runs(ctx, 1)
	if err != nil {
		return nil, err
	}
	if s.Overrides, err = tx.Overrides(ctx); err != nil {
		return nil, err
	}
	if s.Served, err = tx.Served(ctx); err == nil {
		s.Run, err = tx.Run(ctx, s.Served.Run)
	}
	if len(latest) > 0 && latest[0].AsOf >= s.Run.AsOf {
		s.Alert = latest[0].Message
	}
	switch {
	case errors.Is(err, hotel.ErrNotFound):
		return s, nil
	case err != nil:
		return nil, err
	}
	s.StaleAt = schedule.StaleAt(&s.Property, s.Run)
	if s.Calendar = old.Calendar; old.Run.ID != s.Run.ID || !old.Run.StartedAt.Equal(s.Run.StartedAt) {
		s.Calendar, err = tx.Calendar(ctx, s.Run.ID)
	}
	return s, err
}

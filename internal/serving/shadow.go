package serving

import (
	"cmp"
	"context"

	"pricer/db"
	"pricer/hotel"
)

// Latest returns s or, in shadow mode, the snapshot of the latest run there. Nothing may be sold from that.
func (s *Snapshot) Latest() *Snapshot { return cmp.Or(s.shadow, s) }

func (s *Snapshot) loadShadow(ctx context.Context, tx *db.Tx) error {
	if s.Property.Publishing != hotel.Shadow {
		return nil
	}
	run, err := tx.ShadowRun(ctx, hotel.MaxDate)
	if err == nil && (run.AsOf > s.Run.AsOf || run.AsOf == s.Run.AsOf && run.ID > s.Run.ID) {
		s.shadow, err = ofRun(ctx, tx, run)
	}
	return unlessMissing(err)
}

package desk

import (
	"context"

	"pricer/db"
	"pricer/internal/publish"
)

// Reissue follows a restore. Booking systems may hold versions later than the
// backup's, so every property's rates get a new one and are sent again.
func (d *Desk) Reissue(ctx context.Context, actor string) (properties int, err error) {
	all, err := d.Store.Properties(ctx)
	for _, p := range all {
		err := d.change(ctx, p.ID, func(tx *db.Tx) error {
			if err := tx.Reissue(ctx); err != nil {
				return err
			}
			if err := tx.Audit(ctx, actor, "restored a backup", ""); err != nil {
				return err
			}
			return publish.QueueServed(ctx, tx, d.Now())
		})
		if err != nil {
			return 0, err
		}
	}
	return len(all), err
}

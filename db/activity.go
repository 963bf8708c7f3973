package db

import (
	"context"
	"time"

	"pricer/hotel"
)

// Activity is the latest step of each kind in a property's daily round.
type Activity struct {
	Property string
	// ImportedAt is when reservations last came in, and RevisedAt when any
	// import last changed a record or was undone. Both are nil before the first.
	ImportedAt, RevisedAt *time.Time
	// Waiting is true when the latest calendar waits for approval.
	Waiting bool
}

// Activities returns the activity of each of those properties that exists.
func (s *Store) Activities(ctx context.Context, ids []string) ([]Activity, error) {
	return collect[Activity](s.Pool.Query(ctx, `
		SELECT p.id,
			(SELECT created_at FROM imports WHERE property = p.key AND kind = $2 AND undone_at IS NULL ORDER BY id DESC LIMIT 1),
			(SELECT greatest(created_at, undone_at) FROM imports WHERE property = p.key AND added + changed + lacking > 0 ORDER BY id DESC LIMIT 1),
			EXISTS (SELECT FROM (SELECT * FROM runs WHERE property = p.key AND status = 'pending') p WHERE NOT `+readUndoneImport+`)
		FROM properties p WHERE p.id = ANY ($1) ORDER BY p.id`, ids, hotel.ReservationRecords))
}

// PropertyIDs lists every property's id, in order.
func (s *Store) PropertyIDs(ctx context.Context) (ids []string, err error) {
	err = s.Pool.QueryRow(ctx, `SELECT array(SELECT id FROM properties ORDER BY id)`).Scan(&ids)
	return ids, err
}

// LatestBooking returns the last day on which an imported reservation was
// booked, changed or cancelled, or zero.
func (tx *Tx) LatestBooking(ctx context.Context) (day hotel.Date, err error) {
	err = tx.pg.QueryRow(ctx, `SELECT max(active_on) FROM imports WHERE property = $1 AND undone_at IS NULL`, tx.key).Scan(&day)
	return day, err
}

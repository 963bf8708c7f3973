package jobs

import (
	"context"
	"errors"

	"pricer/db"
	"pricer/features"
	"pricer/hotel"
	"pricer/pricing"
	"pricer/zakrules"
)

// inputs are what a run reads, all from one instant.
type inputs struct {
	morning  *features.Morning
	table    *zakrules.Table
	previous *pricing.Calendar // nil for a first run
	members  db.Members
	revision int64
}

func load(ctx context.Context, tx *db.Tx, asOf hotel.Date) (in *inputs, err error) {
	in = &inputs{revision: tx.Revision}
	if in.morning, err = tx.Morning(ctx, asOf); err != nil {
		return nil, err
	}
	if in.table, err = tx.Table(ctx, asOf); err != nil {
		return nil, err
	}
	if in.members, err = tx.Members(ctx); err != nil {
		return nil, err
	}
	archived, err := behindServed(ctx, tx, asOf)
	if err != nil {
		return nil, err
	}
	before, err := tx.RunBefore(ctx, asOf, archived)
	if errors.Is(err, hotel.ErrNotFound) {
		return in, nil
	}
	if err == nil {
		in.previous, err = tx.Calendar(ctx, before.ID)
	}
	return in, err
}

// behindServed reports whether the calendar being served is of a later morning than asOf.
func behindServed(ctx context.Context, tx *db.Tx, asOf hotel.Date) (bool, error) {
	served, err := tx.Served(ctx)
	if errors.Is(err, hotel.ErrNotFound) {
		return false, nil
	}
	return err == nil && served.AsOf > asOf, err
}

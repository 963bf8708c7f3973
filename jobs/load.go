package jobs

import (
	"context"
	"errors"
	"sync"

	"pricer/db"
	"pricer/features"
	"pricer/hotel"
	"pricer/pricing"
	"pricer/zakrules"
)

// knowledge is what a property brings to training.
type knowledge struct {
	morning *features.Morning
	table   *zakrules.Table
	// response fits the price response once; the expert and the forecast both start from it.
	response func() *pricing.Demand
}

func loadKnowledge(ctx context.Context, tx *db.Tx, asOf hotel.Date) (k knowledge, err error) {
	if k.morning, err = tx.Morning(ctx, asOf); err != nil {
		return k, err
	}
	k.response = sync.OnceValue(func() *pricing.Demand { return pricing.TrainResponse(k.morning) })
	k.table, err = tx.Table(ctx, asOf)
	return k, err
}

// inputs are what a run reads, all from one instant.
type inputs struct {
	knowledge
	previous *pricing.Calendar // nil for a first run
	members  db.Members
	revision int64
}

func load(ctx context.Context, tx *db.Tx, asOf hotel.Date) (in *inputs, err error) {
	in = &inputs{revision: tx.Revision}
	if in.knowledge, err = loadKnowledge(ctx, tx, asOf); err != nil {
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

package jobs

import (
	"context"
	"sync"

	"pricer/db"
	"pricer/features"
	"pricer/hotel"
	"pricer/internal/publish"
	"pricer/pricing"
	"pricer/zakrules"
)

// knowledge is what a property brings to training.
type knowledge struct {
	morning *features.Morning
	table   *zakrules.Table
	// demand fits the model of demand once, for both the expert and the prices.
	demand func() *pricing.Demand
}

func loadKnowledge(ctx context.Context, tx *db.Tx, asOf hotel.Date) (k knowledge, err error) {
	if k.morning, err = tx.Morning(ctx, asOf); err != nil {
		return k, err
	}
	k.demand = sync.OnceValue(func() *pricing.Demand { return pricing.TrainDemand(k.morning) })
	k.table, err = tx.Table(ctx, asOf)
	return k, err
}

// inputs are what a run reads, all from one instant.
type inputs struct {
	knowledge
	start    *publish.Start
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
	in.start, err = publish.StartFrom(ctx, tx, asOf)
	return in, err
}

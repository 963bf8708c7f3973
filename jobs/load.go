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
	// now holds the bookings made since the morning, and is nil if there are none.
	now   *features.Morning
	table *zakrules.Table
	// demand fits the model of demand once, for both the expert and the prices.
	demand func() *pricing.Demand
}

// loadKnowledge reads today's bookings too if asOf is today.
func loadKnowledge(ctx context.Context, tx *db.Tx, asOf hotel.Date, isToday bool) (k knowledge, err error) {
	if isToday {
		k.morning, k.now, err = tx.Mornings(ctx, asOf)
	} else {
		k.morning, err = tx.Morning(ctx, asOf)
	}
	if err != nil {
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

func load(ctx context.Context, tx *db.Tx, asOf hotel.Date, isToday bool) (in *inputs, err error) {
	in = &inputs{revision: tx.Revision}
	if in.knowledge, err = loadKnowledge(ctx, tx, asOf, isToday); err != nil {
		return nil, err
	}
	if in.members, err = tx.Members(ctx); err != nil {
		return nil, err
	}
	in.start, err = publish.StartFrom(ctx, tx, asOf)
	return in, err
}

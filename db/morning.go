package db

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"pricer/features"
	"pricer/hotel"
)

// WholeHistory returns the uploaded records together with what Pricer itself
// recorded before asOf: its price lists, and overrides as decisions.
func (tx *Tx) WholeHistory(ctx context.Context, asOf hotel.Date) (hotel.History, error) {
	h, err := tx.History(ctx, asOf)
	if err != nil {
		return h, fmt.Errorf("loading the records of %s: %w", tx.Property.ID, err)
	}
	if h.PriceLists, err = tx.priceLists(ctx, asOf); err != nil {
		return h, fmt.Errorf("loading the price history of %s: %w", tx.Property.ID, err)
	}
	overrides, err := tx.overrideDecisions(ctx)
	h.Decisions = append(h.Decisions, overrides...)
	return h, err
}

// Morning returns what the property knew on the morning of asOf.
func (tx *Tx) Morning(ctx context.Context, asOf hotel.Date) (*features.Morning, error) {
	h, err := tx.WholeHistory(ctx, asOf)
	if err != nil {
		return nil, err
	}
	return features.NewMorning(tx.Property, h, asOf), nil
}

// Mornings returns what the property knew on the morning of today, and the books as
// they are now, which are those of tomorrow's morning. If today has not changed
// them, now is nil.
func (tx *Tx) Mornings(ctx context.Context, today hotel.Date) (morning, now *features.Morning, err error) {
	h, err := tx.WholeHistory(ctx, today+1)
	if err != nil {
		return nil, nil, err
	}
	var building sync.WaitGroup
	if slices.ContainsFunc(h.Reservations, func(r hotel.Reservation) bool {
		left, leaves := r.LeavesOn()
		return r.BookedOn == today || r.ModifiedOn == today || leaves && left == today
	}) {
		building.Go(func() { now = features.NewMorning(tx.Property, h, today+1) })
	}
	morning = features.NewMorning(tx.Property, h, today)
	building.Wait()
	return morning, now, nil
}

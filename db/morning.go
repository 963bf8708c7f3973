package db

import (
	"context"
	"fmt"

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

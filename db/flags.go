package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
)

// Dismissal is a person's word that one concern about a night needs nothing done.
type Dismissal struct {
	Date    hotel.Date
	Concern string
	// Size is how far the concern went, on the morning of AsOf.
	Size float64
	AsOf hotel.Date
}

// Dismissals returns those of the nights from one on.
func (tx *Tx) Dismissals(ctx context.Context, from hotel.Date) ([]Dismissal, error) {
	return collect[Dismissal](tx.pg.Query(ctx, `SELECT date, concern, size, as_of FROM dismissed_flags WHERE property = $1 AND date >= $2`, tx.key, from))
}

// Dismiss stores the dismissals, forgets those of nights before today, and tells every server.
func (tx *Tx) Dismiss(ctx context.Context, dismissals []Dismissal, today hotel.Date) error {
	var batch pgx.Batch
	batch.Queue(`DELETE FROM dismissed_flags WHERE property = $1 AND date < $2`, tx.key, today)
	for _, d := range dismissals {
		batch.Queue(`
			INSERT INTO dismissed_flags (property, date, concern, size, as_of) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (property, date, concern) DO UPDATE SET size = $4, as_of = $5`, tx.key, d.Date, d.Concern, d.Size, d.AsOf)
	}
	if err := tx.pg.SendBatch(ctx, &batch).Close(); err != nil {
		return err
	}
	return tx.Announce(ctx)
}

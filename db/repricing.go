package db

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
)

// CheckedBooks are a property's books as they last passed the checks. Nights close by them.
type CheckedBooks struct {
	Booked hotel.Booked
	// Held says why newer books, or the prices that follow from them, were not let through.
	Held string
}

// CheckedBooks is zero before the property's first run.
func (tx *Tx) CheckedBooks(ctx context.Context) (b CheckedBooks, err error) {
	err = tx.pg.QueryRow(ctx, `SELECT booked, held FROM checked_books WHERE property = $1`, tx.key).Scan(&b.Booked, &b.Held)
	if errors.Is(err, pgx.ErrNoRows) {
		return b, nil
	}
	return b, err
}

// SetCheckedBooks stores b and tells every server.
func (tx *Tx) SetCheckedBooks(ctx context.Context, b CheckedBooks) error {
	_, err := tx.pg.Exec(ctx, `
		INSERT INTO checked_books (property, booked, held) VALUES ($1, $2, $3)
		ON CONFLICT (property) DO UPDATE SET booked = $2, held = $3`, tx.key, b.Booked, b.Held)
	if err != nil {
		return err
	}
	return tx.Announce(ctx)
}

// AskRepricing notes that the books, or the rooms that they are set against, have changed.
func (tx *Tx) AskRepricing(ctx context.Context) error {
	_, err := tx.pg.Exec(ctx, `
		INSERT INTO repricing_due (property, first_asked, last_asked) VALUES ($1, clock_timestamp(), clock_timestamp())
		ON CONFLICT (property) DO UPDATE SET last_asked = excluded.last_asked`, tx.key)
	return err
}

// RepricingAsked returns when a repricing was last asked for, or the zero time if none is due.
func (tx *Tx) RepricingAsked(ctx context.Context) (at time.Time, err error) {
	err = tx.pg.QueryRow(ctx, `SELECT last_asked FROM repricing_due WHERE property = $1`, tx.key).Scan(&at)
	if errors.Is(err, pgx.ErrNoRows) {
		return at, nil
	}
	return at, err
}

// RepricingDone answers what RepricingAsked returned. Anything asked since stays due.
func (tx *Tx) RepricingDone(ctx context.Context, asked time.Time) error {
	_, err := tx.pg.Exec(ctx, `
		WITH done AS (DELETE FROM repricing_due WHERE property = $1 AND last_asked = $2)
		UPDATE repricing_due SET first_asked = last_asked WHERE property = $1 AND last_asked <> $2`, tx.key, asked)
	return err
}

// RepricingsDue returns the properties whose books have changed and then been quiet
// for so long, or have kept changing for longer than patience.
func (s *Store) RepricingsDue(ctx context.Context, quiet, patience time.Duration) (ids []string, err error) {
	err = s.Pool.QueryRow(ctx, `
		SELECT array(SELECT id FROM repricing_due JOIN properties ON key = property
		             WHERE last_asked < now() - $1::interval OR first_asked < now() - $2::interval ORDER BY first_asked)`, quiet, patience).Scan(&ids)
	return ids, err
}

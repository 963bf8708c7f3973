package db

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"pricer/hotel"
)

// Tx is a transaction on one property.
type Tx struct {
	Property hotel.Property
	// Revision counts changes to anything that a run reads.
	Revision int64
	// Announced changes with anything that servers hold in memory.
	Announced int64

	pg    pgx.Tx
	key   int32 // the property's, in other tables
	store *Store
}

// View runs f on one consistent, read-only picture of a property.
func (s *Store) View(ctx context.Context, id string, f func(*Tx) error) error {
	return s.transact(ctx, id, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, "", f)
}

// Change runs f while no other Change of the property runs. All of it is stored,
// or, if f fails, none.
func (s *Store) Change(ctx context.Context, id string, f func(*Tx) error) error {
	return s.turns.take(ctx, id, func() error { return s.transact(ctx, id, pgx.TxOptions{}, " FOR NO KEY UPDATE", f) })
}

// Read returns what f finds in a View.
func Read[T any](ctx context.Context, s *Store, id string, f func(*Tx) (T, error)) (found T, err error) {
	err = s.View(ctx, id, func(tx *Tx) (err error) {
		found, err = f(tx)
		return err
	})
	return found, err
}

func (s *Store) transact(ctx context.Context, id string, options pgx.TxOptions, lock string, f func(*Tx) error) error {
	if !hotel.ValidCode(id) {
		return noProperty(id)
	}
	return pgx.BeginTxFunc(ctx, s.Pool, options, func(pg pgx.Tx) error {
		tx := &Tx{pg: pg, store: s}
		err := pg.QueryRow(ctx, `SELECT key, settings, revision, announced FROM properties WHERE id = $1`+lock, id).
			Scan(&tx.key, &tx.Property, &tx.Revision, &tx.Announced)
		if errors.Is(err, pgx.ErrNoRows) {
			return noProperty(id)
		}
		if err != nil {
			return fmt.Errorf("loading property %s: %w", id, err)
		}
		return f(tx)
	})
}

func noProperty(id string) error {
	return hotel.NotFoundf("there is no property %q; create it with `pricer property set` or PUT /v1/properties/{id}", id)
}

// Now returns the database's time, which dates imports and their undoing.
func (tx *Tx) Now(ctx context.Context) (now time.Time, err error) {
	err = tx.pg.QueryRow(ctx, `SELECT clock_timestamp()`).Scan(&now)
	return now, err
}

// Revise records that something a run reads has changed.
func (tx *Tx) Revise(ctx context.Context) error {
	return tx.pg.QueryRow(ctx, `UPDATE properties SET revision = revision + 1 WHERE key = $1 RETURNING revision`, tx.key).Scan(&tx.Revision)
}

// Enqueue adds a job that exists only if the transaction commits, and returns its id.
func (tx *Tx) Enqueue(ctx context.Context, args river.JobArgs, at time.Time) (int64, error) {
	added, err := tx.store.queue.InsertTx(ctx, tx.pg, args, &river.InsertOpts{ScheduledAt: at})
	if err != nil {
		return 0, fmt.Errorf("queueing %s: %w", args.Kind(), err)
	}
	return added.Job.ID, nil
}

// Dequeue removes a job, unless a worker has taken it.
func (s *Store) Dequeue(ctx context.Context, id int64) error {
	_, err := s.queue.JobDelete(ctx, id)
	if errors.Is(err, rivertype.ErrJobRunning) || errors.Is(err, rivertype.ErrNotFound) {
		return nil
	}
	return err
}

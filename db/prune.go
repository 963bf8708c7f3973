package db

import (
	"context"
	"fmt"
	"time"
)

// Pruned counts what a pruning removed.
type Pruned struct {
	Calendars, Models, Runs, Deliveries int64
}

// Each statement takes the time as $1 and removes at most $2 things.
const (
	// A calendar stays for 30 days after it was made, whatever morning it is as of,
	// or for one if its morning has been priced again and it was a repricing or changed no price.
	// Three stay for good: the one on sale, the one before it, from which the daily move is measured, and the newest.
	pruneCalendars = `
		UPDATE runs SET calendar = NULL WHERE id IN (
			SELECT id FROM runs r
			WHERE calendar IS NOT NULL AND started_at < $1::timestamptz - interval '1 day'
			AND (started_at < $1::timestamptz - interval '30 days'
			     OR EXISTS (SELECT FROM runs WHERE property = r.property AND as_of = r.as_of AND status = r.status AND id > r.id)
			        AND (cause = 'reprice' OR NOT EXISTS (SELECT FROM publications WHERE run = r.id AND changed > 0)))
			AND status <> 'pending'
			AND NOT EXISTS (
				SELECT FROM (SELECT run, as_of FROM publications WHERE property = r.property ORDER BY id DESC LIMIT 1) on_sale
				WHERE r.id IN (on_sale.run, (SELECT run FROM publications WHERE property = r.property AND as_of < on_sale.as_of ORDER BY id DESC LIMIT 1)))
			AND EXISTS (SELECT FROM runs WHERE property = r.property AND calendar IS NOT NULL AND (as_of, id) > (r.as_of, r.id))
			LIMIT $2)`

	// A model stays while a calendar that it made does, or while it is the one that
	// repricing would use. The day's grace is for runs that are under way.
	pruneModels = `
		DELETE FROM models WHERE id IN (
			SELECT id FROM models m
			WHERE created_at < least($1, now()) - interval '1 day'
			AND NOT EXISTS (SELECT FROM runs WHERE demand = m.id AND calendar IS NOT NULL)
			AND NOT EXISTS (SELECT FROM runs WHERE expert = m.id AND calendar IS NOT NULL)
			AND EXISTS (SELECT FROM models WHERE owner = m.owner AND (as_of, id) > (m.as_of, m.id))
			LIMIT $2)`

	// A run's line in the log stays for 400 days, or for good if a publication came from it.
	pruneRuns = `
		DELETE FROM runs WHERE id IN (
			SELECT id FROM runs r
			WHERE calendar IS NULL AND started_at < $1::timestamptz - interval '400 days'
			AND NOT EXISTS (SELECT FROM publications WHERE run = r.id)
			LIMIT $2)`

	// A delivery stays for 30 days, or while it is its connection's newest.
	pruneDeliveries = `
		DELETE FROM deliveries WHERE id IN (
			SELECT id FROM deliveries d
			WHERE created_at < $1::timestamptz - interval '30 days'
			AND EXISTS (SELECT FROM deliveries WHERE property = d.property AND connection = d.connection AND id > d.id)
			LIMIT $2)`
)

// Prune removes old calendars, models and log lines. It never touches the
// publications, the hotels' own records, their rule tables or the audit log.
func (s *Store) Prune(ctx context.Context, now time.Time) (p Pruned, err error) {
	for _, step := range []struct {
		statement string
		count     *int64
	}{{pruneCalendars, &p.Calendars}, {pruneModels, &p.Models}, {pruneRuns, &p.Runs}, {pruneDeliveries, &p.Deliveries}} {
		if *step.count, err = s.inBatches(ctx, step.statement, now); err != nil {
			return p, fmt.Errorf("pruning: %w", err)
		}
	}
	return p, nil
}

// inBatches keeps each transaction short, however much there is to remove.
func (s *Store) inBatches(ctx context.Context, statement string, now time.Time) (removed int64, err error) {
	const batch = 2000
	for {
		tag, err := s.Pool.Exec(ctx, statement, now, batch)
		if removed += tag.RowsAffected(); err != nil || tag.RowsAffected() < batch {
			return removed, err
		}
	}
}

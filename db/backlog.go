package db

import (
	"context"
	"time"
)

// Backlog is the work that is overdue, over all properties.
type Backlog struct {
	// Runs are due and wait for a worker.
	Runs int
	// OldestRun is how long the first of them has waited.
	OldestRun time.Duration
	// FailingWebhooks have a message that is being retried, and GoneWebhooks were stopped by a 410.
	FailingWebhooks, GoneWebhooks int
}

// Backlog measures what is waiting.
func (s *Store) Backlog(ctx context.Context) (b Backlog, err error) {
	err = s.Pool.QueryRow(ctx, `
		SELECT count(*), coalesce(now() - min(scheduled_at), '0'),
		       (SELECT count(*) FROM deliveries WHERE status = 'pending' AND problem <> ''),
		       (SELECT count(*) FROM webhooks WHERE NOT active)
		FROM river_job WHERE state IN ('available', 'retryable', 'scheduled') AND kind = 'run' AND scheduled_at <= now()`,
	).Scan(&b.Runs, &b.OldestRun, &b.FailingWebhooks, &b.GoneWebhooks)
	return b, err
}

// QueuedProperties returns the ids of those whose scheduled run is queued or under way.
func (s *Store) QueuedProperties(ctx context.Context) (map[string]bool, error) {
	var ids []string
	err := s.Pool.QueryRow(ctx, `
		SELECT array_agg(args ->> 'property') FROM river_job
		WHERE state IN ('available', 'retryable', 'scheduled', 'running') AND kind = 'run' AND args -> 'scheduled' = 'true'`).Scan(&ids)
	queued := make(map[string]bool, len(ids))
	for _, id := range ids {
		queued[id] = true
	}
	return queued, err
}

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
	// FailingConnections are those of any kind whose latest pull, push or alert failed.
	FailingConnections int
}

// Backlog measures what is waiting.
func (s *Store) Backlog(ctx context.Context) (b Backlog, err error) {
	err = s.Pool.QueryRow(ctx, `
		SELECT count(*), coalesce(now() - min(scheduled_at), '0'),
		       (SELECT count(*) FROM deliveries d JOIN connections c ON (c.property, name) = (d.property, connection)
		        WHERE status = 'pending' AND problem <> '' AND settings ->> 'kind' = 'webhook'),
		       (SELECT count(*) FROM connections WHERE hold = 'gone'),
		       (SELECT count(DISTINCT connection) FROM tasks JOIN connections ON id = connection WHERE problem <> '' AND hold = '')
		FROM river_job WHERE state IN ('available', 'retryable', 'scheduled') AND kind = 'run' AND scheduled_at <= now()`,
	).Scan(&b.Runs, &b.OldestRun, &b.FailingWebhooks, &b.GoneWebhooks, &b.FailingConnections)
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

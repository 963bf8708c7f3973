package db

import (
	"context"
	"time"

	"pricer/hotel"
)

// Schedule is what decides whether a property has work due.
type Schedule struct {
	Property hotel.Property
	// Since is when the property was created or its schedule last changed.
	Since time.Time
	// LastAsOf is the morning of the last scheduled run, or zero.
	LastAsOf hotel.Date
	// Retry is true when that run was held or failed and the data has changed since.
	Retry bool
	// Expiries are the last days of the overrides in force.
	Expiries []hotel.Date
	// Replay and PublishedAt are those of the publication on sale.
	Replay      bool
	PublishedAt time.Time
}

// Schedules returns every property's schedule.
func (s *Store) Schedules(ctx context.Context) ([]Schedule, error) {
	return collect[Schedule](s.Pool.Query(ctx, `
		SELECT p.settings, p.scheduled_since, last.as_of,
		       coalesce(last.status IN ('held', 'failed') AND last.revision <> p.revision, false),
		       ARRAY(SELECT DISTINCT expires_on FROM overrides WHERE property = p.key AND active AND expires_on IS NOT NULL),
		       coalesce(served.replay, false), coalesce(served.published_at, p.scheduled_since)
		FROM properties p
		LEFT JOIN LATERAL (
			SELECT as_of, status, revision FROM runs WHERE property = p.key AND scheduled ORDER BY as_of DESC, id DESC LIMIT 1
		) last ON true
		LEFT JOIN LATERAL (
			SELECT replay, published_at FROM publications WHERE property = p.key ORDER BY id DESC LIMIT 1
		) served ON true
		ORDER BY p.key`))
}

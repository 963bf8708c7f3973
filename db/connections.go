package db

import (
	"context"
	"time"

	"pricer/hotel"
)

// Hold says why a connection does nothing. It is empty for one that works.
type Hold string

// The holds.
const (
	Paused Hold = "paused"
	Gone   Hold = "gone" // a webhook's receiver answered 410
)

// Connection is a stored link to an outside system, with how it has fared.
type Connection struct {
	ID             int64
	Property, Name string
	Settings       hotel.Connection
	// Secrets is JSON, encrypted if Sealed.
	Secrets []byte
	Sealed  bool
	Hold    Hold
	// Unconfirmed holds every push until a person has seen its preview.
	Unconfirmed bool
	// Revision goes up with each change of the above.
	Revision int64

	// Publishing is the property's.
	Publishing hotel.Publishing
	Tasks      map[Flow]TaskHealth
	// Latest is the newest delivery under the present settings, or nil.
	Latest *Delivery
}

const selectConnections = `
	SELECT c.id, p.id, name, c.settings, secrets, sealed, hold, unconfirmed, c.revision, coalesce(p.settings ->> 'publishing', ''),
	       (SELECT jsonb_object_agg(flow, report || jsonb_build_object('problem', problem, 'needs_person', needs_person,
	                                'failing_since', failing_since, 'succeeded_at', succeeded_at, 'next_at', due_at))
	        FROM tasks WHERE connection = c.id),
	       (SELECT to_jsonb(d) - 'id' || jsonb_build_object('id', message) FROM deliveries d
	        WHERE property = p.key AND connection = c.name AND version = queued_version ORDER BY d.id DESC LIMIT 1)
	FROM connections c JOIN properties p ON p.key = c.property `

// Connections lists those properties' connections by name.
func (s *Store) Connections(ctx context.Context, properties ...string) ([]Connection, error) {
	return collect[Connection](s.Pool.Query(ctx, selectConnections+`WHERE p.id = ANY ($1) ORDER BY name`, properties))
}

// Connections lists the property's connections by name.
func (tx *Tx) Connections(ctx context.Context) ([]Connection, error) {
	return collect[Connection](tx.pg.Query(ctx, selectConnections+`WHERE p.key = $1 ORDER BY name`, tx.key))
}

// Connection returns one, or hotel.ErrNotFound.
func (tx *Tx) Connection(ctx context.Context, name string) (Connection, error) {
	if hotel.ValidCode(name) {
		found, err := collect[Connection](tx.pg.Query(ctx, selectConnections+`WHERE p.key = $1 AND name = $2`, tx.key, name))
		if err != nil {
			return Connection{}, err
		} else if len(found) > 0 {
			return found[0], nil
		}
	}
	return Connection{}, hotel.NotFoundf("%s has no connection named %q", tx.Property.ID, name)
}

// PutConnection stores c with a task for each flow, due now. What a worker is
// doing under the earlier settings no longer counts.
func (tx *Tx) PutConnection(ctx context.Context, c *Connection, flows []Flow, now time.Time) error {
	err := tx.pg.QueryRow(ctx, `
		INSERT INTO connections AS c (property, name, settings, secrets, sealed, hold, unconfirmed) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (property, name) DO UPDATE SET settings = $3, secrets = $4, sealed = $5, hold = $6, unconfirmed = $7, revision = c.revision + 1
		RETURNING id`, tx.key, c.Name, c.Settings, c.Secrets, c.Sealed, c.Hold, c.Unconfirmed).Scan(&c.ID)
	if err != nil {
		return err
	}
	_, err = tx.pg.Exec(ctx, `
		WITH dropped AS (DELETE FROM tasks WHERE connection = $1 AND flow <> ALL ($2))
		INSERT INTO tasks (connection, flow, due_at) SELECT $1, unnest($2::text[]), $3
		ON CONFLICT (connection, flow) DO UPDATE SET void = true, failures = 0`, c.ID, flows, now)
	if err != nil {
		return err
	}
	return tx.Wake(ctx, c.Name, now, flows...)
}

// Forget has a task start afresh: a pull reads the history again, and a push sends everything.
func (tx *Tx) Forget(ctx context.Context, c *Connection, flow Flow) error {
	_, err := tx.pg.Exec(ctx, `
		UPDATE tasks SET state = NULL, report = '{}', answers = NULL, void = true, not_before = NULL, succeeded_at = NULL,
		                 problem = '', needs_person = false, failing_since = NULL
		WHERE connection = $1 AND flow = $2`, c.ID, flow)
	if err != nil || flow != Push {
		return err
	}
	if _, err := tx.pg.Exec(ctx, `UPDATE connections SET queued_version = 0 WHERE id = $1`, c.ID); err != nil {
		return err
	}
	return tx.endPendingDelivery(ctx, c.Name, Stopped)
}

// DeleteConnection removes c and its credentials. Its log of deliveries stays.
func (tx *Tx) DeleteConnection(ctx context.Context, c *Connection) error {
	if _, err := tx.pg.Exec(ctx, `DELETE FROM connections WHERE id = $1`, c.ID); err != nil {
		return err
	}
	return tx.endPendingDelivery(ctx, c.Name, Stopped)
}

// MarkGone ends c's deliveries, unless it has been changed since it was read.
func (tx *Tx) MarkGone(ctx context.Context, c *Connection) error {
	tag, err := tx.pg.Exec(ctx, `UPDATE connections SET hold = 'gone' WHERE id = $1 AND revision = $2`, c.ID, c.Revision)
	if err != nil || tag.RowsAffected() == 0 {
		return err
	}
	return tx.endPendingDelivery(ctx, c.Name, Stopped)
}

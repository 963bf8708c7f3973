package db

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
)

// CreateProperty stores p, and reports false if its id is already taken.
func (s *Store) CreateProperty(ctx context.Context, p hotel.Property, actor string) (bool, error) {
	tag, err := s.Pool.Exec(ctx, `
		WITH created AS (
			INSERT INTO properties (id, settings) VALUES ($1, $2) ON CONFLICT (id) DO NOTHING
			RETURNING key, pg_notify($5, id)
		)
		INSERT INTO audit_log (property, actor, action, detail) SELECT key, $3, 'created the property', $4 FROM created`,
		p.ID, p, actor, p.Name, changes)
	return tag.RowsAffected() == 1, err
}

// DeleteUntouchedProperty deletes a property with all its data, but only if
// nobody except actor has ever changed it or uploaded to it.
func (s *Store) DeleteUntouchedProperty(ctx context.Context, id, actor string) error {
	_, err := s.Pool.Exec(ctx, `
		DELETE FROM properties p WHERE id = $1`+untouched, id, actor)
	return err
}

const untouched = `
		AND NOT EXISTS (SELECT FROM audit_log WHERE property = p.key AND actor <> $2)
		AND NOT EXISTS (SELECT FROM imports WHERE property = p.key AND actor <> $2)`

// Untouched reports whether nobody but actor has worked on the property.
func (tx *Tx) Untouched(ctx context.Context, actor string) (is bool, err error) {
	err = tx.pg.QueryRow(ctx, `SELECT EXISTS (SELECT FROM properties p WHERE key = $1`+untouched+`)`, tx.key, actor).Scan(&is)
	return is, err
}

// SetProperty replaces the settings. A new schedule or time zone is first due
// after this moment.
func (tx *Tx) SetProperty(ctx context.Context, p hotel.Property) error {
	rescheduled := p.Schedule != tx.Property.Schedule || p.Timezone != tx.Property.Timezone
	_, err := tx.pg.Exec(ctx, `
		UPDATE properties
		SET settings = $2, scheduled_since = CASE WHEN $3 THEN now() ELSE scheduled_since END
		WHERE key = $1`, tx.key, p, rescheduled)
	if err != nil {
		return err
	}
	tx.Property = p
	if err := tx.Announce(ctx); err != nil {
		return err
	}
	return tx.Revise(ctx)
}

// Properties returns every property, by id.
func (s *Store) Properties(ctx context.Context) ([]hotel.Property, error) {
	rows, err := s.Pool.Query(ctx, `SELECT settings FROM properties ORDER BY id`)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, pgx.RowTo[hotel.Property])
}

// Member is a property of a group, at one revision.
type Member struct {
	ID       string
	Revision int64
}

// Members are the properties that are trained together.
type Members []Member

// Members returns the property's group by id, or the property alone if it has none.
func (tx *Tx) Members(ctx context.Context) (Members, error) {
	return collect[Member](tx.pg.Query(ctx, `
		SELECT id, revision FROM properties
		WHERE key = $1 OR (settings ->> 'group' = $2 AND $2 <> '')
		ORDER BY id`, tx.key, tx.Property.Group))
}

// Digest changes whenever the members or their data do.
func (m Members) Digest() string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, []Member(m))))
}

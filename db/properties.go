package db

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
)

// CreateProperty stores p, and reports false if its id is already taken.
func (s *Store) CreateProperty(ctx context.Context, p hotel.Property) (bool, error) {
	tag, err := s.Pool.Exec(ctx, `INSERT INTO properties (id, settings) VALUES ($1, $2) ON CONFLICT (id) DO NOTHING`, p.ID, p)
	return tag.RowsAffected() == 1, err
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

package db

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
)

// RememberedMapping is a mapping that came with an import.
type RememberedMapping struct {
	ID   int64            `json:"id"`
	Kind hotel.RecordKind `json:"kind"`
	hotel.Mapping
	GivenAt time.Time `json:"given_at"`
}

// Mappings returns what the hotel has said about its files and still holds, the newest first.
func (tx *Tx) Mappings(ctx context.Context) ([]RememberedMapping, error) {
	return collect[RememberedMapping](tx.pg.Query(ctx, `
		SELECT * FROM (
			SELECT DISTINCT ON (kind, topic, key) id, kind, topic, key, subject, meaning, given_at
			FROM import_mappings WHERE property = $1 ORDER BY kind, topic, key, id DESC
		) AS newest ORDER BY id DESC`, tx.key))
}

// Remember keeps mappings for as long as an import is not undone.
func (tx *Tx) Remember(ctx context.Context, with Import, mappings []hotel.Mapping) error {
	for _, m := range mappings {
		_, err := tx.pg.Exec(ctx, `
			INSERT INTO import_mappings (property, import, kind, topic, key, subject, meaning) VALUES ($1, $2, $3, $4, $5, $6, $7)`,
			tx.key, with.ID, with.Kind, m.Topic, m.Key, m.Subject, m.Meaning)
		if err != nil {
			return fmt.Errorf("remembering a mapping: %w", err)
		}
	}
	return nil
}

// ForgetMapping removes a mapping, and the older ones that it replaced.
func (tx *Tx) ForgetMapping(ctx context.Context, id int64, actor string) error {
	var subject string
	err := tx.pg.QueryRow(ctx, `
		DELETE FROM import_mappings m USING import_mappings chosen
		WHERE chosen.property = $1 AND chosen.id = $2
			AND (m.property, m.kind, m.topic, m.key) = (chosen.property, chosen.kind, chosen.topic, chosen.key)
		RETURNING chosen.subject`, tx.key, id).Scan(&subject)
	if errors.Is(err, pgx.ErrNoRows) {
		return hotel.NotFoundf("property %s remembers no mapping %d", tx.Property.ID, id)
	} else if err != nil {
		return err
	}
	return tx.Audit(ctx, actor, "removed a mapping", subject)
}

// Package ingest takes in a hotel's records, in three steps with a package each.
package ingest

import (
	"context"
	"errors"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/ingest/records"
)

// PutHistory stores records held in memory, as one import of each kind.
func PutHistory(ctx context.Context, tx *db.Tx, h hotel.History, today hotel.Date, source string) error {
	uploads, err := records.FromHistory(h, &tx.Property, today)
	for _, u := range uploads {
		if err == nil {
			err = tx.Import(ctx, u, source, source)
		}
		err = errors.Join(err, u.Close())
	}
	return err
}

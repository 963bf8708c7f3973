package desk

import (
	"context"

	"pricer/db"
	"pricer/internal/ingest"
	"pricer/internal/ingest/records"
)

// Import stores all of an upload's records or none, as ingest.Import does.
func (d *Desk) Import(ctx context.Context, actor, id string, in ingest.Upload) (*records.Report, error) {
	if !in.DryRun {
		defer d.Invalidate(id)
	}
	return ingest.Import(ctx, d.Store, id, actor, d.Now(), in)
}

// changeUnless returns what runs a transaction: one that can only read for a dry run.
func (d *Desk) changeUnless(dryRun bool) func(context.Context, string, func(*db.Tx) error) error {
	if dryRun {
		return d.Store.View
	}
	return d.change
}

// Imports lists a property's imports, newest first, starting below the id before if that is not zero.
func (d *Desk) Imports(ctx context.Context, id string, before int64, limit int) ([]db.Import, error) {
	return db.Read(ctx, d.Store, id, func(tx *db.Tx) ([]db.Import, error) { return tx.Imports(ctx, before, limit) })
}

// UndoImport takes back one import, keeping whatever other imports also carried.
func (d *Desk) UndoImport(ctx context.Context, actor, id string, number int64) (undone db.Undone, err error) {
	err = d.change(ctx, id, func(tx *db.Tx) (err error) {
		undone, err = tx.UndoImport(ctx, number, actor)
		return err
	})
	if err != nil {
		return undone, err
	}
	if s, err := d.Snapshot(ctx, id); err == nil {
		undone.RestoreVersion = s.LastGood
	}
	return undone, nil
}

// Mappings lists what a property's hotel has said about its files, newest first.
func (d *Desk) Mappings(ctx context.Context, id string) ([]db.RememberedMapping, error) {
	return db.Read(ctx, d.Store, id, func(tx *db.Tx) ([]db.RememberedMapping, error) { return tx.Mappings(ctx) })
}

// ForgetMapping removes one, so that the next file is read without it. What has been imported stays as it is.
func (d *Desk) ForgetMapping(ctx context.Context, actor, id string, mapping int64) error {
	return d.Store.Change(ctx, id, func(tx *db.Tx) error { return tx.ForgetMapping(ctx, mapping, actor) })
}

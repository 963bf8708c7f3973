package desk

import (
	"context"
	"fmt"
	"io"
	"strings"
	"unicode"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/ingest/records"
)

// Upload is a JSON array, a CSV file or a workbook on its way in.
type Upload struct {
	Body io.Reader
	// Name is the file's, for the list of imports. It may be empty.
	Name   string
	DryRun bool
	records.Options
}

// label returns the name as short, printable text.
func (u *Upload) label() string {
	return fmt.Sprintf("%.200s", strings.Join(strings.FieldsFunc(strings.ToValidUTF8(u.Name, "?"), unicode.IsControl), " "))
}

// Import stores all of an upload's records or none. The property is not locked
// until the whole of it has been read and checked.
func (d *Desk) Import(ctx context.Context, actor, id string, in Upload) (*records.Report, error) {
	p, err := db.Read(ctx, d.Store, id, func(tx *db.Tx) (_ hotel.Property, err error) {
		in.Remembered, err = tx.Aliases(ctx, in.Kind)
		return tx.Property, err
	})
	if err != nil {
		return nil, err
	}
	upload, err := records.Read(ctx, in.Body, &p, p.Today(d.Now()), in.Options)
	if err != nil {
		return nil, err
	}
	defer upload.Close()
	upload.Report.DryRun = in.DryRun
	err = d.changeUnless(in.DryRun)(ctx, id, func(tx *db.Tx) error {
		if tx.Property.Currency != p.Currency {
			return hotel.Conflictf("the property's currency changed during the upload; send it again")
		}
		return tx.Import(ctx, upload, actor, in.label())
	})
	if err != nil {
		return nil, err
	}
	return new(upload.Report), nil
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

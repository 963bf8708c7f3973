// Package ingest takes in a hotel's records, in three steps with a package each:
// tabular turns bytes into tables, records turns tables and JSON into records,
// and merge sets those against the stored ones.
package ingest

import (
	"context"
	"errors"
	"io"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/ingest/merge"
	"pricer/internal/ingest/records"
)

// Upload is records of one kind on their way in, from a person, a program or a connector.
type Upload struct {
	// Body is a JSON array or a file. If it is nil, the upload is the records of its Kind that History holds.
	Body    io.Reader
	History hotel.History
	// OnlyNews leaves no entry in the list of imports if the upload changes nothing.
	OnlyNews bool
	records.Options
}

var errDryRun = errors.New("a dry run")

// Import stores all of an upload's records or none. If something is open that
// could change the books, the error is a *records.Unsettled with the questions.
// The property is not locked until the whole upload has been read and checked.
func Import(ctx context.Context, store *db.Store, property, actor string, now time.Time, in Upload) (*records.Report, error) {
	p, err := db.Read(ctx, store, property, func(tx *db.Tx) (hotel.Property, error) {
		remembered, err := tx.Mappings(ctx)
		for _, m := range remembered {
			if m.Kind == in.Kind {
				in.Remembered = append(in.Remembered, m.Mapping)
			}
		}
		return tx.Property, err
	})
	if err != nil {
		return nil, err
	}
	u, err := in.read(ctx, &p, p.Today(now))
	if err != nil {
		return nil, err
	}
	defer u.Close()
	err = store.Change(ctx, property, func(tx *db.Tx) error {
		if tx.Property.Currency != p.Currency {
			return hotel.Conflictf("the property's currency changed during the upload; send it again")
		}
		if err := merge.Store(ctx, tx, u, actor); err != nil {
			return err
		}
		if r := &u.Report; in.DryRun || in.OnlyNews && r.Added+r.Changed+r.Lacking == 0 {
			r.Import = 0
			return errDryRun
		}
		return nil
	})
	if err != nil && !errors.Is(err, errDryRun) {
		return nil, err
	}
	return new(u.Report), nil
}

func (in *Upload) read(ctx context.Context, p *hotel.Property, today hotel.Date) (*records.Upload, error) {
	if in.Body == nil {
		return records.FromHistory(in.History, p, today, in.Options)
	}
	return records.Read(ctx, in.Body, p, today, in.Options)
}

// PutHistory stores a whole history within a transaction, as one import of each kind that it holds.
func PutHistory(ctx context.Context, tx *db.Tx, h hotel.History, today hotel.Date, source string) error {
	for _, kind := range []hotel.RecordKind{
		hotel.ReservationRecords, hotel.BARRecords, hotel.CompetitorRateRecords, hotel.ForecastRecords, hotel.DecisionRecords,
	} {
		u, err := records.FromHistory(h, &tx.Property, today, records.Options{Kind: kind, Name: source})
		if err != nil {
			return err
		}
		if u.Report.Rows > 0 {
			err = merge.Store(ctx, tx, u, source)
		}
		if err := errors.Join(err, u.Close()); err != nil {
			return err
		}
	}
	return nil
}

// Package merge sets an upload's records against the stored ones, decides what
// each does to them, and stores the result.
package merge

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/ingest/records"
)

// merger is the state of one import.
type merger struct {
	*records.Upload
	tx     *db.Tx
	writer *db.ImportWriter
	// repeated marks a file that has been imported before and read the same way.
	repeated bool
}

// Store merges an upload into the property's records and completes its report.
// After a dry run the transaction must be rolled back.
func Store(ctx context.Context, tx *db.Tx, u *records.Upload, actor string) (err error) {
	m, r := &merger{Upload: u, tx: tx}, &u.Report
	if err := m.undoOtherReadings(ctx, actor); err != nil {
		return err
	}
	if m.writer, err = tx.BeginImport(ctx, r.Kind, r.DryRun); err != nil {
		return fmt.Errorf("storing %s: %w", r.Kind, err)
	}
	if err := cmp.Or(m.write(ctx), m.writer.Wait()); err != nil {
		return err
	}
	if r.Records == 0 && !u.Explicit && (m.writer.Before == 0 || !u.MayBeEmpty) {
		return u.NoRecords()
	}
	if r.DryRun {
		return nil
	}
	entry := db.Import{Kind: r.Kind, Source: u.Name, Actor: actor,
		Added: r.Added, Changed: r.Changed, Unchanged: r.Unchanged, Skipped: r.Skipped, Lacking: r.Lacking}
	facts := db.ImportFacts{ActiveOn: u.ActiveOn, WithIDs: u.WithIDs, Digest: u.Digest, Layout: u.Layout, Reading: u.Reading}
	if err := m.writer.Finish(ctx, &entry, facts); err != nil {
		return err
	}
	r.Import = entry.ID
	return tx.Remember(ctx, entry, u.Mappings)
}

// undoOtherReadings takes back the imports that read this very file another way.
// Their records might match none of the new ones, and would count twice.
func (m *merger) undoOtherReadings(ctx context.Context, actor string) error {
	if m.Digest == "" {
		return nil
	}
	earlier, err := m.tx.ImportsOfFile(ctx, m.Report.Kind, m.Digest)
	for _, i := range earlier {
		if i.Reading == m.Reading {
			m.repeated = true
		} else if err == nil {
			_, err = m.tx.UndoImport(ctx, i.ID, actor)
			m.Report.Replaces = append(m.Report.Replaces, i.ID)
		}
	}
	if m.Report.Replaces != nil {
		m.Mappings = slices.Concat(m.Recalled, m.Mappings) // they may have gone with the undone import
	}
	return err
}

func (m *merger) write(ctx context.Context) error {
	switch m.Report.Kind {
	case hotel.BARRecords:
		return writeLatest(ctx, m, db.BARTable, m.BAR(), records.SameBAR)
	case hotel.CompetitorRateRecords:
		return writeLatest(ctx, m, db.CompetitorRateTable, m.CompetitorRates(), records.SameShop)
	case hotel.ForecastRecords:
		return writeLatest(ctx, m, db.ForecastTable, m.Forecasts(), records.SameForecast)
	case hotel.DecisionRecords:
		return writeLatest(ctx, m, db.DecisionTable, m.Decisions(), records.SameDecision)
	}
	return writeReservations(ctx, m)
}

// writeLatest stores records of which a later one replaces an earlier one about the same thing.
func writeLatest[T comparable](ctx context.Context, m *merger, table db.RecordTable[T], batches records.Batches[T], same func(a, b T) bool) error {
	var rows []db.Row[T]
	for groups, err := range batches {
		if err != nil {
			return err
		}
		if rows, err = table.LookUp(ctx, m.writer, rows[:0], keysOf(groups)); err != nil {
			return err
		}
		var changes []db.Change[T]
		for g, stored := range byKey(groups, rows) {
			for i, r := range g.Records {
				c := db.Change[T]{Record: &g.Records[i], Key: g.Key}
				if n := slices.IndexFunc(stored, func(s db.Row[T]) bool { return same(r, s.Record) }); n >= 0 {
					if c.Stored, c.Effect = &stored[n], db.Replaces; stored[n].Record == r {
						c.Effect = db.Repeats
					}
				}
				changes = append(changes, c)
				m.count(c.Effect)
			}
		}
		if err := table.Write(ctx, m.writer, changes); err != nil {
			return err
		}
	}
	return nil
}

func (m *merger) count(effect db.Effect) {
	switch effect {
	case db.Adds:
		m.Report.Added++
	case db.Replaces:
		m.Report.Changed++
	default:
		m.Report.Unchanged++
	}
}

func keysOf[T any](groups []records.Group[T]) []int64 {
	keys := make([]int64, len(groups))
	for i, g := range groups {
		keys[i] = g.Key
	}
	return keys
}

// byKey yields each group with the rows that have its key. The rows are in the groups' order.
func byKey[In, T any](groups []records.Group[In], rows []db.Row[T]) iter.Seq2[records.Group[In], []db.Row[T]] {
	return func(yield func(records.Group[In], []db.Row[T]) bool) {
		for _, g := range groups {
			n := 0
			for n < len(rows) && rows[n].Key == g.Key {
				n++
			}
			if !yield(g, rows[:n]) {
				return
			}
			rows = rows[n:]
		}
	}
}

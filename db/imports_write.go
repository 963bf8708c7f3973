package db

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"golang.org/x/sync/errgroup"

	"pricer/hotel"
)

// Effect is what a record does to the stored ones.
type Effect int

// The effects.
const (
	Adds     Effect = iota
	Replaces        // the stored record gives way
	Repeats         // the stored record says the same
	Yields          // the stored record is newer, and stays
)

// Change is a record on its way into a table.
type Change[T any] struct {
	Record *T
	Key    int64
	Effect Effect
	// Stored is the row that the record is a version of, unless it Adds.
	Stored *Row[T]
}

// ImportWriter stores one import, a batch of changes at a time. Its Tx must not
// be used otherwise until Wait has returned.
type ImportWriter struct {
	// Before is the last Seq of the earlier imports, and KnownUntil the latest activity that they showed.
	Before     int64
	KnownUntil hotel.Date

	tx      *Tx
	dryRun  bool
	lastSeq int64
	carried SeqSet
	types   *pgtype.Map // apart from the connection's, which is in use while a batch is written
	copying errgroup.Group
}

// BeginImport starts an import. That of a dry run can look records up, and writes none.
func (tx *Tx) BeginImport(ctx context.Context, kind hotel.RecordKind, dryRun bool) (*ImportWriter, error) {
	w := &ImportWriter{tx: tx, dryRun: dryRun, carried: SeqSet{}, types: pgtype.NewMap()}
	err := tx.pg.QueryRow(ctx, `
		SELECT coalesce((SELECT last_seq FROM imports WHERE property = $1 AND kind = $2 ORDER BY id DESC LIMIT 1), 0),
			(SELECT max(active_on) FROM imports WHERE property = $1 AND undone_at IS NULL)`,
		pgx.QueryExecModeCacheDescribe, tx.key, kind).Scan(&w.Before, &w.KnownUntil)
	w.lastSeq = w.Before
	return w, err
}

// Wait returns when the last batch has been written.
func (w *ImportWriter) Wait() error { return w.copying.Wait() }

// Write starts to store a batch. It keeps none of the changes, and Postgres
// copies them in while the caller makes the next batch ready.
func (t RecordTable[T]) Write(ctx context.Context, w *ImportWriter, changes []Change[T]) error {
	if w.dryRun {
		return nil
	}
	const usualRow = 240 // bytes
	var row Row[T]
	fields := append(append([]any{new(int(w.tx.key))}, row.fields()...), t.fields(&row.Record)...)
	rows := &copyRows{bytes: make([]byte, 0, usualRow*len(changes))}
	var replaced []pgtype.TID
	for _, c := range changes {
		head := RowHead{Key: c.Key, Seq: w.lastSeq + 1, origin: w.lastSeq + 1, live: true}
		switch c.Effect {
		case Repeats:
			w.carried.Add(c.Stored.Seq)
			continue
		case Replaces:
			head.origin, replaced = c.Stored.origin, append(replaced, c.Stored.at)
		case Yields:
			head.origin, head.live, head.yieldsTo = c.Stored.origin, false, c.Stored.Seq
		}
		w.lastSeq++
		w.carried.Add(head.Seq)
		row = Row[T]{*c.Record, head}
		rows.add(w.types, fields)
	}
	if err := w.Wait(); err != nil || rows.count == 0 {
		return err
	}
	w.copying.Go(func() error {
		if err := w.tx.atRows(ctx, `UPDATE `+t.name+` SET live = false`, replaced); err != nil {
			return err
		}
		return w.tx.copyInto(ctx, t.name, "property, "+headColumns+", "+t.columns, rows)
	})
	return nil
}

// ImportFacts is what is kept of an import, besides what users see, to judge later ones by.
type ImportFacts struct {
	// ActiveOn is the latest day on which one of its reservations was booked, changed or cancelled.
	ActiveOn hotel.Date
	WithIDs  bool
	// Digest, Layout and Reading are hashes of the file, of its header, and of what it was taken to mean.
	Digest, Layout, Reading string
}

// Finish enters the import in the property's list, and sets its ID.
func (w *ImportWriter) Finish(ctx context.Context, i *Import, facts ImportFacts) error {
	if err := w.Wait(); err != nil {
		return err
	}
	err := w.tx.pg.QueryRow(ctx, `
		INSERT INTO imports (property, kind, source, actor, added, changed, unchanged, skipped, lacking,
			active_on, with_ids, digest, layout, reading, carried, last_seq)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16) RETURNING id`,
		w.tx.key, i.Kind, i.Source, i.Actor, i.Added, i.Changed, i.Unchanged, i.Skipped, i.Lacking,
		facts.ActiveOn, facts.WithIDs, facts.Digest, facts.Layout, facts.Reading, w.carried.ranges(), w.lastSeq).Scan(&i.ID)
	if err != nil {
		return fmt.Errorf("listing the import: %w", err)
	}
	if i.Added+i.Changed+i.Lacking == 0 {
		return nil
	}
	if err := w.tx.Revise(ctx); err != nil || i.Kind != hotel.ReservationRecords {
		return err
	}
	return w.tx.AskRepricing(ctx)
}

// atRows runs an UPDATE or DELETE on the rows that lie at the given places.
func (tx *Tx) atRows(ctx context.Context, statement string, places []pgtype.TID) error {
	for some := range slices.Chunk(places, 1000) { // for many more, the planner would rather scan the table
		if _, err := tx.pg.Exec(ctx, statement+` WHERE ctid = ANY($1)`, pgx.QueryExecModeCacheDescribe, some); err != nil {
			return err
		}
	}
	return nil
}

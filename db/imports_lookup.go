package db

import (
	"context"

	"github.com/jackc/pgx/v5/pgtype"

	"pricer/hotel"
)

// Row is a stored record.
type Row[T any] struct {
	Record T
	RowHead
}

// RowHead is the columns that every table of records starts with.
type RowHead struct {
	// Key is a hash of what identifies the record, and Seq numbers the property's rows from 1.
	Key, Seq int64

	origin, yieldsTo int64
	live             bool
	at               pgtype.TID // where the row lies; valid while the property is locked
}

const headColumns = "key, seq, origin, yields_to, live"

func (h *RowHead) fields() []any { return []any{&h.Key, &h.Seq, &h.origin, &h.yieldsTo, &h.live} }

// selected returns the columns that rows expects.
func (t RecordTable[T]) selected() string { return `ctid, ` + headColumns + `, ` + t.columns }

// rows visits the rows of a query, once the import's own have been written. The Row is reused.
func (t RecordTable[T]) rows(ctx context.Context, w *ImportWriter, visit func(*Row[T]), sql string, args ...any) error {
	if err := w.Wait(); err != nil || w.Before == 0 {
		return err
	}
	var row Row[T]
	fields := append(append([]any{&row.at}, row.fields()...), t.fields(&row.Record)...)
	return w.tx.eachRow(ctx, fields, func() {
		visit(&row)
		row = Row[T]{}
	}, sql, append([]any{w.tx.key, w.Before}, args...)...)
}

// LookUp appends the rows in force from before the import that have the keys, in the keys' order.
// OFFSET 0 holds the planner to one index probe a key, whatever its statistics say.
func (t RecordTable[T]) LookUp(ctx context.Context, w *ImportWriter, rows []Row[T], keys []int64) ([]Row[T], error) {
	if w.Before == 0 {
		return rows, nil // without waiting, so that a first import prepares one batch while the last is written
	}
	err := t.rows(ctx, w, appendTo(&rows), `
		SELECT found.* FROM unnest($3::bigint[]) WITH ORDINALITY AS wanted (hash, place), LATERAL (
			SELECT `+t.selected()+` FROM `+t.name+` WHERE property = $1 AND key = wanted.hash AND live AND seq <= $2 OFFSET 0
		) AS found ORDER BY wanted.place`, keys)
	return rows, err
}

// EachWithID visits the reservations from before the import that have an id and arrive within a span.
func (w *ImportWriter) EachWithID(ctx context.Context, arrivals hotel.Span, visit func(*Row[hotel.Booking])) error {
	return ReservationTable.rows(ctx, w, visit, `
		SELECT `+ReservationTable.selected()+` FROM reservations
		WHERE EXISTS (SELECT FROM imports WHERE property = $1 AND with_ids)
			AND property = $1 AND live AND seq <= $2 AND id IS NOT NULL AND arrival BETWEEN $3 AND $4`, arrivals.From, arrivals.To)
}

// EachStanding visits the latest version of each reservation from before the
// import that may hold a room on a night from since on.
func (w *ImportWriter) EachStanding(ctx context.Context, since hotel.Date, visit func(*Row[hotel.Booking])) error {
	return ReservationTable.rows(ctx, w, visit, `
		SELECT `+ReservationTable.selected()+` FROM reservations r
		WHERE property = $1 AND live AND seq <= $2 AND (status = 'confirmed' AND departure >= $3 OR more IS NOT NULL)
			AND NOT EXISTS (
				SELECT FROM reservations later WHERE later.property = $1 AND later.key = r.key AND later.live AND later.id = r.id
					AND later.modified_on > coalesce(r.modified_on, '-infinity') OFFSET 0)`, since)
}

package db

import (
	"bytes"
	"context"
	"errors"
	"io"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"golang.org/x/sync/errgroup"

	"pricer/hotel"
	"pricer/internal/importer"
)

// importWriter is the state of one import as it is stored.
type importWriter struct {
	tx      *Tx
	report  *importer.Report
	lastSeq int64
	carried seqSet
}

func (w *importWriter) write(ctx context.Context, u *importer.Upload, knownUntil hotel.Date) error {
	switch u.Report.Kind {
	case importer.Reservations:
		return reservationTable.write(ctx, w, u.Bookings(knownUntil))
	case importer.BAR:
		return barTable.write(ctx, w, u.BAR())
	case importer.CompetitorRates:
		return shopTable.write(ctx, w, u.CompetitorRates())
	case importer.Forecasts:
		return forecastTable.write(ctx, w, u.Forecasts())
	default:
		return decisionTable.write(ctx, w, u.Decisions())
	}
}

// rowHead is the columns that every table of records starts with.
type rowHead struct {
	key, seq, origin, yieldsTo int64
	live                       bool
	at                         pgtype.TID // where the row lies; valid while the property is locked
}

const headColumns = "key, seq, origin, yields_to, live"

func (h *rowHead) fields(w *wire) {
	w.bigint(&h.key)
	w.bigint(&h.seq)
	w.bigint(&h.origin)
	w.bigint(&h.yieldsTo)
	w.bool(&h.live)
}

// read reads "ctid," and the head's columns.
func (h *rowHead) read(w *wire) {
	at := w.next()
	h.at = pgtype.TID{BlockNumber: be.Uint32(at), OffsetNumber: be.Uint16(at[4:]), Valid: true}
	h.fields(w)
}

// batch is some of an upload's groups on their way into a table.
type batch[T any] struct {
	heads    []rowHead // of the stored records, in the order of their keys
	stored   []T
	replaced []pgtype.TID
	copy     wire
}

// write takes a feed's batches in turn. Postgres copies one in while the next is made ready.
func (t recordTable[T]) write(ctx context.Context, w *importWriter, feed importer.Feed[T]) (err error) {
	var copying errgroup.Group
	defer func() { err = errors.Join(err, copying.Wait()) }()
	first := w.lastSeq == 0
	var b batch[T]
	for groups, err := range feed.Batches {
		b = batch[T]{heads: b.heads[:0], stored: b.stored[:0], copy: wire{out: make([]byte, 0, len(b.copy.out)*9/8)}}
		if err == nil && !first {
			if copying.Wait() != nil {
				return nil
			}
			err = t.lookUp(ctx, w.tx, &b, groups)
		}
		if err != nil {
			return err
		}
		if t.merge(w, &b, feed, groups); b.copy.err != nil || copying.Wait() != nil {
			return b.copy.err
		}
		if rows, replaced := b.copy.out, b.replaced; len(rows) > 0 && !w.report.DryRun {
			copying.Go(func() error { return t.store(ctx, w.tx, rows, replaced) })
		}
	}
	return nil
}

// lookUp finds the records in force that have the groups' keys. OFFSET 0 holds
// the planner to one index probe a key, whatever its statistics say.
func (t recordTable[T]) lookUp(ctx context.Context, tx *Tx, b *batch[T], groups []importer.Group[T]) error {
	keys := make([]int64, len(groups))
	for i, g := range groups {
		keys[i] = g.Key
	}
	var zero T
	return tx.eachRow(ctx, func(w *wire) {
		b.heads, b.stored = append(b.heads, rowHead{}), append(b.stored, zero)
		b.heads[len(b.heads)-1].read(w)
		t.fields(w, &b.stored[len(b.stored)-1])
	}, `SELECT found.* FROM unnest($2::bigint[]) WITH ORDINALITY AS wanted (hash, place), LATERAL (
			SELECT ctid, `+headColumns+`, `+t.columns+` FROM `+t.name+` WHERE property = $1 AND key = wanted.hash AND live OFFSET 0
		) AS found ORDER BY wanted.place`, tx.key, keys)
}

func (t recordTable[T]) merge(w *importWriter, b *batch[T], feed importer.Feed[T], groups []importer.Group[T]) {
	var steps []importer.Step[T]
	heads, stored := b.heads, b.stored
	width, property := uint16(strings.Count(headColumns+",property,"+t.columns, ",")+1), int(w.tx.key)
	for _, g := range groups {
		n := 0
		for n < len(heads) && heads[n].key == g.Key {
			n++
		}
		steps = feed.Merge(steps[:0], stored[:n], g.Records)
		for _, step := range steps {
			var old rowHead
			if step.Effect != importer.Adds {
				old = heads[step.Stored]
			}
			if step.Effect == importer.Replaces {
				b.replaced = append(b.replaced, old.at)
			}
			if head, isNew := w.take(step.Effect, g.Key, old); isNew {
				b.copy.out = be.AppendUint16(b.copy.out, width)
				head.fields(&b.copy)
				b.copy.int(&property)
				t.fields(&b.copy, step.Record)
			}
		}
		heads, stored = heads[n:], stored[n:]
	}
}

// take counts a record, and returns the head of its row if it needs a new one.
func (w *importWriter) take(effect importer.Effect, key int64, old rowHead) (head rowHead, isNew bool) {
	head = rowHead{key: key, seq: w.lastSeq + 1, origin: old.origin, live: true}
	switch effect {
	case importer.Adds:
		w.report.Added++
		head.origin = head.seq
	case importer.Replaces:
		w.report.Changed++
	case importer.Yields:
		w.report.Unchanged++
		head.live, head.yieldsTo = false, old.seq
	case importer.Repeats:
		w.report.Unchanged++
		w.carried.add(old.seq)
		return old, false
	}
	w.lastSeq++
	w.carried.add(head.seq)
	return head, true
}

func (t recordTable[T]) store(ctx context.Context, tx *Tx, rows []byte, replaced []pgtype.TID) error {
	if err := tx.atRows(ctx, `UPDATE `+t.name+` SET live = false`, replaced); err != nil {
		return err
	}
	const header, trailer = "PGCOPY\n\xff\r\n\x00\x00\x00\x00\x00\x00\x00\x00\x00", "\xff\xff"
	_, err := tx.pg.Conn().PgConn().CopyFrom(ctx, io.MultiReader(strings.NewReader(header), bytes.NewReader(rows), strings.NewReader(trailer)),
		`COPY `+t.name+` (`+headColumns+`, property, `+t.columns+`) FROM STDIN (FORMAT binary)`)
	return err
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

// seqSet is a set of seqs, as a sparse bitmap.
type seqSet map[int64]uint64

func (s *seqSet) add(seq int64) {
	if *s == nil {
		*s = seqSet{}
	}
	(*s)[seq/64] |= 1 << (seq % 64)
}

// ranges returns the first and last seq of each unbroken run, in order.
func (s seqSet) ranges() []int64 {
	ends := []int64{}
	for _, word := range slices.Sorted(maps.Keys(s)) {
		for set := s[word]; set != 0; set &= set - 1 {
			if seq := word*64 + int64(bits.TrailingZeros64(set)); len(ends) > 0 && ends[len(ends)-1] == seq-1 {
				ends[len(ends)-1] = seq
			} else {
				ends = append(ends, seq, seq)
			}
		}
	}
	return ends
}

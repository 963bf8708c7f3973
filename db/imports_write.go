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
	"pricer/internal/ingest/records"
)

// importWriter is the state of one import as it is stored.
type importWriter struct {
	tx      *Tx
	report  *records.Report
	lastSeq int64
	carried seqSet
}

func (w *importWriter) write(ctx context.Context, u *records.Upload, knownUntil hotel.Date) error {
	switch u.Report.Kind {
	case records.Reservations:
		return reservationTable.write(ctx, w, u.Bookings(knownUntil), func(b *batch[records.Booking]) error { return w.matchAcross(ctx, u, b) })
	case records.BAR:
		return barTable.write(ctx, w, u.BAR(), nil)
	case records.CompetitorRates:
		return shopTable.write(ctx, w, u.CompetitorRates(), nil)
	case records.Forecasts:
		return forecastTable.write(ctx, w, u.Forecasts(), nil)
	default:
		return decisionTable.write(ctx, w, u.Decisions(), nil)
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

// write takes a feed's batches in turn. Postgres copies one in while the next
// is made ready. lookAgain, if not nil, may revise the steps of a batch.
func (t recordTable[T]) write(ctx context.Context, w *importWriter, feed records.Feed[T], lookAgain func(*batch[T]) error) (err error) {
	var copying errgroup.Group
	defer func() { err = errors.Join(err, copying.Wait()) }()
	first, b := w.lastSeq == 0, &batch[T]{}
	for groups, err := range feed.Batches {
		if err != nil || !first && copying.Wait() != nil {
			return err
		}
		if b.reset(); !first {
			err = t.lookUp(ctx, w.tx, b, keysOf(groups))
		}
		if b.merge(feed, groups); err == nil && !first && lookAgain != nil {
			err = lookAgain(b)
		}
		if err != nil {
			return err
		}
		rows, replaced := t.encode(w, b)
		if rows.err != nil || copying.Wait() != nil {
			return rows.err
		}
		if len(rows.out) > 0 && !w.report.DryRun {
			copying.Go(func() error { return t.store(ctx, w.tx, rows.out, replaced) })
		}
	}
	return nil
}

// encode returns a batch's new rows as COPY takes them, and where the rows that they replace lie.
func (t recordTable[T]) encode(w *importWriter, b *batch[T]) (rows *wire, replaced []pgtype.TID) {
	const usualRow = 192 // bytes
	rows = &wire{out: make([]byte, 0, usualRow*len(b.steps))}
	width, property := uint16(strings.Count(headColumns+",property,"+t.columns, ",")+1), int(w.tx.key)
	var head rowHead
	for i, step := range b.steps {
		var old rowHead
		if step.Effect != records.Adds {
			old = b.heads[step.Stored]
		}
		if step.Effect == records.Replaces {
			replaced = append(replaced, old.at)
		}
		var isNew bool
		if head, isNew = w.take(step.Effect, b.keys[i], old); isNew {
			rows.out = be.AppendUint16(rows.out, width)
			head.fields(rows)
			rows.int(&property)
			t.fields(rows, step.Record)
		}
	}
	return rows, replaced
}

// take counts a record, and returns the head of its row if it needs a new one.
func (w *importWriter) take(effect records.Effect, key int64, old rowHead) (head rowHead, isNew bool) {
	head = rowHead{key: key, seq: w.lastSeq + 1, origin: old.origin, live: true}
	switch effect {
	case records.Adds:
		w.report.Added++
		head.origin = head.seq
	case records.Replaces:
		w.report.Changed++
	case records.Yields:
		w.report.Unchanged++
		head.live, head.yieldsTo = false, old.seq
	case records.Repeats:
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

func (s seqSet) has(seq int64) bool { return s[seq/64]&(1<<(seq%64)) != 0 }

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

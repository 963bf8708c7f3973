package db

import (
	"context"
	"slices"

	"pricer/hotel"
	"pricer/internal/ingest/records"
)

// batch is some of an upload's records on their way into a table.
type batch[T any] struct {
	// stored holds the records in force that the new ones may be versions of, and heads their rows.
	stored []T
	heads  []rowHead
	// steps holds the new records, and keys what each is to be stored under.
	steps []records.Step[T]
	keys  []int64
}

func (b *batch[T]) reset() { *b = batch[T]{b.stored[:0], b.heads[:0], b.steps[:0], b.keys[:0]} }

func keysOf[T any](groups []records.Group[T]) []int64 {
	keys := make([]int64, len(groups))
	for i, g := range groups {
		keys[i] = g.Key
	}
	return keys
}

// lookUp adds the records in force that have the keys, in the keys' order.
// OFFSET 0 holds the planner to one index probe a key, whatever its statistics say.
func (t recordTable[T]) lookUp(ctx context.Context, tx *Tx, b *batch[T], keys []int64) error {
	return tx.eachRow(ctx, t.into(b), `
		SELECT found.* FROM unnest($2::bigint[]) WITH ORDINALITY AS wanted (hash, place), LATERAL (
			SELECT ctid, `+headColumns+`, `+t.columns+` FROM `+t.name+` WHERE property = $1 AND key = wanted.hash AND live OFFSET 0
		) AS found ORDER BY wanted.place`, tx.key, keys)
}

func (t recordTable[T]) into(b *batch[T]) func(*wire) {
	return func(w *wire) {
		var zero T
		b.heads, b.stored = append(b.heads, rowHead{}), append(b.stored, zero)
		b.heads[len(b.heads)-1].read(w)
		t.fields(w, &b.stored[len(b.stored)-1])
	}
}

// merge sets each group against the stored records that have its key.
func (b *batch[T]) merge(feed records.Feed[T], groups []records.Group[T]) {
	end := 0
	for _, g := range groups {
		start := end
		for end < len(b.heads) && b.heads[end].key == g.Key {
			end++
		}
		b.steps = feed.Merge(b.steps, b.stored[start:end], g.Records)
		for i := len(b.keys); i < len(b.steps); i++ {
			b.steps[i].Stored, b.keys = b.steps[i].Stored+start, append(b.keys, g.Key)
		}
	}
}

// dropTaken drops, from start on, the stored records that the import already accounts for.
func (b *batch[T]) dropTaken(start int, carried seqSet) {
	var taken seqSet
	for _, step := range b.steps {
		if step.Effect != records.Adds {
			taken.add(b.heads[step.Stored].seq)
		}
	}
	heads, stored := b.heads[:start], b.stored[:start]
	for i := start; i < len(b.heads); i++ {
		if seq := b.heads[i].seq; !taken.has(seq) && !carried.has(seq) {
			heads, stored = append(heads, b.heads[i]), append(stored, b.stored[i])
		}
	}
	b.heads, b.stored = heads, stored
}

// matchAcross looks for the reservations that a batch would add among those that
// were stored without an id, if these have one, and the other way round.
func (w *importWriter) matchAcross(ctx context.Context, u *records.Upload, b *batch[records.Booking]) (err error) {
	var added []records.Step[records.Booking]
	var places []int
	for i, step := range b.steps {
		if step.Effect == records.Adds && u.MatchesAcross(step.Record) {
			added, places = append(added, records.Step[records.Booking]{Record: step.Record, Stored: -1}), append(places, i)
		}
	}
	start := len(b.stored)
	switch {
	case len(added) == 0:
		return nil
	case u.WithIDs:
		err = w.tx.lookUpWithoutIDs(ctx, b, added)
	default:
		err = w.tx.lookUpWithIDs(ctx, b, added)
	}
	b.dropTaken(start, w.carried)
	u.MatchAcross(added, b.stored[start:])
	for n, step := range added {
		step.Stored += start
		b.steps[places[n]], b.keys[places[n]] = step, records.Key(&step.Record.Reservation)
	}
	return err
}

func (tx *Tx) lookUpWithoutIDs(ctx context.Context, b *batch[records.Booking], like []records.Step[records.Booking]) error {
	keys := make([]int64, len(like))
	for i, step := range like {
		keys[i] = records.KeyWithoutID(&step.Record.Reservation)
	}
	slices.Sort(keys)
	return reservationTable.lookUp(ctx, tx, b, slices.Compact(keys))
}

// lookUpWithIDs has no index to use, so it reads nothing unless the property has
// had ids. IS TRUE makes the planner hash the dates rather than join them.
func (tx *Tx) lookUpWithIDs(ctx context.Context, b *batch[records.Booking], like []records.Step[records.Booking]) error {
	var booked, arrivals, departures []hotel.Date
	for _, step := range like {
		r := step.Record
		booked, arrivals, departures = append(booked, r.BookedOn), append(arrivals, r.Arrival), append(departures, r.Departure)
	}
	return tx.eachRow(ctx, reservationTable.into(b), `
		SELECT ctid, `+headColumns+`, `+reservationTable.columns+` FROM reservations
		WHERE EXISTS (SELECT FROM imports WHERE property = $1 AND with_ids) AND property = $1 AND live AND id IS NOT NULL
			AND ((booked_on, arrival, departure) IN (SELECT * FROM unnest($2::date[], $3::date[], $4::date[]))) IS TRUE`,
		tx.key, booked, arrivals, departures)
}

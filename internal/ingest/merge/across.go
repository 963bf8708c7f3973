package merge

import (
	"context"
	"slices"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/ingest/records"
)

// roundsAcross pair a booking that has an id with one that has none. They may
// well be from different sources, so the price must agree too.
var roundsAcross = []round{
	{across: true, price: true, status: true, cancelledOn: true},
	{across: true, price: true, status: true, undated: true},
	{across: true, price: true, ontoStanding: true},
	{across: true, price: true},
}

// acrossIndex holds stored rows that came the other way than the upload's, with
// or without ids. Each is read once, however many batches ask for it.
type acrossIndex struct {
	rows   map[likeness][]row
	loaded map[int64]bool // the keys that have been looked up
}

func acrossLikeness(b *hotel.Booking) likeness { return round{across: true, price: true}.likeness(b) }

func (x *acrossIndex) add(r *row) {
	l := acrossLikeness(&r.Record)
	x.rows[l] = append(x.rows[l], *r)
}

// matchAcross looks for the reservations that a batch would add among those that
// were stored without an id, if these have one; or with one, if the whole export has none.
func (m *reservationMerger) matchAcross(ctx context.Context, steps []step) error {
	if m.writer.Before == 0 || m.Explicit && !m.WithIDs {
		return nil
	}
	var added []*step
	for i := range steps {
		if s := &steps[i]; s.stored == nil && (s.ID != "") == m.WithIDs {
			added = append(added, s)
		}
	}
	if len(added) == 0 {
		return nil
	}
	if err := m.loadAcross(ctx, added); err != nil || len(m.across.rows) == 0 {
		return err
	}
	alike := map[likeness][]*step{}
	for _, s := range added {
		l := acrossLikeness(&s.Booking.Booking)
		alike[l] = append(alike[l], s)
	}
	for l, added := range alike {
		if free := slices.DeleteFunc(m.across.rows[l], func(r row) bool { return m.listed.Has(r.Seq) }); free != nil {
			m.across.rows[l] = free
			m.pairAcross(added, free)
		}
	}
	return nil
}

func (m *reservationMerger) loadAcross(ctx context.Context, added []*step) error {
	x := &m.across
	if x.rows == nil {
		if x.rows, x.loaded = map[likeness][]row{}, map[int64]bool{}; !m.WithIDs {
			return m.writer.EachWithID(ctx, m.Arrivals, x.add)
		}
	}
	var keys []int64
	for i := 0; i < len(added) && m.WithIDs; i++ {
		if key := records.KeyWithoutID(&added[i].Reservation); !x.loaded[key] {
			x.loaded[key], keys = true, append(keys, key)
		}
	}
	if len(keys) == 0 {
		return nil
	}
	rows, err := db.ReservationTable.LookUp(ctx, m.writer, nil, keys)
	for i := range rows {
		x.add(&rows[i])
	}
	return err
}

// pairAcross turns the steps that match a stored row into versions of it. A pair keeps its id.
func (m *reservationMerger) pairAcross(added []*step, stored []row) {
	tried := make([]step, len(added))
	for i, s := range added {
		tried[i] = *s
	}
	m.match(tried, stored, roundsAcross)
	for i, s := range added {
		if s.stored = tried[i].stored; s.stored == nil {
			continue
		}
		old := &s.stored.Record
		if s.ID == "" {
			s.ID, s.ModifiedOn, s.ModifiedAt, s.Nightly, s.More, s.Detail = old.ID, old.ModifiedOn, old.ModifiedAt, old.Nightly, old.More, old.Detail
		}
		if m.settle(s); s.effect == db.Repeats && old.ID == "" {
			s.effect = db.Replaces
		}
	}
}

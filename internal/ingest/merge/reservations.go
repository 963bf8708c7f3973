package merge

import (
	"context"
	"slices"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/ingest/records"
)

// What a merge notes in the report.
const (
	keptCancelled = "shown as standing, but left cancelled: the file has no activity later than the cancellation"
	keptRooms     = "reservations of which the file lists only some rooms; their other rooms stay"
	droppedRooms  = "reservations listed with fewer rooms than before; their other rooms are cancelled"
	reusedNumber  = "with the number of a reservation long before or after, kept as another reservation"
)

type row = db.Row[hotel.Booking]

// step is a booking of the upload, with the stored row that it is a version of, if any.
type step struct {
	*records.Booking
	stored *row
	effect db.Effect
}

// reservationMerger is the state of one import of reservations.
type reservationMerger struct {
	*merger
	// listed holds the Seq of each stored row that the upload accounts for.
	listed db.SeqSet
	// repeats counts the bookings that are as stored, and stale those that the store knows to be cancelled since.
	repeats, stale int
	// cancelDay is the day given to a cancellation that a file shows only by leaving something out.
	cancelDay hotel.Date
	across    acrossIndex
}

func writeReservations(ctx context.Context, base *merger) (err error) {
	m := &reservationMerger{merger: base, listed: db.SeqSet{}}
	if m.cancelDay, err = m.dayOfExport(ctx); err != nil {
		return err
	}
	var rows []row
	var steps []step
	var changes []db.Change[hotel.Booking]
	for groups, err := range m.Bookings() {
		if err != nil {
			return err
		}
		if rows, err = db.ReservationTable.LookUp(ctx, m.writer, rows[:0], keysOf(groups)); err != nil {
			return err
		}
		steps, changes = steps[:0], changes[:0]
		for g, stored := range byKey(groups, rows) {
			steps = m.appendSteps(steps, g.Records, stored)
		}
		if err := m.matchAcross(ctx, steps); err != nil {
			return err
		}
		for _, s := range steps {
			changes = append(changes, m.changeOf(s))
		}
		if err := db.ReservationTable.Write(ctx, m.writer, changes); err != nil {
			return err
		}
	}
	return m.cancelLacking(ctx)
}

// appendSteps sets the bookings of one key against the stored rows that have it.
func (m *reservationMerger) appendSteps(steps []step, incoming []records.Booking, stored []row) []step {
	start := len(steps)
	for i := range incoming {
		steps = append(steps, step{Booking: &incoming[i]})
	}
	if len(stored) == 0 {
		return steps
	}
	for _, s := range steps[start:] {
		if s.ID != "" {
			m.identify(s.Booking, stored)
		}
	}
	m.match(steps[start:], stored, rounds)
	for i := start; i < len(steps); i++ {
		if s := &steps[i]; s.stored != nil {
			m.settle(s)
		} else if earlier := versionBefore(s.Booking, stored); earlier != nil {
			m.fillIn(s.Booking, earlier)
		}
	}
	return steps
}

// identify gives b the id of the stored reservation that it is a version of, or
// one of its own if its number has only been used by unrelated ones.
func (m *reservationMerger) identify(b *records.Booking, stored []row) {
	number, related, used := b.Number(), "", false
	for i := range stored {
		if s := &stored[i].Record; s.Number() == number {
			if used = true; related == "" && !b.IsUnrelatedTo(&s.Reservation) {
				related = s.ID
			}
		}
	}
	if related != "" {
		b.ID = related
	} else if used {
		m.Report.Note(reusedNumber)
		b.ID = b.ReusedID()
	}
	for i := range stored {
		if stored[i].Record.ID == b.ID {
			m.listed.Add(stored[i].Seq)
		}
	}
}

// versionBefore returns the stored version that b follows, or nil.
func versionBefore(b *records.Booking, stored []row) (before *hotel.Booking) {
	for i := 0; i < len(stored) && b.ModifiedOn != 0; i++ {
		if s := &stored[i].Record; s.ID == b.ID && s.ModifiedOn < b.ModifiedOn && (before == nil || s.ModifiedOn > before.ModifiedOn) {
			before = s
		}
	}
	return before
}

// settle decides what a booking does to the stored one that it is a version of.
// An export neither takes back a cancellation that it may be older than, nor
// takes the date off one.
func (m *reservationMerger) settle(s *step) {
	b, stored := s.Booking, &s.stored.Record
	m.listed.Add(s.stored.Seq)
	m.fillIn(b, stored)
	same := records.SamePart(b.Reservation, stored.Reservation) && slices.EqualFunc(b.More, stored.More, records.SamePart) && !addsDetail(b, stored)
	switch {
	case same && b.ModifiedAt <= stored.ModifiedAt:
		s.effect = db.Repeats
		m.repeats++
	case b.ModifiedAt != 0 && b.ModifiedAt < stored.ModifiedAt:
		s.effect = db.Yields
	case m.Explicit || stands(stored) || stored.ModifiedAt != 0 && b.ModifiedAt > stored.ModifiedAt:
		s.effect = db.Replaces
	case b.StandingRooms() > stored.StandingRooms() && m.ActiveOn <= stored.KnownUntil:
		s.effect = db.Yields
		m.stale++
		m.Report.Note(keptCancelled)
	case isUndated(&b.Booking) && stored.CancelledOn != 0 && b.StandingRooms() >= stored.StandingRooms():
		s.effect = db.Yields
	default:
		s.effect = db.Replaces
	}
}

func (m *reservationMerger) changeOf(s step) db.Change[hotel.Booking] {
	b := &s.Booking.Booking
	if day, leaves := b.LeavesOn(); leaves {
		if b.KnownUntil = max(m.writer.KnownUntil, day); isUndated(b) {
			b.KnownUntil = max(b.KnownUntil, m.ActiveOn)
		}
	}
	if b.Detail != nil && b.More == nil && b.Detail.Instalments == nil {
		b.Detail = nil // the number of a reservation's only room tells nothing apart
	}
	m.count(s.effect)
	return db.Change[hotel.Booking]{Record: b, Key: records.Key(&b.Reservation), Effect: s.effect, Stored: s.stored}
}

func stands(b *hotel.Booking) bool { return b.Status == hotel.Confirmed }

func isUndated(b *hotel.Booking) bool { return b.Status == hotel.Cancelled && b.CancelledOn == 0 }

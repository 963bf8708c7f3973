package merge

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/ingest/records"
)

// Many systems export only what stands, so that a cancellation shows as a
// reservation that has gone. Whether a file is such a list is for the hotel to
// say. This file works out which stored reservations it would have listed.

const (
	// few is how many stays may be missing from just beyond one end of a file and
	// be taken for cancellations. If more are, that is where the export ends.
	few = 3
	// fewestRepeats is how many stored reservations a file must repeat to look complete.
	fewestRepeats = 3

	leftNewer    = "not in the file, but left standing: they were booked after its latest activity"
	leftOfOthers = "not in the file, but left standing: they came from another system's files"
	leftByChange = "not in the file, but left standing: unlike the complete files before it, it repeats few of the stored reservations"
	leftByFaults = "not in the file, but left standing: they may be among its bad rows"
)

// dayOfExport returns the last day that the file is known to cover: that of its
// latest activity, or of the import before it if that was on an earlier day than
// this one. It is before today, so that today's run sees what is dated by it.
func (m *reservationMerger) dayOfExport(ctx context.Context) (hotel.Date, error) {
	day := m.ActiveOn
	if !m.Explicit || m.Complete.Is(true) {
		at, err := m.tx.LastImport(ctx, hotel.ReservationRecords)
		if err != nil {
			return 0, err
		}
		if last := m.tx.Property.Today(at); !at.IsZero() && last < m.Today {
			day = max(day, last)
		}
	}
	return min(day, m.Today-1), nil
}

// cancelLacking cancels what a complete file lacks, and asks about a file that looks complete.
func (m *reservationMerger) cancelLacking(ctx context.Context) error {
	mayBeComplete := !m.Explicit && !m.ListsCancellations && !m.repeated && m.repeats >= fewestRepeats
	if m.Complete.Is(false) || !m.Complete.Is(true) && !mayBeComplete {
		return nil
	}
	lacking, err := m.lacking(ctx)
	if err != nil || len(lacking) == 0 {
		return err
	}
	stays, restates := countStays(lacking), m.repeats > 0 && m.repeats >= m.Report.Changed
	switch {
	case m.Complete.Given:
	case !m.Complete.Remembered:
		amongListed := slices.ContainsFunc(lacking, func(r row) bool { return r.Record.BookedOn >= m.FirstBooked })
		if restates && amongListed && m.repeats >= max(2*stays, len(lacking)) {
			return m.askComplete(lacking, "")
		}
		return nil
	case restates && stays <= max(min(5, m.repeats), m.repeats/4) && len(lacking) <= m.repeats:
	case restates && m.repeats >= max(fewestRepeats, len(lacking)/2) && !m.repeated:
		return m.askComplete(lacking, " That is far more than are usually cancelled at once.")
	default:
		m.Report.NoteMany(leftByChange, len(lacking))
		return nil
	}
	changes := make([]db.Change[hotel.Booking], len(lacking))
	for i := range lacking {
		changes[i] = db.Change[hotel.Booking]{Record: m.cancelled(&lacking[i].Record), Key: lacking[i].Key, Effect: db.Replaces, Stored: &lacking[i]}
	}
	m.Report.Lacking = len(lacking)
	return db.ReservationTable.Write(ctx, m.writer, changes)
}

func (m *reservationMerger) cancelled(stored *hotel.Booking) *hotel.Booking {
	b, parts := records.Booking{Booking: *stored}, stored.Parts()
	for i := range parts {
		if parts[i].Status == hotel.Confirmed {
			cancel(&parts[i].Reservation, max(m.cancelDay, b.ModifiedOn))
		}
	}
	b.SetParts(parts, false)
	b.KnownUntil = max(0, m.ActiveOn-1) // so that a fuller export of the same day brings it back
	return &b.Booking
}

func (m *reservationMerger) askComplete(lacking []row, remark string) error {
	example := slices.MinFunc(lacking, func(a, b row) int { return cmp.Or(a.Record.Arrival.Sub(b.Record.Arrival), cmp.Compare(a.Seq, b.Seq)) }).Record
	return m.Ask(records.Question{Option: "complete", Answers: []string{"true", "false"}, Text: fmt.Sprintf(
		"The file repeats %d reservations that are on the books and lacks %d others of the same dates, such as %s, which arrives on %s.%s "+
			"Is it complete, so that what it lacks has been cancelled?",
		m.repeats, len(lacking), cmp.Or(example.Number(), "one booked on "+example.BookedOn.String()), example.Arrival, remark)})
}

// lacking returns the standing reservations that the upload would list if it were complete, and does not.
func (m *reservationMerger) lacking(ctx context.Context) ([]row, error) {
	if err := m.writer.Wait(); err != nil {
		return nil, err
	}
	layouts, err := m.tx.ImportLayouts(ctx, hotel.ReservationRecords)
	if err != nil {
		return nil, err
	}
	layoutOf := func(seq int64) string {
		i, _ := slices.BinarySearchFunc(layouts, seq, func(l db.ImportLayout, seq int64) int { return cmp.Compare(l.LastSeq, seq) })
		return layouts[i].Layout
	}
	// A hotel may load each channel's own export. A file speaks for the layouts whose reservations it lists.
	covered := map[string]bool{}
	for seq := range m.listed.All() {
		covered[layoutOf(seq)] = true
	}
	var inside, early, late []row
	err = m.writer.EachStanding(ctx, cmp.Or(m.Complete.Span.From, min(m.Arrivals.From, m.cancelDay)), func(r *row) {
		if m.listed.Has(r.Seq) || r.Record.StandingRooms() == 0 {
			return
		}
		switch m.place(&r.Record, layoutOf(r.Seq) == m.Layout) {
		case inSpan:
			inside = append(inside, *r)
		case beforeSpan:
			early = append(early, *r)
		case afterSpan:
			late = append(late, *r)
		}
	})
	for _, margin := range [][]row{early, late} {
		if countStays(margin) <= few+m.repeats/200 && (len(inside) > 0 || m.Complete.Is(true)) {
			inside = append(inside, margin...)
		}
	}
	return slices.DeleteFunc(inside, func(r row) bool {
		layout := layoutOf(r.Seq)
		reason := m.reasonToSpare(&r.Record, covered[layout] || layout == m.Layout || len(covered) == 0)
		if reason != "" && m.Complete.Is(true) {
			m.Report.Note(reason)
		}
		return reason != ""
	}), err
}

func (m *reservationMerger) reasonToSpare(b *hotel.Booking, covered bool) string {
	// An export that is known to be old, or brings nothing new, may be from before a booking.
	news := m.Report.Added+m.Report.Changed > 0
	mayBeOld := m.repeated || m.stale > 0 || !news && !m.Complete.Given
	switch {
	case !covered:
		return leftOfOthers
	case m.MayHaveSkipped(b.Number()):
		return leftByFaults
	case mayBeOld && b.BookedOn > m.ActiveOn && b.BookedOn <= m.Today:
		return leftNewer
	}
	return ""
}

// placement is where a stored reservation lies against the span of a file.
type placement int

const (
	outsideSpan placement = iota
	inSpan
	beforeSpan // just before it
	afterSpan  // just after it
)

// place goes by the span that was stated, or else by the file's own arrivals and
// departures. Its first or last reservation may be the very one that has gone,
// so the margins reach half its length further, for files of the same layout.
func (m *reservationMerger) place(b *hotel.Booking, sameLayout bool) placement {
	arrival, departure := hotel.MaxDate, hotel.Date(0)
	for _, p := range b.Parts() {
		if p.Status == hotel.Confirmed {
			arrival, departure = min(arrival, p.Arrival), max(departure, p.Departure)
		}
	}
	if stated := m.Complete.Span; stated != (hotel.Span{}) {
		if max(arrival, departure-1) >= stated.From && arrival <= cmp.Or(stated.To, hotel.MaxDate) {
			return inSpan
		}
		return outsideSpan
	}
	// An export from today on leaves out the guests who have been and gone.
	// If it is not today's, it was made after its latest activity, and by the time seven more bookings would have come.
	length := m.Arrivals.To.Sub(m.Arrivals.From)
	toCome, reach := arrival > m.cancelDay.Add(min(7*length/max(1, m.Report.Records), 14)), length/2
	if m.Today <= m.Departures.From {
		toCome = arrival >= m.Today
	}
	switch {
	case arrival < m.Arrivals.From:
		if toCome && sameLayout && m.Arrivals.From.Sub(arrival) <= reach {
			return beforeSpan
		}
	case arrival > m.Arrivals.To:
		if sameLayout && arrival.Sub(m.Arrivals.To) <= reach {
			return afterSpan
		}
	case departure < m.Departures.From:
		if toCome || m.Arrivals.From > m.cancelDay {
			return beforeSpan
		}
	case departure > m.Departures.To && !m.ByNight():
		return afterSpan
	default:
		return inSpan
	}
	return outsideSpan
}

// countStays counts the rooms of a group, which are booked and cancelled together, as one.
func countStays(rows []row) int {
	stays := map[[2]hotel.Date]bool{}
	for i := range rows {
		stays[[2]hotel.Date{rows[i].Record.BookedOn, rows[i].Record.Arrival}] = true
	}
	return len(stays)
}

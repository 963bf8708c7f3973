package exchange

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"pricer/hotel"
	"pricer/internal/connect"
	"pricer/internal/ingest"
	"pricer/internal/ingest/records"
)

const (
	day = 24 * time.Hour
	// A full read covers departures up to daysAhead away. It goes back historyDays
	// the first time and then once a week, and recentDays on the other days.
	daysAhead, historyDays, recentDays = 550, 731, 35
	// overlap is how far before the latest change seen a pull starts, for changes that the vendor stored out of order.
	overlap = 10 * time.Minute
	// mostPages bounds a vendor that never ends its answer.
	mostPages = 2000
)

// cursor is how far a PMS has been read.
type cursor struct {
	// Changes is the time, by the vendor's clock, up to which every change is in.
	Changes time.Time `json:"changes"`
	// Unread holds the departures that the full read under way has yet to cover,
	// the latest first, and Page the place within its next span.
	Unread hotel.Span `json:"unread,omitzero"`
	Page   string     `json:"page,omitempty"`

	ReadAt       time.Time `json:"read_at"`
	HistoryAt    time.Time `json:"history_at"`
	OutOfOrderAt time.Time `json:"out_of_order_at"`
}

// pulling is a session that reads a PMS.
type pulling struct {
	*session
	from connect.Puller
	cursor
}

func (s *session) interval() time.Duration {
	return time.Duration(cmp.Or(s.account.EveryMinutes, 5)) * time.Minute
}

// pull fetches the changes and then, for as long as the next ones can wait, goes on with any full read.
func (s *session) pull(ctx context.Context, from connect.Puller) (rest, error) {
	p, done := &pulling{session: s, from: from}, rest{s.interval(), true}
	if err := load(s, &p.cursor); err != nil {
		return done, err
	}
	if s.account.Carries(hotel.ReservationsTopic) {
		if err := p.changes(ctx); err != nil {
			return done, err
		}
		for p.planFullRead(); p.Unread != (hotel.Span{}); {
			if s.now().Sub(s.account.Now) > s.interval() {
				return rest{}, nil
			}
			if err := p.readSpan(ctx); err != nil {
				return done, err
			}
		}
	}
	return done, p.outOfOrder(ctx)
}

func (p *pulling) changes(ctx context.Context) error {
	now := p.now()
	if p.Changes.IsZero() { // the history is read after this, so a day covers any difference of the clocks
		p.Changes = now.Add(-day)
		return nil
	}
	if p.Changes.After(now) { // the clock has been put back
		p.Changes = now.Add(-day)
	}
	const longest = connect.MaxQueryDays * day
	var latest time.Time
	for from, end := p.Changes.Add(-overlap), now.Add(day); from.Before(end); from = from.Add(longest) {
		q := connect.Query{ChangedFrom: from, ChangedTo: from.Add(min(longest, end.Sub(from)))}
		seen, err := p.read(ctx, &q, "changes")
		if err != nil {
			return err
		}
		latest = later(latest, seen)
	}
	if latest.After(now) { // a change made while the pages were being read may have missed them
		latest = now
	}
	p.Changes = later(later(p.Changes, latest), now.Add(-7*day))
	return save(ctx, p.session, &p.cursor)
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// planFullRead starts one a day, to mend what the vendor changed without saying so.
func (p *pulling) planFullRead() {
	now := p.now()
	if p.Unread != (hotel.Span{}) || now.Sub(p.ReadAt).Abs() < day {
		return
	}
	today := p.property.Today(now)
	if p.ReadAt.IsZero() {
		p.task.Report.Progress = new(0.0)
	}
	p.ReadAt, p.Unread = now, hotel.Span{From: today - recentDays, To: today + daysAhead}
	if now.Sub(p.HistoryAt) >= 7*day {
		p.HistoryAt, p.Unread.From = now, today-historyDays
	}
}

// readSpan keeps its place even if it fails, so that the next turn resumes there.
func (p *pulling) readSpan(ctx context.Context) error {
	q := connect.Query{Departures: hotel.Span{From: max(p.Unread.From, p.Unread.To-connect.MaxQueryDays+1), To: p.Unread.To}, Cursor: p.Page}
	_, err := p.read(ctx, &q, "departures "+q.Departures.String())
	if p.Page = q.Cursor; err == nil {
		p.Unread.To = q.Departures.From - 1
	} else if p.task.Failures%5 == 4 { // the vendor may no longer know the place
		p.Page = ""
	}
	report := &p.task.Report
	if left := p.Unread.To.Sub(p.Unread.From) + 1; left <= 0 {
		p.Unread, report.Progress = hotel.Span{}, nil
	} else if report.Progress != nil {
		report.Progress = new(1 - float64(left)/(historyDays+daysAhead+1))
	}
	return errors.Join(err, save(ctx, p.session, &p.cursor))
}

// read stores the pages of q, as many as it can get, and moves q's cursor past those.
func (p *pulling) read(ctx context.Context, q *connect.Query, label string) (latest time.Time, err error) {
	next, rooms := *q, map[string][]hotel.Reservation{}
	for n := 0; err == nil && (n == 0 || next.Cursor != ""); n++ {
		var page connect.Page
		if page, err = p.from.Reservations(ctx, next); err != nil {
			break
		}
		before, onPage := len(rooms), map[string][]hotel.Reservation{}
		for _, r := range page.Reservations {
			onPage[r.ID] = append(onPage[r.ID], r)
		}
		if maps.Copy(rooms, onPage); len(onPage) > 1 && len(rooms) == before || n == mostPages {
			err = errors.New("the same reservations came again as a further page")
			break
		}
		latest, next.Cursor = later(latest, page.LatestChange), page.Next
	}
	if err := p.keep(ctx, rooms, label); err != nil {
		return latest, err
	}
	q.Cursor = next.Cursor
	return latest, err
}

// keep imports reservations if they hold anything new, so that a quiet pull leaves no trace in the list of imports.
func (p *pulling) keep(ctx context.Context, rooms map[string][]hotel.Reservation, label string) error {
	upload := ingest.Upload{OnlyNews: true}
	for _, id := range slices.Sorted(maps.Keys(rooms)) {
		if err := check(rooms[id]); err != nil {
			p.note("reservation %.40q was left out: %v.", id, err)
		} else {
			upload.History.Reservations = append(upload.History.Reservations, rooms[id]...)
		}
	}
	if len(upload.History.Reservations) == 0 {
		return nil
	}
	upload.Options = records.Options{Kind: hotel.ReservationRecords, Name: KindOf(p.account.Kind).Title + ", " + label, RoomsShareID: true}
	_, err := ingest.Import(ctx, p.store, p.property.ID, p.connection.Name, p.now(), upload)
	return err
}

// check keeps one odd reservation from holding up all the others.
func check(rooms []hotel.Reservation) error {
	for _, r := range rooms {
		if r.ID == "" {
			return errors.New("it has no number")
		}
		if err := cmp.Or(r.Validate(), hotel.CheckText("its number, segment, room type or channel", r.ID+r.Segment+r.RoomType+r.Channel)); err != nil {
			return err
		}
	}
	return nil
}

// Package desk is the revenue desk: the one implementation of everything that a
// user can ask or do. The API, the dashboard and the commands are thin layers on
// it. Its answers are in major units of currency, ready to show.
//
// The desk does not check permissions; an actor is only a name for the audit log.
package desk

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/jobs"
)

// Desk is safe to share. A long-lived one must Follow, to hear of other
// processes' changes.
type Desk struct {
	Store  *db.Store
	Runner *jobs.Runner
	Log    *slog.Logger
	Now    func() time.Time

	shelves sync.Map // property id to *shelf
	keys    keyring
	bench   bench
}

// New returns a desk that tells the time with now.
func New(store *db.Store, log *slog.Logger, now func() time.Time) *Desk {
	return &Desk{Store: store, Runner: jobs.NewRunner(store, log, now), Log: log, Now: now, bench: newBench()}
}

// change is Store.Change for anything that alters what is served. The next
// request to this desk sees the result.
func (d *Desk) change(ctx context.Context, id string, f func(*db.Tx) error) error {
	defer d.outdate(id)
	return d.Store.Change(ctx, id, f)
}

// Span is an inclusive range of nights. A zero end is open.
type Span struct {
	From, To hotel.Date
}

// Check refuses a span that runs backwards.
func (s Span) Check() error {
	if s.To != 0 && s.To < s.From {
		return hotel.Invalidf("to, %s, is before from, %s", s.To, s.From)
	}
	return nil
}

// Within returns the half-open range of positions that s covers among the n
// nights from first on.
func (s Span) Within(first hotel.Date, n int) (start, end int) {
	start, end = max(0, min(n, s.From.Sub(first))), n
	if s.To != 0 {
		end = max(start, min(n, s.To.Sub(first)+1))
	}
	return start, end
}

// String returns the one night, or the first and the last.
func (s Span) String() string {
	if s.From == s.To {
		return s.From.String()
	}
	return s.From.String() + " to " + s.To.String()
}

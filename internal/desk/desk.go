// Package desk is the revenue desk: the one implementation of everything that a
// user can ask or do. The API, the dashboard and the commands are thin layers on
// it. Its answers are in major units of currency, ready to show.
//
// The desk does not check permissions; an actor is only a name for the audit log.
package desk

import (
	"context"
	"log/slog"
	"time"

	"pricer/db"
	"pricer/internal/serving"
	"pricer/jobs"
)

// Desk is safe to share. A long-lived one must Follow, to hear of other
// processes' changes.
type Desk struct {
	*serving.Cache
	Store  *db.Store
	Runner *jobs.Runner
	Log    *slog.Logger
	Now    func() time.Time

	simulations simulations
	studies     *studies
}

// New returns a desk that tells the time with now.
func New(store *db.Store, log *slog.Logger, now func() time.Time) *Desk {
	return &Desk{Cache: serving.NewCache(store, log, now), Store: store, Runner: jobs.NewRunner(store, log, now), Log: log, Now: now, simulations: newSimulations(), studies: newStudies()}
}

// change is Store.Change for anything that alters what is served. The next
// request to this desk sees the result.
func (d *Desk) change(ctx context.Context, id string, f func(*db.Tx) error) error {
	defer d.Invalidate(id)
	return d.Store.Change(ctx, id, f)
}

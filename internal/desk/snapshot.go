package desk

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/jobs"
	"pricer/pricing"
)

// Snapshot is what is served for a property at one moment. It never changes.
type Snapshot struct {
	Property hotel.Property
	// Calendar is nil, and Run zero, before the property's first run.
	Calendar *pricing.Calendar
	Run      db.Run
	// Served and Overrides are nil for a calendar other than the one on sale.
	Served    *db.Publication
	Overrides []hotel.Override
	// Alert says why the latest attempt made no calendar, or is empty.
	Alert   string
	StaleAt time.Time
}

// Stale reports whether a newer calendar should have been made by now.
func (s *Snapshot) Stale(now time.Time) bool { return !now.Before(s.StaleAt) }

// Snapshot returns the property as it is being served, from memory. While
// Postgres is away it returns the last one it had.
func (d *Desk) Snapshot(ctx context.Context, id string) (*Snapshot, error) {
	found, known := d.shelves.Load(id)
	if !known {
		// Only a property that exists gets a shelf.
		if err := d.Store.View(ctx, id, func(*db.Tx) error { return nil }); err != nil {
			return nil, err
		}
		found, _ = d.shelves.LoadOrStore(id, &shelf{})
	}
	s, _ := found.(*shelf)
	if held := s.held.Load(); held != nil && held.changes == s.changes.Load() {
		return held.Snapshot, nil
	}
	return d.restock(ctx, id, s)
}

// InMemory yields every snapshot that this desk holds, without asking Postgres.
func (d *Desk) InMemory(yield func(*Snapshot) bool) {
	for _, found := range d.shelves.Range {
		s, _ := found.(*shelf)
		if held := s.held.Load(); held != nil && !yield(held.Snapshot) {
			return
		}
	}
}

// Priced returns the snapshot of the run as of a morning, or, for the zero date,
// the one being served. It always has a calendar.
func (d *Desk) Priced(ctx context.Context, id string, asOf hotel.Date) (*Snapshot, error) {
	s, err := d.Snapshot(ctx, id)
	switch {
	case err != nil:
		return nil, err
	case s.Calendar != nil && (asOf == 0 || asOf == s.Calendar.AsOf):
		return s, nil
	case asOf == 0:
		return nil, hotel.NotFoundf("%s has no published prices yet; start a run with POST /runs or `trainer run`, and approve it if publishing is by approval. %s", id, s.Alert)
	}
	return d.ofRun(ctx, id, func(tx *db.Tx) (db.Run, error) { return tx.RunAsOf(ctx, asOf) })
}

// ofRun returns a snapshot of a calendar that is not on sale, under the policy
// that was live when it was made.
func (d *Desk) ofRun(ctx context.Context, id string, find func(*db.Tx) (db.Run, error)) (*Snapshot, error) {
	return db.Read(ctx, d.Store, id, func(tx *db.Tx) (s *Snapshot, err error) {
		s = &Snapshot{Property: tx.Property}
		if s.Run, err = find(tx); err != nil {
			return nil, err
		}
		if s.Calendar, err = tx.Calendar(ctx, s.Run.ID); err != nil {
			return nil, err
		}
		s.Property.LivePolicy, s.StaleAt = s.Calendar.Live, jobs.StaleAt(&s.Property, s.Run)
		return s, nil
	})
}

// shelf holds a property's snapshot. It is current while the count of changes
// stands where it stood before the snapshot was loaded.
type shelf struct {
	changes atomic.Int64
	held    atomic.Pointer[shelved]

	loading  sync.Mutex
	failedAt time.Time
}

type shelved struct {
	*Snapshot
	changes int64
}

func (d *Desk) outdate(id string) {
	if found, known := d.shelves.Load(id); known {
		s, _ := found.(*shelf)
		s.changes.Add(1)
	}
}

// restock loads a snapshot once for all the requests that wait on it. After a
// failure it leaves Postgres alone for a while and answers with what it has.
func (d *Desk) restock(ctx context.Context, id string, s *shelf) (*Snapshot, error) {
	const patience, rest = 3 * time.Second, time.Second
	s.loading.Lock()
	defer s.loading.Unlock()
	held, changes := s.held.Load(), s.changes.Load()
	old := &Snapshot{}
	if held != nil {
		if old = held.Snapshot; held.changes == changes || time.Since(s.failedAt) < rest {
			return old, nil
		}
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), patience)
		defer cancel()
	}
	fresh, err := db.Read(ctx, d.Store, id, func(tx *db.Tx) (*Snapshot, error) { return loadSnapshot(ctx, tx, old) })
	switch {
	case err == nil:
		s.held.Store(&shelved{fresh, changes})
		return fresh, nil
	case held == nil || errors.Is(err, hotel.ErrNotFound):
		s.held.Store(nil)
		return nil, err
	}
	s.failedAt = time.Now()
	d.Log.Warn("serving the last known rates", "property", id, "error", err)
	return old, nil
}

// loadSnapshot takes the calendar from old if it is still that run's.
func loadSnapshot(ctx context.Context, tx *db.Tx, old *Snapshot) (*Snapshot, error) {
	s := &Snapshot{Property: tx.Property}
	latest, err := tx.Runs(ctx, 1)
	if err != nil {
		return nil, err
	}
	if s.Overrides, err = tx.Overrides(ctx); err != nil {
		return nil, err
	}
	if s.Served, err = tx.Served(ctx); err == nil {
		s.Run, err = tx.Run(ctx, s.Served.Run)
	}
	if len(latest) > 0 && latest[0].AsOf >= s.Run.AsOf {
		s.Alert = latest[0].Message
	}
	switch {
	case errors.Is(err, hotel.ErrNotFound):
		return s, nil
	case err != nil:
		return nil, err
	}
	s.StaleAt = jobs.StaleAt(&s.Property, s.Run)
	if s.Calendar = old.Calendar; old.Run.ID != s.Run.ID || !old.Run.StartedAt.Equal(s.Run.StartedAt) {
		s.Calendar, err = tx.Calendar(ctx, s.Run.ID)
	}
	return s, err
}

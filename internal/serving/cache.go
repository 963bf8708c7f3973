// Package serving holds what is on sale in memory, and answers from there in
// major units of currency, ready to show.
package serving

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/publish"
)

// Cache holds every property's snapshot and every key. It is safe to share. A
// long-lived one must Follow, to hear of other processes' changes.
type Cache struct {
	store   *db.Store
	log     *slog.Logger
	now     func() time.Time
	entries sync.Map // property id to *entry
	keys    keyring
}

// NewCache returns an empty cache, which loads what it is asked for.
func NewCache(store *db.Store, log *slog.Logger, now func() time.Time) *Cache {
	return &Cache{store: store, log: log, now: now}
}

// Snapshot returns the property as it is being served, from memory. While
// Postgres is away it returns the last one it had.
func (c *Cache) Snapshot(ctx context.Context, id string) (*Snapshot, error) {
	found, known := c.entries.Load(id)
	if !known {
		// Only a property that exists gets an entry.
		if err := c.store.View(ctx, id, func(*db.Tx) error { return nil }); err != nil {
			return nil, err
		}
		found, _ = c.entries.LoadOrStore(id, &entry{})
	}
	s, _ := found.(*entry)
	if held := s.held.Load(); held != nil && held.changes == s.changes.Load() && !c.expired(held.Snapshot) {
		return held.Snapshot, nil
	}
	return c.reload(ctx, id, s)
}

// InMemory yields every snapshot that the cache holds, without asking Postgres.
func (c *Cache) InMemory(yield func(*Snapshot) bool) {
	for _, found := range c.entries.Range {
		s, _ := found.(*entry)
		if held := s.held.Load(); held != nil && !yield(held.Snapshot) {
			return
		}
	}
}

// Priced returns the snapshot of the run as of a morning, or, for the zero date,
// the one being served. It always has a calendar: one that is or was on sale, or a replay's.
func (c *Cache) Priced(ctx context.Context, id string, asOf hotel.Date) (*Snapshot, error) {
	return c.PricedFor(ctx, db.ReadRole, id, asOf)
}

// PricedFor is Priced for a role. One that may approve also gets a run that waits for approval.
func (c *Cache) PricedFor(ctx context.Context, role db.Role, id string, asOf hotel.Date) (*Snapshot, error) {
	s, err := c.Snapshot(ctx, id)
	switch {
	case err != nil:
		return nil, err
	case s.shadow != nil && asOf == s.shadow.Run.AsOf && role != db.ReadRole:
		return s.shadow, nil
	case s.Calendar != nil && (asOf == 0 || asOf == s.Calendar.AsOf):
		return s, nil
	case asOf == 0 && s.Property.Publishing == hotel.Shadow:
		return nil, hotel.NotFoundf("%s is in shadow mode, so no prices are on sale; GET /shadow shows Pricer's beside the hotel's own", id)
	case asOf == 0:
		return nil, hotel.NotFoundf("%s has no published prices yet; start a run with POST /runs or `trainer run`, and approve it if publishing is by approval. %s", id, s.Alert)
	}
	return db.Read(ctx, c.store, id, func(tx *db.Tx) (*Snapshot, error) {
		run, err := tx.RunAsOf(ctx, asOf, role != db.ReadRole)
		if err != nil {
			return nil, err
		}
		return ofRun(ctx, tx, run)
	})
}

// ofRun returns the snapshot of a run that is not the one on sale.
func ofRun(ctx context.Context, tx *db.Tx, run db.Run) (*Snapshot, error) {
	calendar, err := tx.Calendar(ctx, run.ID)
	if err != nil {
		return nil, err
	}
	s := &Snapshot{Property: tx.Property, Run: run, Booked: calendar.Booked()}
	s.Property.LivePolicy = calendar.Live
	s.OutOfOrder, err = tx.OutOfOrder(ctx, hotel.Span{From: run.AsOf})
	return s.show(calendar), err
}

// entry holds a property's snapshot. It is current while the count of changes
// stands where it stood before the snapshot was loaded.
type entry struct {
	changes atomic.Int64
	held    atomic.Pointer[loaded]

	loading  sync.Mutex
	failedAt time.Time
}

type loaded struct {
	*Snapshot
	changes int64
}

// Invalidate makes the next request for the property load it again.
func (c *Cache) Invalidate(id string) {
	if found, known := c.entries.Load(id); known {
		s, _ := found.(*entry)
		s.changes.Add(1)
	}
}

// reload loads a snapshot once for all the requests that wait on it. After a
// failure it leaves Postgres alone for a while and answers with what it has.
func (c *Cache) reload(ctx context.Context, id string, s *entry) (*Snapshot, error) {
	const patience, rest = 3 * time.Second, time.Second
	s.loading.Lock()
	defer s.loading.Unlock()
	held, changes := s.held.Load(), s.changes.Load()
	old := &Snapshot{}
	if held != nil {
		if old = held.Snapshot; held.changes == changes && !c.expired(old) || time.Since(s.failedAt) < rest {
			return old, nil
		}
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), patience)
		defer cancel()
	}
	fresh, err := c.load(ctx, id, old)
	switch {
	case fresh != nil:
		if s.held.Store(&loaded{fresh, changes}); err == nil {
			return fresh, nil
		}
		old = fresh
	case held == nil || errors.Is(err, hotel.ErrNotFound):
		s.held.Store(nil)
		return nil, err
	}
	s.failedAt = time.Now()
	c.log.Warn("serving the last known rates", "property", id, "error", err)
	return old, nil
}

// load first publishes the end of any override whose midnight has passed, so that
// this does not wait for a worker. If that fails, it returns the snapshot too.
func (c *Cache) load(ctx context.Context, id string, old *Snapshot) (*Snapshot, error) {
	read := func(tx *db.Tx) (*Snapshot, error) { return Load(ctx, tx, old) }
	s, err := db.Read(ctx, c.store, id, read)
	if err != nil || !c.expired(s) {
		return s, err
	}
	if err := publish.Expire(ctx, c.store, id, c.now); err != nil {
		return s, err
	}
	return db.Read(ctx, c.store, id, read)
}

func (c *Cache) expired(s *Snapshot) bool {
	return !s.expiresAt.IsZero() && !c.now().Before(s.expiresAt)
}

package serving

import (
	"context"
	"errors"
	"sync"
	"time"

	"pricer/hotel"
)

// Follow keeps every property's rates and every key in memory, and current,
// until ctx ends. It reconnects by itself after Postgres has been away.
func (c *Cache) Follow(ctx context.Context) {
	f := &follower{cache: c, wake: make(chan struct{}, 1)}
	var reloading sync.WaitGroup
	defer reloading.Wait()
	reloading.Go(func() { f.reload(ctx) })
	for {
		err := c.store.Listen(ctx, f)
		if ctx.Err() != nil {
			return
		}
		if f.connected {
			c.log.Warn("lost Postgres; serving from memory until it returns", "error", err)
		}
		f.connected = false
		time.Sleep(250 * time.Millisecond)
	}
}

// follower marks snapshots out of date the moment it hears of a change, and
// reloads them at leisure, so that they are there if Postgres goes away.
type follower struct {
	cache     *Cache
	connected bool
	changed   sync.Map // set of property ids
	wake      chan struct{}
}

func (f *follower) Polled(announced map[string]int64) {
	f.connected = true
	for held := range f.cache.InMemory {
		if id := held.Property.ID; announced[id] == held.announced && !f.cache.expired(held) {
			delete(announced, id)
		} else {
			announced[id] = 0 // changed, or gone
		}
	}
	for id := range announced {
		f.PropertyChanged(id)
	}
}

func (f *follower) Deaf() {
	f.cache.log.Warn("no notifications arrive from Postgres, as behind a transaction pooler; changes and revoked keys are noticed by polling, within a second or two")
}

func (f *follower) PropertyChanged(id string) {
	f.cache.Invalidate(id)
	f.changed.Store(id, struct{}{})
	select {
	case f.wake <- struct{}{}:
	default:
	}
}

func (f *follower) KeysChanged(ctx context.Context) error { return f.cache.reloadKeys(ctx) }

func (f *follower) reload(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-f.wake:
		}
		for changed := range f.changed.Range {
			f.changed.Delete(changed)
			id, _ := changed.(string)
			if _, err := f.cache.Snapshot(ctx, id); err != nil && ctx.Err() == nil && !errors.Is(err, hotel.ErrNotFound) {
				f.cache.log.Warn("loading rates", "property", id, "error", err)
			}
		}
	}
}

package desk

import (
	"context"
	"errors"
	"sync"
	"time"

	"pricer/hotel"
)

// Follow keeps every property's rates and every key in memory, and current,
// until ctx ends. It reconnects by itself after Postgres has been away.
func (d *Desk) Follow(ctx context.Context) {
	f := &follower{desk: d, wake: make(chan struct{}, 1)}
	var stocking sync.WaitGroup
	defer stocking.Wait()
	stocking.Go(func() { f.stock(ctx) })
	for {
		err := d.Store.Listen(ctx, f)
		if ctx.Err() != nil {
			return
		}
		if f.connected {
			d.Log.Warn("lost Postgres; serving from memory until it returns", "error", err)
		}
		f.connected = false
		time.Sleep(250 * time.Millisecond)
	}
}

// follower marks snapshots out of date the moment it hears of a change, and
// reloads them at leisure, so that they are there if Postgres goes away.
type follower struct {
	desk      *Desk
	connected bool
	changed   sync.Map // set of property ids
	wake      chan struct{}
}

func (f *follower) Listening(ctx context.Context) error {
	f.connected = true
	if err := f.KeysChanged(ctx); err != nil {
		return err
	}
	for held := range f.desk.InMemory { // it may be gone
		f.PropertyChanged(held.Property.ID)
	}
	properties, err := f.desk.Store.Properties(ctx)
	for _, p := range properties {
		f.PropertyChanged(p.ID)
	}
	return err
}

func (f *follower) PropertyChanged(id string) {
	f.desk.outdate(id)
	f.changed.Store(id, struct{}{})
	select {
	case f.wake <- struct{}{}:
	default:
	}
}

func (f *follower) KeysChanged(ctx context.Context) error { return f.desk.reloadKeys(ctx) }

func (f *follower) stock(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-f.wake:
		}
		for changed := range f.changed.Range {
			f.changed.Delete(changed)
			id, _ := changed.(string)
			if _, err := f.desk.Snapshot(ctx, id); err != nil && ctx.Err() == nil && !errors.Is(err, hotel.ErrNotFound) {
				f.desk.Log.Warn("loading rates", "property", id, "error", err)
			}
		}
	}
}

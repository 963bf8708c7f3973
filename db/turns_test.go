package db_test

import (
	"context"
	"sync"
	"testing"
	"time"

	"pricer/db"
	"pricer/internal/dbtest"
)

func TestChangesQueuedOnOnePropertyHoldUpNoOther(t *testing.T) {
	t.Parallel()
	store := dbtest.New(t)
	dbtest.Property(t, store, "busy")
	dbtest.Property(t, store, "other")
	var queued sync.WaitGroup
	defer queued.Wait()
	ctx, release := context.WithTimeout(t.Context(), 20*time.Second)
	defer release()
	for range 2 * store.Pool.Config().MaxConns {
		queued.Go(func() {
			_ = store.Change(ctx, "busy", func(*db.Tx) error { <-ctx.Done(); return nil }) // all are cancelled
		})
	}
	time.Sleep(300 * time.Millisecond)
	if err := store.Change(ctx, "other", func(*db.Tx) error { return nil }); err != nil {
		t.Error(err)
	}
}

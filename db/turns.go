package db

import (
	"context"
	"sync"
)

// turns queues a process's changes to each property before they take a connection.
// Left to wait on the row lock, those behind one long import would fill the pool
// and stop every other property.
type turns struct {
	mu     sync.Mutex
	queues map[string]*turnQueue
}

type turnQueue struct {
	taken   chan struct{}
	members int
}

// take runs f once no other f of that property is running.
func (t *turns) take(ctx context.Context, id string, f func() error) error {
	queue := t.count(id, +1)
	defer t.count(id, -1)
	select {
	case queue.taken <- struct{}{}:
		defer func() { <-queue.taken }()
		return f()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// count keeps a property's queue for as long as it has members.
func (t *turns) count(id string, change int) *turnQueue {
	t.mu.Lock()
	defer t.mu.Unlock()
	queue := t.queues[id]
	if queue == nil {
		queue = &turnQueue{taken: make(chan struct{}, 1)}
		t.queues[id] = queue
	}
	if queue.members += change; queue.members == 0 {
		delete(t.queues, id)
	}
	return queue
}

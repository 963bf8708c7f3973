package faults

import (
	"context"
	"net/http"
	"sync"
	"time"
)

// load is booking systems that ask for rates and quotes, and expect an answer every time.
type load struct {
	stop     func()
	mu       sync.Mutex
	answered int
	slowest  time.Duration
}

func (s server) underLoad(pause time.Duration, paths ...string) *load {
	ctx, cancel := context.WithCancel(s.t.Context())
	var callers sync.WaitGroup
	l := &load{stop: func() { cancel(); callers.Wait() }}
	s.t.Cleanup(l.stop)
	for range 2 {
		callers.Go(func() {
			for i := 0; ctx.Err() == nil && !s.t.Failed(); i++ {
				began := time.Now()
				s.ok(http.MethodGet, paths[i%len(paths)], "")
				l.mu.Lock()
				l.answered, l.slowest = l.answered+1, max(l.slowest, time.Since(began))
				l.mu.Unlock()
				time.Sleep(pause)
			}
		})
	}
	return l
}

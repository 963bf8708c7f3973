package db

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

const (
	probeEvery = time.Second
	// hungAfter is how long Postgres may leave a probe unanswered.
	hungAfter = 5 * time.Second
)

var errHung = errors.New("the server has stopped answering")

// watchdog turns a Postgres that hangs into one that refuses. Deadlines could not
// do that, since an import may rightly take minutes. It probes on a line of its
// own, and when that goes quiet it cuts every other and lets no new one be dialled.
type watchdog struct {
	direct *pgconn.Config

	mu    sync.Mutex
	hung  bool
	lines map[*line]struct{}
}

// watched makes config dial through a new watchdog.
func watched(config *pgconn.Config) *watchdog {
	w := &watchdog{direct: config.Copy(), lines: map[*line]struct{}{}}
	config.DialFunc = w.dial
	return w
}

// line is a connection that the watchdog can cut.
type line struct {
	net.Conn
	watchdog *watchdog
}

func (l *line) Close() error {
	l.watchdog.mu.Lock()
	defer l.watchdog.mu.Unlock()
	delete(l.watchdog.lines, l)
	return l.Conn.Close()
}

func (w *watchdog) dial(ctx context.Context, network, address string) (net.Conn, error) {
	w.mu.Lock()
	hung := w.hung
	w.mu.Unlock()
	if hung {
		return nil, errHung
	}
	conn, err := w.direct.DialFunc(ctx, network, address)
	if err != nil {
		return nil, err
	}
	l := &line{conn, w}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lines[l] = struct{}{}
	return l, nil
}

func (w *watchdog) setHung(hung bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.hung = hung; hung {
		for l := range w.lines {
			_ = l.Conn.Close() // whoever is using it gets the error
		}
		clear(w.lines)
	}
}

// watch probes until ctx ends. Only silence counts: a refusal is an answer.
func (w *watchdog) watch(ctx context.Context) {
	var probe *pgconn.PgConn
	for tick := time.Tick(probeEvery); ; {
		select {
		case <-ctx.Done():
			if probe != nil {
				_ = probe.Close(ctx)
			}
			return
		case <-tick:
		}
		var err error
		if probe == nil || probe.IsClosed() {
			probe, err = pgconn.ConnectConfig(ctx, w.direct)
		} else {
			pinging, cancel := context.WithTimeout(ctx, hungAfter)
			err = probe.Ping(pinging)
			cancel()
		}
		w.setHung(errors.Is(err, context.DeadlineExceeded) || pgconn.Timeout(err) && ctx.Err() == nil)
	}
}

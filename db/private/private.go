// Package private runs the Postgres that Pricer's commands share when no
// DATABASE_URL is set. The first process to attach starts it and the last to
// leave stops it. It listens on loopback only, behind a random password.
package private

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const poll = 4 * time.Millisecond

// Postgres is one process's use of the private server.
type Postgres struct {
	// URL connects as the superuser.
	URL string

	cluster *cluster
	using   *flock.Flock
}

// DefaultDir returns the folder to use when PRICER_DATA_DIR is not set.
func DefaultDir() (string, error) {
	if data := os.Getenv("XDG_DATA_HOME"); data != "" {
		return filepath.Join(data, "pricer"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("set PRICER_DATA_DIR or DATABASE_URL: %w", err)
	}
	return filepath.Join(home, ".local", "share", "pricer"), nil
}

// Attach joins the server kept in dir, creating and starting it if need be.
func Attach(ctx context.Context, dir string) (*Postgres, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("creating the data folder (PRICER_DATA_DIR chooses another): %w", err)
	}
	p := &Postgres{cluster: &cluster{dir: dir}, using: flock.New(filepath.Join(dir, "users.lock"))}
	err = p.alone(ctx, func() (err error) {
		if p.cluster.password, err = password(filepath.Join(dir, "password")); err != nil {
			return err
		}
		if p.URL, err = p.cluster.ensureRunning(ctx); err != nil {
			return err
		}
		return p.using.RLock()
	})
	if err != nil {
		return nil, fmt.Errorf("starting the private Postgres in %s: %w", dir, err)
	}
	return p, nil
}

// Keep starts the server again whenever it dies, until ctx ends.
func (p *Postgres) Keep(ctx context.Context, log *slog.Logger) {
	for tick := time.Tick(time.Second); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		if p.cluster.alive() {
			continue
		}
		log.Warn("the private Postgres has stopped; starting it again")
		err := p.alone(ctx, func() error {
			url, err := p.cluster.ensureRunning(ctx)
			if err == nil && url != p.URL {
				return errors.New("another program has taken its port; restart Pricer")
			}
			return err
		})
		if err != nil && ctx.Err() == nil {
			log.Error("starting the private Postgres", "error", err)
		}
	}
}

// Close leaves the server, and stops it if no other process is using it.
func (p *Postgres) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	return p.alone(ctx, func() error {
		if err := p.using.Unlock(); err != nil {
			return err
		}
		last, err := p.using.TryLock()
		if !last {
			return err
		}
		return errors.Join(p.cluster.stop(ctx), p.using.Unlock())
	})
}

// alone runs f while no other process is attaching or leaving.
func (p *Postgres) alone(ctx context.Context, f func() error) error {
	door := flock.New(filepath.Join(p.cluster.dir, "door.lock"))
	if _, err := door.TryLockContext(ctx, poll); err != nil {
		return err
	}
	return errors.Join(f(), door.Unlock())
}

func password(path string) (string, error) {
	stored, err := os.ReadFile(path)
	if len(stored) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return string(stored), err
	}
	fresh := rand.Text()
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_SYNC, 0o600)
	if err != nil {
		return "", err
	}
	_, err = file.WriteString(fresh)
	return fresh, errors.Join(err, file.Close())
}

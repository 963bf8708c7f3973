package cli

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/user"
	"path/filepath"
	"sync"
	"time"

	"pricer/db"
	"pricer/db/private"
	"pricer/internal/connect"
	"pricer/internal/connect/secret"
	"pricer/internal/desk"
)

// env is what a command works with. It opens the database only when asked.
type env struct {
	ctx            context.Context
	stdout, stderr io.Writer
	log            *slog.Logger

	postgres *private.Postgres
	opened   *desk.Desk
}

func newEnv(ctx context.Context) *env {
	var lines slog.Handler = slog.NewTextHandler(os.Stderr, nil)
	if os.Getenv("PRICER_LOG_FORMAT") == "json" {
		lines = slog.NewJSONHandler(os.Stderr, nil)
	}
	return &env{ctx: ctx, stdout: os.Stdout, stderr: os.Stderr, log: slog.New(lines)}
}

func dataDir() (string, error) {
	if dir := os.Getenv("PRICER_DATA_DIR"); dir != "" {
		return dir, nil
	}
	return private.DefaultDir()
}

// secretKey is kept beside the private Postgres, not in it, unless the operator gives one.
func secretKey() secret.Key {
	key := secret.Key{Text: os.Getenv(secret.Variable)}
	if dir, err := dataDir(); err == nil {
		key.File = filepath.Join(dir, "secret.key")
	}
	return key
}

// databaseURL returns DATABASE_URL, or else starts or joins the private Postgres.
func (e *env) databaseURL() (string, error) {
	if url := os.Getenv("DATABASE_URL"); url != "" {
		return url, nil
	}
	if e.postgres == nil {
		dir, err := dataDir()
		if err != nil {
			return "", err
		}
		if e.postgres, err = private.Attach(e.ctx, dir); err != nil {
			return "", err
		}
	}
	return e.postgres.URL, nil
}

func (e *env) desk() (*desk.Desk, error) {
	if e.opened == nil {
		destinations, err := connect.ParseDestinations(os.Getenv(connect.AllowVariable))
		if err != nil {
			return nil, err
		}
		url, err := e.databaseURL()
		if err != nil {
			return nil, err
		}
		store, err := db.Open(e.ctx, url)
		if err != nil {
			return nil, err
		}
		e.opened = desk.New(store, e.log, time.Now)
		e.opened.Runner.Exchange.Network.Allowed, e.opened.Runner.Exchange.Key = destinations, secretKey()
		if err := e.opened.FinishRestore(e.ctx, e.actor()); err != nil {
			return nil, fmt.Errorf("giving the restored rates new versions: %w", err)
		}
	}
	return e.opened, nil
}

// keepPostgres restarts the private Postgres whenever it dies, until stop is called.
func (e *env) keepPostgres() (stop func()) {
	ctx, cancel := context.WithCancel(e.ctx)
	var keeping sync.WaitGroup
	if e.postgres != nil {
		keeping.Go(func() { e.postgres.Keep(ctx, e.log) })
	}
	return func() { cancel(); keeping.Wait() }
}

func (e *env) close() error {
	if e.opened != nil {
		e.opened.Store.Close()
	}
	if e.postgres != nil {
		return e.postgres.Close()
	}
	return nil
}

// actor names the person at the terminal in the audit log.
func (e *env) actor() string {
	if u, err := user.Current(); err == nil {
		return u.Username + " (command line)"
	}
	return "command line"
}

// say writes a line that is not part of the command's result.
func (e *env) say(format string, args ...any) { fmt.Fprintf(e.stderr, format+"\n", args...) }

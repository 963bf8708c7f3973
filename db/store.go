// Package db keeps Pricer's data in Postgres. All work on a property happens in
// a Tx, from Store.View or Store.Change.
package db

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
)

// Store is a migrated database. It is safe to share.
type Store struct {
	Pool *pgxpool.Pool

	queue        *river.Client[pgx.Tx] // only inserts; jobs.Work runs them
	turns        turns
	stopWatching func()
	// wrote is when CheckWritable last stored something, in Unix seconds.
	wrote atomic.Int64
}

// leastConns is a run's two locks, and two connections to work with.
const leastConns = 4

// MostRuns is how many runs can hold their locks at once and leave the pool room to finish them.
func (s *Store) MostRuns() int { return int(s.Pool.Config().MaxConns-2) / 2 }

// Open connects to the database at url and brings its schema up to date.
func Open(ctx context.Context, url string) (*Store, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, errors.New("DATABASE_URL is not a Postgres address such as postgres://user:password@host:5432/name")
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = int32(12 + 2*runtime.GOMAXPROCS(0))
	}
	if config.MaxConns < leastConns {
		return nil, fmt.Errorf("pool_max_conns in DATABASE_URL must be at least %d", leastConns)
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = 5 * time.Second
	}
	if config.ConnConfig.RuntimeParams["application_name"] == "" {
		config.ConnConfig.RuntimeParams["application_name"] = "pricer"
	}
	if config.AfterConnect, err = preparation(ctx, config.ConnConfig); err != nil {
		return nil, fmt.Errorf("connecting to Postgres: %w", err)
	}
	watchdog := watched(&config.ConnConfig.Config)
	s := &Store{turns: turns{queues: map[string]*turnQueue{}}}
	if s.Pool, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return nil, fmt.Errorf("connecting to Postgres: %w", err)
	}
	watching, stop := context.WithCancel(context.WithoutCancel(ctx))
	s.stopWatching = stop
	go watchdog.watch(watching)
	if err = s.migrate(ctx); err == nil {
		s.queue, err = river.NewClient(riverpgxv5.New(s.Pool), &river.Config{})
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// preparation returns what each new connection does first. It moves to Pricer's
// schema, and has Postgres notice within a minute that a worker's machine has gone,
// and free its locks; the system's default is two hours.
func preparation(ctx context.Context, config *pgx.ConnConfig) (func(context.Context, *pgx.Conn) error, error) {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	defer conn.Close(ctx)
	script := `SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3`
	schema, isDefault, err := Home(ctx, conn)
	if !isDefault {
		script += `; SET search_path = ` + pgx.Identifier{schema}.Sanitize()
	}
	return func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, script)
		return errors.Join(err, registerDate(ctx, conn))
	}, err
}

// CheckWritable fails if Postgres is away, read-only or out of disk. Only a file
// that grows shows the last, so every few seconds it fills a table and takes it back.
func (s *Store) CheckWritable(ctx context.Context) error {
	const restSeconds = 3
	now := time.Now().Unix()
	if now-s.wrote.Load() < restSeconds {
		return s.Pool.Ping(ctx)
	}
	tx, err := s.Pool.Begin(ctx)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `CREATE UNLOGGED TABLE pricer_probe_`+rand.Text()+` AS SELECT repeat('x', 1000) FROM generate_series(1, 1000)`)
	if err = errors.Join(err, tx.Rollback(ctx)); err == nil {
		s.wrote.Store(now)
	}
	return err
}

// Close ends every connection.
func (s *Store) Close() {
	s.Pool.Close()
	s.stopWatching()
}

// Exclusively runs f while no other process holds the lock of that name. The
// lock goes with its connection, so a killed process frees it. Waiting for it
// takes no place in the pool, where it could starve the holder.
func (s *Store) Exclusively(ctx context.Context, name string, f func() error) error {
	for wait := 5 * time.Millisecond; ; wait = min(2*wait, 200*time.Millisecond) {
		if held, err := s.tryExclusively(ctx, name, f); held || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(wait):
		}
	}
}

// tryExclusively holds the lock in a transaction, which a pooler keeps on one connection.
func (s *Store) tryExclusively(ctx context.Context, name string, f func() error) (held bool, err error) {
	tx, err := s.Pool.Begin(ctx)
	if err != nil {
		return false, err
	}
	defer func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
		defer cancel()
		_ = tx.Rollback(ctx) // a failure closes the connection, which frees the lock too
	}()
	err = tx.QueryRow(ctx, `
		SELECT pg_try_advisory_xact_lock(hashtextextended($1, 0)), set_config('idle_in_transaction_session_timeout', '0', true)`,
		pgx.QueryExecModeSimpleProtocol, name).Scan(&held, nil) // an extended query's portal would keep its snapshot open
	if err != nil || !held {
		return false, err
	}
	return true, f()
}

// Unavailable reports whether err means that Postgres cannot be reached, so the
// same request may succeed later.
func Unavailable(err error) bool {
	if pg, ok := errors.AsType[*pgconn.PgError](err); ok {
		class := pg.Code[:2] // connection, resources, operator intervention
		return class == "08" || class == "53" || class == "57"
	}
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	_, network := errors.AsType[*net.OpError](err)
	return connecting || network || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, pgconn.ErrConnClosed)
}

// collect reads every row of a query into T, column by field.
func collect[T any](rows pgx.Rows, err error) ([]T, error) {
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, pgx.RowToStructByPos[T])
}

package db

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"

	"github.com/golang-migrate/migrate/v4"
	"github.com/golang-migrate/migrate/v4/database"
	migratepgx "github.com/golang-migrate/migrate/v4/database/pgx/v5"
	"github.com/golang-migrate/migrate/v4/source/iofs"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
)

// Migrations holds the schema, one numbered file a step.
//
//go:embed migrations/*.sql
var Migrations embed.FS

// migrate applies River's migrations and ours under one lock, since River's
// migrator takes none.
func (s *Store) migrate(ctx context.Context) error {
	if err := s.Pool.Ping(ctx); err != nil {
		return fmt.Errorf("connecting to Postgres: %w", err)
	}
	err := s.Exclusively(ctx, "migrate", func() error {
		queue, err := rivermigrate.New(riverpgxv5.New(s.Pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
		if err != nil {
			return err
		}
		if _, err := queue.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
			return err
		}
		return s.migrateOurs(ctx)
	})
	if err != nil {
		return fmt.Errorf("migrating the database: %w", err)
	}
	return nil
}

func (s *Store) migrateOurs(ctx context.Context) error {
	steps, err := fs.ReadDir(Migrations, "migrations")
	if err != nil {
		return err
	}
	var schema string
	if err := s.Pool.QueryRow(ctx, `SELECT current_schema()`).Scan(&schema); err != nil {
		return err
	}
	var version int
	var dirty bool
	// Any error here, such as a new database's missing table, leaves version at 0.
	_ = s.Pool.QueryRow(ctx, `SELECT version, dirty FROM `+pgx.Identifier{schema, "schema_migrations"}.Sanitize()).Scan(&version, &dirty)
	switch {
	case version > len(steps):
		return fmt.Errorf("its schema is version %d, from a later Pricer than this one (%d); upgrade Pricer", version, len(steps))
	case version == len(steps) && !dirty:
		return nil
	}
	source, err := iofs.New(Migrations, "migrations")
	if err != nil {
		return err
	}
	target, err := migratepgx.WithInstance(stdlib.OpenDBFromPool(s.Pool), &migratepgx.Config{})
	if err != nil {
		return err
	}
	defer target.Close()
	m, err := migrate.NewWithInstance("iofs", source, "pgx5", target)
	if err != nil {
		return err
	}
	if dirty {
		if err := m.Force(lastCompleted(version)); err != nil {
			return err
		}
	}
	if err := m.Up(); !errors.Is(err, migrate.ErrNoChange) {
		return err
	}
	return nil
}

// lastCompleted returns the version of a database that a killed process left
// marked dirty. A step is one transaction whose last statement clears the mark,
// so a step still marked has changed nothing.
func lastCompleted(dirtyVersion int) int {
	if dirtyVersion == 1 {
		return database.NilVersion
	}
	return dirtyVersion - 1
}

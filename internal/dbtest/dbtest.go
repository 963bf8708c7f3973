// Package dbtest gives each test a real Postgres database of its own: on the
// server at DATABASE_URL, or else on a private one that all test processes share.
package dbtest

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"pricer/db"
	"pricer/db/private"
	"pricer/hotel"
)

// Main runs a package's tests with the server kept up between them. Call it from TestMain.
func Main(m interface{ Run() int }) int {
	_, leave, err := server(context.Background())
	if err != nil {
		log.Print(err)
		return 1
	}
	code := m.Run()
	if err := leave(); err != nil {
		log.Print(err)
		return 1
	}
	return code
}

// New opens an empty, migrated database that is dropped when the test ends.
func New(t testing.TB) *db.Store {
	t.Helper()
	store, err := db.Open(t.Context(), URL(t))
	check(t, err)
	t.Cleanup(store.Close)
	return store
}

// Property stores a 100-room hotel in Lisbon with no schedule, after any changes.
func Property(t testing.TB, store *db.Store, id string, changes ...func(*hotel.Property)) hotel.Property {
	t.Helper()
	p := hotel.NewProperty(id)
	p.Rooms, p.Currency, p.Timezone, p.Schedule = 100, hotel.Currency{Code: "EUR", Digits: 2}, "Europe/Lisbon", hotel.ScheduleOff
	for _, change := range changes {
		change(&p)
	}
	_, err := store.CreateProperty(t.Context(), p, "test")
	check(t, err)
	return p
}

// URL is New for tests that connect, or start a program that connects, themselves.
func URL(t testing.TB) string {
	t.Helper()
	ctx := context.WithoutCancel(t.Context())
	address, leave, err := server(ctx)
	check(t, err)
	t.Cleanup(func() { check(t, leave()) })
	admin, err := pgx.Connect(ctx, address.String())
	check(t, err)
	t.Cleanup(func() { check(t, admin.Close(ctx)) })

	template, err := ensureTemplate(ctx, admin, *address)
	check(t, err)
	name := "pricer_test_" + strings.ToLower(rand.Text())
	_, err = admin.Exec(ctx, "CREATE DATABASE "+name+" TEMPLATE "+template)
	check(t, err)
	t.Cleanup(func() {
		_, err := admin.Exec(ctx, "DROP DATABASE "+name+" WITH (FORCE)")
		check(t, err)
	})
	address.Path = name
	return address.String()
}

func server(ctx context.Context) (address *url.URL, leave func() error, err error) {
	raw, leave := os.Getenv("DATABASE_URL"), func() error { return nil }
	if raw == "" {
		pg, err := private.Attach(ctx, filepath.Join(os.TempDir(), fmt.Sprint("pricer-test-", os.Getuid())))
		if err != nil {
			return nil, nil, err
		}
		raw, leave = pg.URL, pg.Close
	}
	address, err = url.Parse(raw)
	return address, leave, err
}

// ensureTemplate returns a migrated database named after the migrations' text.
func ensureTemplate(ctx context.Context, admin *pgx.Conn, address url.URL) (name string, err error) {
	digest := sha256.New()
	files, err := fs.Glob(db.Migrations, "migrations/*")
	for _, file := range files {
		text, readErr := db.Migrations.ReadFile(file)
		digest.Write(text)
		err = errors.Join(err, readErr)
	}
	name = fmt.Sprintf("pricer_template_%x", digest.Sum(nil)[:8])
	if _, lockErr := admin.Exec(ctx, "SELECT pg_advisory_lock(hashtext($1))", name); errors.Join(err, lockErr) != nil {
		return "", errors.Join(err, lockErr)
	}
	defer func() {
		_, unlockErr := admin.Exec(ctx, "SELECT pg_advisory_unlock_all()")
		err = errors.Join(err, unlockErr)
	}()
	var exists bool
	if err := admin.QueryRow(ctx, "SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1)", name).Scan(&exists); err != nil || exists {
		return name, err
	}
	address.Path = name + "_" + strings.ToLower(rand.Text())
	if _, err := admin.Exec(ctx, "CREATE DATABASE "+address.Path); err != nil {
		return "", err
	}
	store, err := db.Open(ctx, address.String())
	if err != nil {
		return "", err
	}
	store.Close()
	_, err = admin.Exec(ctx, "ALTER DATABASE "+address.Path+" RENAME TO "+name)
	return name, err
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

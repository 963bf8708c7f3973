package db_test

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/dbtest"
)

func TestMain(m *testing.M) { os.Exit(dbtest.Main(m)) }

func TestDatesRoundTrip(t *testing.T) {
	t.Parallel()
	store := dbtest.New(t)
	leap := hotel.NewDate(2028, 2, 29)
	var text string
	var back, null hotel.Date = 1, 1
	var isNull bool
	var list []hotel.Date
	err := store.Pool.QueryRow(t.Context(), `SELECT $1::date::text, '1999-12-31'::date, NULL::date, $2::date IS NULL, $3::date[]`,
		leap, hotel.Date(0), []hotel.Date{leap, 0}).Scan(&text, &back, &null, &isNull, &list)
	if err != nil || text != "2028-02-29" || back.String() != "1999-12-31" || null != 0 || !isNull || list[0] != leap || list[1] != 0 {
		t.Errorf("got %q %s %d %v %v, %v", text, back, null, isNull, list, err)
	}
}

func TestFailedChangeStoresNothing(t *testing.T) {
	t.Parallel()
	store := dbtest.New(t)
	dbtest.Property(t, store, "inn")
	failure := errors.New("late failure")
	err := store.Change(t.Context(), "inn", func(tx *db.Tx) error {
		return errors.Join(tx.Audit(t.Context(), "test", "wrote", ""), failure)
	})
	log, readErr := db.Read(t.Context(), store, "inn", func(tx *db.Tx) ([]db.AuditEntry, error) { return tx.AuditLog(t.Context(), 0, 10) })
	if !errors.Is(err, failure) || readErr != nil || len(log) != 1 {
		t.Errorf("got %v, then %v, %v", err, log, readErr)
	}
}

func TestMigrationSurvivesAKillAndARace(t *testing.T) {
	t.Parallel()
	url := dbtest.URL(t)
	store, err := db.Open(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	// What a process killed in the first step leaves behind.
	if _, err := store.Pool.Exec(t.Context(), `DROP SCHEMA public CASCADE; CREATE SCHEMA public;
		CREATE TABLE schema_migrations (version bigint PRIMARY KEY, dirty boolean NOT NULL);
		INSERT INTO schema_migrations VALUES (1, true)`); err != nil {
		t.Fatal(err)
	}
	var opens errgroup.Group
	for range 4 {
		opens.Go(func() error {
			again, err := db.Open(t.Context(), url)
			if err != nil {
				return err
			}
			defer again.Close()
			_, err = again.Properties(t.Context())
			return err
		})
	}
	if err := opens.Wait(); err != nil {
		t.Error(err)
	}
}

func TestEveryMigrationClearsItsDirtyMark(t *testing.T) {
	files, _ := fs.Glob(db.Migrations, "migrations/*")
	for _, file := range files {
		text, _ := db.Migrations.ReadFile(file)
		if last := "UPDATE schema_migrations SET dirty = false;\n"; !strings.HasSuffix(string(text), last) {
			t.Errorf("%s must end with %q, so that a kill leaves it done or undone", file, last)
		}
	}
}

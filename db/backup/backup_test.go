package backup

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"pricer/db"
	"pricer/internal/dbtest"
)

func TestMain(m *testing.M) { os.Exit(dbtest.Main(m)) }

func TestNoPasswordReachesACommandLine(t *testing.T) {
	u, _ := url.Parse("postgres://ann:one%40@db.example.com:5433/hotels?sslmode=require&password=two&sslpassword=three&pool_max_conns=9&options=-c%20a%3Db")
	if got, want := forLibpq(*u), "postgres://ann@db.example.com:5433/hotels?options=-c%20a%3Db&sslmode=require"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestBackupIsPrivateAndIsNotRestoredUnderARunningServer(t *testing.T) {
	address, path := dbtest.URL(t), filepath.Join(t.TempDir(), "pricer.dump")
	store, err := db.Open(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	d, err := Open(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close(t.Context())
	if err := d.Write(t.Context(), path); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v", info, err)
	}
	if _, err := d.Restore(t.Context(), path, path+".aside"); err == nil || !strings.Contains(err.Error(), "in use") {
		t.Errorf("got %v", err)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// query answers with the one value that sql selects.
func query[T any](t *testing.T, address, sql string) (value T) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), address)
	check(t, err)
	defer conn.Close(t.Context())
	results, err := conn.PgConn().Exec(t.Context(), sql).ReadAll()
	check(t, err)
	check(t, json.Unmarshal(results[len(results)-1].Rows[0][0], &value))
	return value
}

func TestTheMigrationsNameEveryTable(t *testing.T) {
	got := query[[]string](t, dbtest.URL(t), `SELECT json_agg(tablename) FROM pg_tables WHERE schemaname = 'public' AND tablename !~ '^river_|^schema_migrations$'`)
	if want := db.SchemaAt(math.MaxInt).Tables; !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("the database has %v, and a backup takes %v", got, want)
	}
}

// Each database also holds another program, which Pricer must neither copy nor touch.
func TestBackupAndRestoreBesideAnotherProgram(t *testing.T) {
	const other = `DROP SCHEMA public CASCADE; CREATE SCHEMA public; CREATE TABLE guests AS SELECT 'Ann' AS name; `
	path := filepath.Join(t.TempDir(), "pricer.dump")
	for i, place := range []struct{ schema, searchPath, migrations string }{
		{"pricer", "", `CREATE TABLE schema_migrations AS SELECT 3 AS version, false AS dirty`},
		{"rates", "rates", `CREATE TABLE schema_migrations AS SELECT '20240101' AS version`},
		{"pricer", "", `CREATE TABLE schema_migrations AS SELECT '20240101' AS version`},
	} {
		const theirs = `SELECT to_json(format('%s %s', g, m)) FROM public.guests g, public.schema_migrations m`
		address := dbtest.URL(t)
		before := query[string](t, address, other+place.migrations+"; "+theirs)
		if place.searchPath != "" {
			u, err := url.Parse(address)
			check(t, err)
			u.RawQuery = strings.TrimPrefix(u.RawQuery+"&search_path="+place.searchPath, "&")
			address = u.String()
		}
		if i > 0 {
			d, err := Open(t.Context(), address)
			check(t, err)
			_, err = d.Restore(t.Context(), path, "")
			check(t, errors.Join(err, d.Close(t.Context())))
		}
		store, err := db.Open(t.Context(), address)
		check(t, err)
		dbtest.Property(t, store, fmt.Sprint("inn-", i))
		store.Close()
		if got := query[int](t, address, `SELECT count(*) FROM `+place.schema+`.properties`); got != i+1 || query[string](t, address, theirs) != before {
			t.Errorf("%+v: %d properties, and the other program has %s", place, got, query[string](t, address, theirs))
		}

		d, err := Open(t.Context(), address)
		check(t, err)
		check(t, errors.Join(os.RemoveAll(path), d.Write(t.Context(), path), d.Close(t.Context())))
		if file, err := os.ReadFile(path); err != nil || bytes.Contains(file, []byte("guests")) {
			t.Errorf("%+v: the backup holds the other program's table; %v", place, err)
		}
	}
}

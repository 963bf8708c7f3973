package private_test

import (
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"pricer/db/private"
)

func exec(t *testing.T, url, sql string) error {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		return err
	}
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), sql)
	return err
}

// t.TempDir is closed to other users, so as root this also covers a data folder
// that the server's own user cannot walk to.
func TestFirstInStartsAndLastOutStops(t *testing.T) {
	dir := t.TempDir()
	var users [4]*private.Postgres
	var starts errgroup.Group
	for i := range users {
		starts.Go(func() (err error) {
			users[i], err = private.Attach(t.Context(), dir)
			return err
		})
	}
	if err := starts.Wait(); err != nil {
		t.Fatal(err)
	}
	address := users[0].URL
	if err := exec(t, address, "CREATE TABLE kept ()"); err != nil {
		t.Fatal(err)
	}
	stranger, _ := url.Parse(address)
	stranger.User = url.UserPassword("pricer", "guess")
	if exec(t, stranger.String(), "SELECT 1") == nil {
		t.Error("a wrong password was accepted")
	}
	if info, err := os.Stat(filepath.Join(dir, "password")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("password file: %v, %v", info, err)
	}

	for i, u := range users {
		if err := exec(t, address, "SELECT 1"); err != nil {
			t.Fatalf("with %d users left: %v", len(users)-i, err)
		}
		if err := u.Close(); err != nil {
			t.Fatal(err)
		}
	}
	if exec(t, address, "SELECT 1") == nil {
		t.Error("the server outlived its last user")
	}

	again, err := private.Attach(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	defer again.Close()
	if err := exec(t, again.URL, "TABLE kept"); err != nil {
		t.Errorf("after a restart: %v", err)
	}
}

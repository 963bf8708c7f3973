package backup

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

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

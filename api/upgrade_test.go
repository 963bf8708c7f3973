package api_test

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"pricer/db"
	"pricer/db/backup"
	"pricer/db/private"
	"pricer/internal/dbtest"
)

// The files in testdata/schema4 were recorded from commit 35e29a8, at this time.
const oldDump = "testdata/schema4/pricer.dump"

var recordedAt = time.Date(2027, 1, 5, 20, 0, 0, 0, time.UTC)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// loadOldDatabase makes the database exactly what that commit left.
func loadOldDatabase(t *testing.T, address string) {
	conn, err := pgx.Connect(t.Context(), address)
	must(t, err)
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), `DROP SCHEMA public CASCADE; CREATE SCHEMA public`)
	must(t, err)
	folders := private.Folders("pg_restore")
	if len(folders) == 0 {
		t.Skip("needs pg_restore")
	}
	if out, err := exec.Command(filepath.Join(folders[0], "pg_restore"), "--no-owner", "--exit-on-error", "--dbname="+address, oldDump).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
}

func restoreOldBackup(t *testing.T, address string) {
	d, err := backup.Open(t.Context(), address)
	must(t, err)
	defer d.Close(t.Context())
	_, err = d.Restore(t.Context(), oldDump, "")
	must(t, err)
}

// lacks returns the path of the first thing in an old answer that a new one does not say too.
func lacks(path string, now, old any) string {
	switch old := old.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for name := range old {
			if at := lacks(path+"."+name, fields[name], old[name]); at != "" {
				return at
			}
		}
	case []any:
		items, _ := now.([]any)
		if len(items) != len(old) {
			return fmt.Sprintf("%s has %d items, not %d", path, len(items), len(old))
		}
		for i := range old {
			if at := lacks(fmt.Sprint(path, ".", i), items[i], old[i]); at != "" {
				return at
			}
		}
	default:
		if now != old {
			return fmt.Sprintf("%s is %v, not %v", path, now, old)
		}
	}
	return ""
}

func TestWhatSchemaVersion4StoredOpensWhole(t *testing.T) {
	t.Parallel()
	file, err := os.Open("testdata/schema4/answers.json.gz")
	must(t, err)
	defer file.Close()
	text, err := gzip.NewReader(file)
	must(t, err)
	var answers map[string]any
	must(t, json.NewDecoder(text).Decode(&answers))

	for name, load := range map[string]func(*testing.T, string){"a database": loadOldDatabase, "a backup": restoreOldBackup} {
		t.Run(name, func(t *testing.T) {
			address := dbtest.URL(t)
			load(t, address)
			store, err := db.Open(t.Context(), address)
			must(t, err)
			t.Cleanup(store.Close)
			c := serverAt(t, store, func() time.Time { return recordedAt })
			c.key = c.newKey(db.AdminRole, "")
			for path, old := range answers {
				if at := lacks(path, decode[any](c.ok(http.MethodGet, "inn/"+path, "")), old); at != "" {
					t.Error(at)
				}
			}
			if due, err := store.ReissueDue(t.Context()); err != nil || due != (name == "a backup") {
				t.Errorf("new versions are due: %t, %v", due, err)
			}

			if s, err := c.desk.Snapshot(t.Context(), "inn"); err != nil || s.Property.WalkCost != 2 || !s.Property.Reprice || s.Property.MaxOverbooking != 0 {
				t.Errorf("the new settings are not at their defaults: %+v, %v", s, err)
			} else if n := s.Inventory(1); n.SellLimit != s.Property.Rooms || n.MinStay != 1 || float64(n.Booked) != *s.Calendar.Nights[1].State.RoomsTY {
				t.Errorf("a night that was published without restrictions has %+v", n)
			}

			const overridden = "2027-01-25"
			c.ok(http.MethodDelete, "inn/overrides/"+overridden, "")
			if got, own := c.rateOn(overridden).Rate, c.rates("?policy=optimizer&from=" + overridden).Rates[0].Rate; got != own || got == 140 {
				t.Errorf("beneath the override lay %v, and the optimiser's price is %v", got, own)
			}
			c.ok(http.MethodPost, approval(c.pending().Run), "")
			c.ok(http.MethodPost, approval(c.run(reprice, db.Pending)), "")
			live, table, apart := c.rates(""), c.rates("?policy=zak"), 0.0
			for i, r := range live.Rates {
				apart += math.Abs(r.Rate - table.Rates[i].Rate)
			}
			if live.Policy != "optimizer" || live.StandIn != nil || live.Stale || apart < 365 {
				t.Errorf("repricing gave %+v, %.0f in all from the table", live.RatesHeader, apart)
			}
			c.ok(http.MethodPost, "inn/publications/2/restore", "")
			if got := c.rateOn(overridden).Rate; got != 140 {
				t.Errorf("the first morning's list sold at 140, and is restored at %v", got)
			}
		})
	}
}

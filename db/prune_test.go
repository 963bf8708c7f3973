package db_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/dbtest"
	"pricer/pricing"
)

const day = 24 * time.Hour

// pastRun was made some days ago, as of a morning some days ago.
type pastRun struct {
	name       string
	made, asOf int
	status     db.RunStatus
	// What should be left of it.
	row, calendar bool
}

// store gives the run a model and a delivery as old as itself.
func (r pastRun) store(t *testing.T, store *db.Store, now time.Time) db.Run {
	t.Helper()
	run := db.Run{AsOf: hotel.DateOf(now).Add(-r.asOf), Status: r.status, StartedAt: now.Add(-time.Duration(r.made)*day - time.Hour)}
	err := store.Change(t.Context(), "inn", func(tx *db.Tx) (err error) {
		if r.status == db.Held {
			return tx.AddRun(t.Context(), &run, nil)
		}
		if run.DemandID, err = db.AddModel(t.Context(), store, db.ModelInfo{Owner: "demand/inn", AsOf: run.AsOf}, &r.name); err != nil {
			return err
		}
		if err := tx.AddRun(t.Context(), &run, &pricing.Calendar{AsOf: run.AsOf, Currency: tx.Property.Currency}); err != nil || r.status != db.Published {
			return err
		}
		rates := slices.Repeat([]hotel.Money{hotel.Money(run.ID)}, hotel.Horizon)
		list := hotel.PriceList{AsOf: run.AsOf, Base: rates, Rates: rates, Tests: []float32{}}
		served := &hotel.Publication{PriceList: list, Recommended: list, Day: run.AsOf, Run: run.ID, ChangedIn: []int64{}}
		served.Version = run.ID
		err = tx.PutConnection(t.Context(), &db.Connection{Name: "hook"}, []db.Flow{db.Push}, now)
		if err := errors.Join(err, tx.QueueDeliveries(t.Context(), served, now)); err != nil {
			return err
		}
		return tx.AppendPublication(t.Context(), served)
	})
	for _, table := range []string{"models", "deliveries"} {
		if err == nil {
			_, err = store.Pool.Exec(t.Context(), `UPDATE `+table+` SET created_at = $1 WHERE created_at > $2`, run.StartedAt, now.Add(-time.Minute))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func TestPruningKeepsWhatTheRuleSays(t *testing.T) {
	for name, history := range map[string][]pastRun{
		"a busy hotel": {
			{"held long ago", 500, 500, db.Held, false, false},
			{"published long ago", 450, 450, db.Published, true, false},
			{"last month", 31, 31, db.Published, true, false},
			{"run again that morning", 10, 10, db.Published, true, false},
			{"this month", 10, 10, db.Published, true, true},
			{"yesterday", 1, 1, db.Published, true, true},
			{"a fresh replay of an old morning", 2, 700, db.Archived, true, true},
			{"run again an hour ago", 0, 0, db.Published, true, true},
			{"on sale", 0, 0, db.Published, true, true},
		},
		"a hotel that has stopped": {
			{"older", 502, 502, db.Published, true, false},
			{"the morning before", 501, 501, db.Published, true, true},
			{"on sale", 500, 500, db.Published, true, true},
			{"rejected", 499, 499, db.Rejected, false, false},
			{"waiting for approval", 498, 498, db.Pending, true, true},
			{"an old replay", 100, 900, db.Archived, true, false},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			store, now := dbtest.New(t), time.Now()
			dbtest.Property(t, store, "inn")
			var runs []db.Run
			for _, r := range history {
				runs = append(runs, r.store(t, store, now))
			}
			before := priceLists(t, store)
			if pruned, err := store.Prune(t.Context(), now); err != nil || pruned.Deliveries != 2 {
				t.Errorf("got %+v, %v; want two old deliveries gone", pruned, err)
			}
			if after := priceLists(t, store); after != before {
				t.Errorf("the price history went from %s to %s", before, after)
			}
			for i, r := range history {
				r.check(t, store, runs[i])
			}
		})
	}
}

func (r pastRun) check(t *testing.T, store *db.Store, run db.Run) {
	t.Helper()
	_, row := db.Read(t.Context(), store, "inn", func(tx *db.Tx) (db.Run, error) { return tx.Run(t.Context(), run.ID) })
	_, calendar := db.Read(t.Context(), store, "inn", func(tx *db.Tx) (*pricing.Calendar, error) { return tx.Calendar(t.Context(), run.ID) })
	_, model := db.Model[string](t.Context(), store, run.DemandID)
	if (row == nil) != r.row || (calendar == nil) != r.calendar || (model == nil) != r.calendar {
		t.Errorf("%s: row: %v; calendar: %v; model: %v", r.name, row, calendar, model)
	}
}

func priceLists(t *testing.T, store *db.Store) string {
	t.Helper()
	var count int
	var digest string
	if err := store.Pool.QueryRow(t.Context(), `SELECT count(*), md5(string_agg(l::text, '' ORDER BY id)) FROM publications l`).Scan(&count, &digest); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(count, " lists, ", digest)
}

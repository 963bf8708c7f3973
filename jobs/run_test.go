package jobs

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/dbtest"
	"pricer/internal/ingest"
	"pricer/internal/market"
	"pricer/pricing"
)

func TestMain(m *testing.M) { os.Exit(dbtest.Main(m)) }

// rig is a runner on a database of its own, with a clock that the test sets.
type rig struct {
	*Runner
	t     *testing.T
	today hotel.Date
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, today: hotel.DateOf(time.Now().UTC())}
	r.Runner = NewRunner(dbtest.New(t), slog.New(slog.NewTextHandler(t.Output(), nil)), func() time.Time { return r.today.Time().Add(12 * time.Hour) })
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// open stores a small hotel whose records run up to the morning of until.
func (r *rig) open(id string, until hotel.Date, changes ...func(*hotel.Property)) hotel.History {
	r.t.Helper()
	sample := market.Small(30, until)
	dbtest.Property(r.t, r.store, id, append(changes, func(p *hotel.Property) { p.Rooms = sample.Property.Rooms })...)
	r.put(id, sample.History)
	return sample.History
}

func (r *rig) put(id string, h hotel.History) {
	r.t.Helper()
	r.must(r.store.Change(r.t.Context(), id, func(tx *db.Tx) error { return ingest.PutHistory(r.t.Context(), tx, h, r.today, "test") }))
}

func (r *rig) mustRun(req Request) db.Run {
	r.t.Helper()
	run, err := r.Run(r.t.Context(), req)
	r.must(err)
	return run
}

func read[T any](r *rig, id string, f func(*db.Tx, context.Context) (T, error)) T {
	r.t.Helper()
	found, err := db.Read(r.t.Context(), r.store, id, func(tx *db.Tx) (T, error) { return f(tx, r.t.Context()) })
	r.must(err)
	return found
}

func (r *rig) calendar(id string, run db.Run) *pricing.Calendar {
	return read(r, id, func(tx *db.Tx, ctx context.Context) (*pricing.Calendar, error) { return tx.Calendar(ctx, run.ID) })
}

func TestReplaysRepeatsAndReprices(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.open("inn", r.today)
	yesterday := r.mustRun(Request{Property: "inn", AsOf: r.today - 1})
	first := r.mustRun(Request{Property: "inn"})
	served := read(r, "inn", (*db.Tx).OnSale)

	replay := r.mustRun(Request{Property: "inn", AsOf: r.today - 30, Reprice: true})
	if replay.Status != db.Archived || !replay.Replay || !yesterday.Replay || first.Replay {
		t.Errorf("replay %+v, first %+v", replay, first)
	}
	if replay.ExpertID <= first.ExpertID || replay.DemandID <= first.DemandID {
		t.Error("a replay was priced with models from its future")
	}
	if now := read(r, "inn", (*db.Tx).OnSale); now.Run != first.ID {
		t.Errorf("a replay replaced the later calendar")
	}

	again, reprice := r.mustRun(Request{Property: "inn"}), r.mustRun(Request{Property: "inn", Reprice: true})
	if reprice.ExpertID != again.ExpertID || reprice.DemandID != again.DemandID {
		t.Error("repricing trained again")
	}
	if want := r.calendar("inn", first); !reflect.DeepEqual(r.calendar("inn", again), want) || !reflect.DeepEqual(r.calendar("inn", reprice), want) {
		t.Error("the same morning gave another calendar")
	}
	if now := read(r, "inn", (*db.Tx).OnSale); now.Version != served.Version {
		t.Errorf("no rate changed, yet the version went from %d to %d", served.Version, now.Version)
	}

	if _, err := r.Run(t.Context(), Request{Property: "inn", AsOf: r.today + 1}); !errors.Is(err, hotel.ErrInvalid) {
		t.Errorf("a run in the future: %v", err)
	}
	var queued int
	r.must(r.store.Pool.QueryRow(t.Context(), `SELECT count(*) FROM river_job`).Scan(&queued))
	if queued != 0 {
		t.Errorf("finished runs left %d jobs behind", queued)
	}
}

func TestAGroupIsTrainedOnce(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	ids := []string{"a", "b", "c"}
	for _, id := range ids {
		r.open(id, r.today, func(p *hotel.Property) { p.Group = "chain" })
	}
	runs := make([]db.Run, len(ids))
	var g errgroup.Group
	for i, id := range ids {
		g.Go(func() (err error) { runs[i], err = r.Run(t.Context(), Request{Property: id}); return err })
	}
	r.must(g.Wait())
	if runs[0].ExpertID != runs[1].ExpertID || runs[0].ExpertID != runs[2].ExpertID || runs[0].DemandID == runs[1].DemandID {
		t.Errorf("got %+v", runs)
	}
	r.put("c", hotel.History{Decisions: []hotel.Decision{{Date: r.today, DecidedOn: r.today - 1, Adjustment: 0.123}}})
	if r.mustRun(Request{Property: "a"}).ExpertID == runs[0].ExpertID {
		t.Error("another member's new decision did not reach the expert")
	}
}

func TestAScheduledRunHoldsWhenTheDataLooksBroken(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.open("silent", r.today-4)
	r.open("healthy", r.today)
	emptied := r.open("emptied", r.today).Reservations
	for id, lastGood := range map[string]hotel.Date{"silent": r.today - 4, "healthy": r.today - 1, "emptied": r.today - 1} {
		r.mustRun(Request{Property: id, AsOf: lastGood})
	}
	emptied = slices.DeleteFunc(emptied, func(x hotel.Reservation) bool { return x.Status != hotel.Confirmed || x.Arrival < r.today })
	for i := range emptied {
		emptied[i].Status, emptied[i].CancelledOn = hotel.Cancelled, r.today-1
	}
	r.put("emptied", hotel.History{Reservations: emptied})

	for id, alert := range map[string]string{"silent": "feed looks silent", "emptied": "The books fell"} {
		before := read(r, id, (*db.Tx).OnSale)
		run := r.mustRun(Request{Property: id, Scheduled: true})
		if run.Status != db.Held || !strings.Contains(run.Message, alert) || !reflect.DeepEqual(read(r, id, (*db.Tx).OnSale), before) {
			t.Errorf("%s: got %+v", id, run)
		}
	}
	if run := r.mustRun(Request{Property: "healthy", Scheduled: true}); run.Status != db.Published {
		t.Errorf("healthy: got %+v", run)
	}
	if run := r.mustRun(Request{Property: "emptied", Confirm: true}); run.Status != db.Published {
		t.Errorf("a confirmed run: got %+v", run)
	}

	r.put("silent", market.Small(30, r.today).History)
	schedules, err := r.store.Schedules(t.Context())
	r.must(err)
	if !schedules[0].Retry || schedules[1].Retry {
		t.Errorf("only the held property with new data should be tried again: %+v", schedules)
	}
}

func TestSeveralSchedulersRunEachPropertyOnce(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.today += 2 // two mornings after the properties are created
	nightly := func(p *hotel.Property) { p.Schedule = "0 3 * * *" }
	dbtest.Property(t, r.store, "no-base", nightly)
	r.open("a", r.today, nightly)
	r.open("b", r.today, nightly)

	ctx, stop := context.WithCancel(t.Context())
	var workers sync.WaitGroup
	for range 3 {
		workers.Go(func() {
			if err := NewRunner(r.store, r.log, r.now).Work(ctx); err != nil {
				t.Error(err)
			}
		})
	}
	runs := func(id string) []db.Run {
		return read(r, id, func(tx *db.Tx, ctx context.Context) ([]db.Run, error) { return tx.Runs(ctx, 10) })
	}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline) && (len(runs("a")) == 0 || len(runs("b")) == 0 || len(runs("no-base")) == 0); {
		time.Sleep(50 * time.Millisecond)
	}
	stop()
	workers.Wait()
	r.mustRun(Request{Property: "a", Scheduled: true})
	for id, want := range map[string]db.RunStatus{"a": db.Published, "b": db.Published, "no-base": db.Failed} {
		if got := runs(id); len(got) == 0 || want == db.Published && len(got) != 1 || got[0].Status != want || got[0].AsOf != r.today {
			t.Errorf("%s: got %+v", id, got)
		}
	}
}

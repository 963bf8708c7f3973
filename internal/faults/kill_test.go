package faults

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/jobs"
)

var kills = flag.Int("kills", 4, "how many processes TestKill kills")

// A victim starts some work on a property, kills the process at a random point of
// it, checks what must hold at once, and says how far the work had come.
type victim func(s *site, id string, wait func(longest time.Duration)) (reached string)

// casualty is a run that was accepted and then killed.
type casualty struct {
	site     *site
	id       string
	killedAt time.Time
}

func TestKillLeavesAWholeStateAndAnotherWorkerFinishes(t *testing.T) {
	t.Parallel()
	victims := []victim{workerInARun, serverInARun, serverInUploads, commandInAnImport}
	random := rand.New(rand.NewPCG(1, uint64(*kills)))
	wait := func(longest time.Duration) { time.Sleep(time.Duration(random.Int64N(int64(longest)))) }
	reached := map[string]int{}
	var casualties []casualty
	// Each few kills have a site of their own, and the doomed workers come first, so
	// that none takes up another victim's job and has it killed twice.
	for first := 0; first < *kills; first += 2 * len(victims) {
		s, count := newSite(t), min(*kills-first, 2*len(victims))
		for i := range count {
			id := s.open(first+i, s.today)
			kind := i * len(victims) / count
			reached[victims[kind](s, id, wait)]++
			if s.checkWhole(id) != s.today && s.hasJob(id) {
				casualties = append(casualties, casualty{s, id, time.Now()})
			}
			if kind == 0 && (i+1)*len(victims) >= count {
				s.worker() // the survivor, after the last doomed one
			}
		}
	}
	var slowest time.Duration
	for _, c := range casualties {
		slowest = max(slowest, c.awaitRescue())
	}
	t.Logf("%d kills: %v; %d runs were finished by another worker, the last %v after its kill", *kills, reached, len(casualties), slowest.Round(time.Second))
}

func (c casualty) awaitRescue() time.Duration {
	const limit = 2 * time.Minute
	s := c.site
	eventually(s.t, limit, c.id+" is priced", func() bool { return s.checkWhole(c.id) == s.today })
	const ofToday = ` FROM runs JOIN properties p ON p.key = property WHERE p.id = $1 AND as_of = $2`
	took := query[time.Time](s, `SELECT min(started_at + seconds * interval '1 second')`+ofToday, c.id, s.today).Sub(c.killedAt)
	if runs := query[int](s, `SELECT count(*)`+ofToday, c.id, s.today); took > limit || runs != 1 {
		s.t.Errorf("%s was run %d times, %v after the kill", c.id, runs, took)
	}
	return took
}

func (s *site) hasJob(id string, states ...string) bool {
	return query[bool](s, `
		SELECT EXISTS (SELECT FROM river_job WHERE kind = 'run' AND args ->> 'property' = $1 AND coalesce(state::text = ANY ($2), true))`, id, states)
}

// checkWhole returns the morning being served, after checking that the price list,
// its run and its overrides all belong together.
func (s *site) checkWhole(id string) (asOf hotel.Date) {
	ctx := s.t.Context()
	check(s.t, s.store.View(ctx, id, func(tx *db.Tx) error {
		served, err := tx.OnSale(ctx)
		check(s.t, err)
		calendar, err := tx.Calendar(ctx, served.Run)
		check(s.t, err)
		overrides, err := tx.Overrides(ctx)
		check(s.t, err)
		runs, err := tx.Runs(ctx, 1)
		check(s.t, err)
		want := calendar.PriceList(served.Policy)
		for _, o := range overrides {
			want.Rates[o.Date-want.AsOf] = o.Price(want.Base[o.Date-want.AsOf])
		}
		if asOf = served.AsOf; runs[0].ID != served.Run || calendar.AsOf != asOf || !slices.Equal(served.Rates, want.Rates) {
			s.t.Errorf("%s serves version %d of run %d, which does not match its overrides or %+v", id, served.Version, served.Run, runs[0])
		}
		return nil
	}))
	return asOf
}

// priceYesterday makes the old state, and returns a time that a run will end within.
func (s *site) priceYesterday(id string) time.Duration {
	run, err := jobs.NewRunner(s.store, nil, time.Now).Run(s.t.Context(), jobs.Request{Property: id, AsOf: s.today - 1})
	check(s.t, err)
	return time.Duration(1.2 * run.Seconds * float64(time.Second))
}

func (s *site) runReached(who, id string) string {
	if s.checkWhole(id) == s.today {
		return who + " after its run"
	}
	return who + " in a run"
}

func serverInARun(s *site, id string, wait func(time.Duration)) string {
	runTime, server := s.priceYesterday(id), s.serve("--no-workers")
	answered := make(chan int, 1)
	go func() {
		status, _ := server.call(http.MethodPost, id+"/runs", `{}`)
		answered <- status
	}()
	eventually(s.t, time.Minute, "the run is accepted", func() bool { return s.hasJob(id) || len(answered) > 0 })
	wait(runTime)
	server.kill()
	if status := <-answered; status != 0 && (status != http.StatusOK || s.checkWhole(id) != s.today) || !s.hasJob(id) && s.checkWhole(id) != s.today {
		s.t.Errorf("the run of %s was answered with %d, and is neither stored nor queued", id, status)
	}
	return s.runReached("server", id)
}

func workerInARun(s *site, id string, wait func(time.Duration)) string {
	runTime := s.priceYesterday(id)
	s.nightFalls(id)
	worker := s.worker()
	eventually(s.t, time.Minute, "the worker takes the run", func() bool { return s.hasJob(id, "running", "completed") })
	wait(runTime)
	worker.kill()
	return s.runReached("worker", id)
}

func serverInUploads(s *site, id string, wait func(time.Duration)) string {
	const size = 3000
	s.priceYesterday(id)
	server := s.serve("--no-workers")
	var uploaded, overridden []hotel.Date
	night, ended := s.today, make(chan struct{})
	go func() {
		defer close(ended)
		for ; ; night++ {
			if status, _ := server.call(http.MethodPost, id+"/reservations", s.bookings(night, size)); status != http.StatusOK {
				return
			}
			uploaded = append(uploaded, night)
			if status, _ := server.call(override(id, night, 77)); status != http.StatusOK {
				return
			}
			overridden = append(overridden, night)
		}
	}()
	eventually(s.t, time.Minute, "uploads are stored", func() bool { return s.booked(id, s.today) > 0 })
	wait(time.Second / 2)
	server.kill()
	<-ended
	for n := s.today; n <= night; n++ {
		if stored := s.booked(id, n); stored != size && (stored != 0 || slices.Contains(uploaded, n)) {
			s.t.Errorf("%s holds %d of the %d reservations for %s; acknowledged: %v", id, stored, size, n, uploaded)
		}
	}
	if kept := query[int](s, `SELECT count(*) FROM overrides JOIN properties p ON p.key = property WHERE p.id = $1 AND date = ANY ($2)`, id, overridden); kept != len(overridden) {
		s.t.Errorf("%s holds %d of its %d acknowledged overrides", id, kept, len(overridden))
	}
	return "server in uploads and overrides"
}

// commandInAnImport starts counting once the import's transaction is open.
func commandInAnImport(s *site, id string, wait func(time.Duration)) string {
	const size = 30_000
	s.priceYesterday(id)
	file := filepath.Join(s.t.TempDir(), "bookings.csv")
	check(s.t, os.WriteFile(file, []byte(s.bookings(s.today, size)), 0o600))
	command := s.start("pricer", "import", file, "--property", id)
	eventually(s.t, time.Minute, "the import starts to write", func() bool {
		return query[bool](s, `SELECT EXISTS (SELECT FROM pg_stat_activity
			WHERE datname = current_database() AND backend_xid IS NOT NULL AND query NOT LIKE '%river%')`) || s.booked(id, s.today) > 0
	})
	wait(time.Second / 2)
	command.kill()
	stored := s.booked(id, s.today)
	if stored != size && (stored != 0 || command.wait() == nil) {
		s.t.Errorf("%s holds %d of %d reservations", id, stored, size)
	}
	if check(s.t, s.start("pricer", "import", file, "--property", id).wait()); s.booked(id, s.today) != size {
		s.t.Errorf("%s holds %d of %d reservations after a second try", id, s.booked(id, s.today), size)
	}
	return fmt.Sprintf("import with %d rows stored", stored)
}

package faults

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"pricer/db/private"
	"pricer/internal/serving"
)

// ownPostgres is a server that this test started, and so may stop.
type ownPostgres struct {
	*private.Postgres
	t   *testing.T
	dir string
}

func startPostgres(t *testing.T) *ownPostgres {
	pg := &ownPostgres{t: t, dir: t.TempDir()}
	pg.attach()
	t.Cleanup(func() { check(t, pg.Close()) })
	return pg
}

func (pg *ownPostgres) attach() {
	var err error
	pg.Postgres, err = private.Attach(pg.t.Context(), pg.dir)
	check(pg.t, err)
}

func (pg *ownPostgres) postmaster() int {
	text, err := os.ReadFile(filepath.Join(pg.dir, "postgres", "data", "postmaster.pid"))
	check(pg.t, err)
	pid, err := strconv.Atoi(strings.Fields(string(text))[0])
	check(pg.t, err)
	return pid
}

func (pg *ownPostgres) stop() (resume func()) {
	check(pg.t, pg.Close())
	return pg.attach
}

// freeze suspends every process of the server, so that connections stay open and go quiet.
func (pg *ownPostgres) freeze() (resume func()) {
	conn, err := pgx.Connect(pg.t.Context(), pg.URL)
	check(pg.t, err)
	defer conn.Close(pg.t.Context())
	var backends []int
	postmaster := pg.postmaster()
	signal := func(sig syscall.Signal, pids ...int) {
		for _, pid := range pids {
			_ = syscall.Kill(pid, sig) // a backend may have just ended
		}
	}
	resume = sync.OnceFunc(func() { signal(syscall.SIGCONT, append(backends, postmaster)...) })
	pg.t.Cleanup(resume)
	signal(syscall.SIGSTOP, postmaster)
	check(pg.t, conn.QueryRow(pg.t.Context(), `SELECT array_agg(pid) FROM pg_stat_activity WHERE pid <> pg_backend_pid()`).Scan(&backends))
	signal(syscall.SIGSTOP, backends...)
	return resume
}

func TestRatesOutlivePostgres(t *testing.T) {
	t.Parallel()
	pg := startPostgres(t)
	s := siteOn(t, pg.URL)
	id, later := s.open(1, s.today), []string{s.open(2, s.today), s.open(3, s.today)}
	a, b := s.serve(), s.serve("--no-workers")
	a.ok(http.MethodPost, id+"/runs", `{}`)
	// Nobody has asked b for these rates before Postgres goes away.
	eventually(t, time.Minute, "b hears of the run", func() bool {
		return strings.Contains(b.ok(http.MethodGet, "/metrics", ""), `pricer_property_stale{property="`+id)
	})
	reads := []string{id + "/rates", fmt.Sprintf("%s/quote?arrival=%s&nights=3", id, s.today)}
	guests := a.underLoad(5*time.Millisecond, reads...)

	for i, outage := range []func() func(){pg.stop, pg.freeze} {
		before := a.ok(http.MethodGet, reads[0], "")
		resume := outage()
		t.Logf("outage %d: writes were refused within %v", i+1, s.expectRefusals(a, id).Round(time.Millisecond))
		if a.ok(http.MethodGet, reads[0], "") != before || b.ok(http.MethodGet, reads[1], "") == "" {
			t.Error("the rates changed in the outage")
		}
		resume()
		eventually(t, time.Minute, "writes work again", func() bool {
			status, _ := a.call(override(id, s.today, 70+i))
			return status == http.StatusOK
		})
		eventually(t, time.Minute, "b follows again", func() bool { return get[serving.Quote](b, reads[1]).Nights[0].Rate == float64(70+i) })
		s.store.Pool.Reset()
		s.nightFalls(later[i])
		eventually(t, 2*time.Minute, "the workers work again", func() bool {
			status, _ := b.call(http.MethodGet, later[i]+"/rates", "")
			return status == http.StatusOK
		})
	}
	guests.stop()
	t.Logf("%d reads, none refused, the slowest in %v", guests.answered, guests.slowest.Round(time.Millisecond))
}

// expectRefusals sends more writes at once than the server has connections.
func (s *site) expectRefusals(a server, id string) time.Duration {
	began := time.Now()
	var writers sync.WaitGroup
	refused := func(method, path, body string) {
		writers.Go(func() {
			if status, answer := a.call(method, path, body); status != http.StatusServiceUnavailable || !strings.Contains(answer, "try again") {
				s.t.Errorf("%s %s: %d %s", method, path, status, answer)
			}
		})
	}
	for range 8 {
		refused(override(id, s.today, 1))
		refused(http.MethodPost, id+"/reservations", s.bookings(s.today, 1))
		refused(http.MethodPost, id+"/runs", `{}`)
		refused(http.MethodPost, "/v1/keys", `{"role":"read"}`)
		refused(http.MethodGet, "/readyz", "")
	}
	writers.Wait()
	took := time.Since(began)
	if !strings.Contains(a.ok(http.MethodGet, "/metrics", ""), "\npricer_database_up 0\n") {
		s.t.Error("the metrics do not show the outage")
	}
	return took
}

func TestServerRestartsItsPrivatePostgres(t *testing.T) {
	t.Parallel()
	pg := startPostgres(t)
	s := siteOn(t, pg.URL)
	s.env = []string{"DATABASE_URL=", "PRICER_DATA_DIR=" + pg.dir}
	id, a := s.open(1, s.today), s.serve()
	a.ok(override(id, s.today, 70))
	check(t, syscall.Kill(pg.postmaster(), syscall.SIGKILL))
	eventually(t, time.Minute, "the server notices", func() bool { return strings.Contains(a.output(), "starting it again") })
	eventually(t, time.Minute, "writes work again", func() bool {
		status, _ := a.call(override(id, s.today+1, 71))
		return status == http.StatusOK
	})
	if overrides := a.ok(http.MethodGet, id+"/overrides", ""); !strings.Contains(overrides, `"rate":70`) {
		t.Errorf("an acknowledged override is lost: %s", overrides)
	}
	a.stop()
}

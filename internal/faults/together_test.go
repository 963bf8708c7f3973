package faults

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pricer/internal/publish"
	"pricer/internal/serving"
)

// receiver takes each message for the truth, and fails every third.
type receiver struct {
	mu       sync.Mutex
	messages int
	holds    publish.RatesOnSale
}

func (r *receiver) listen(t *testing.T) (url string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		r.mu.Lock()
		defer r.mu.Unlock()
		var m publish.RatesMessage
		if r.messages++; json.NewDecoder(req.Body).Decode(&m) != nil || r.messages%3 == 0 {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		if m.Data.Version < r.holds.Version {
			t.Errorf("version %d came after %d", m.Data.Version, r.holds.Version)
		}
		r.holds = m.Data
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func (r *receiver) has(rates serving.Rates) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.EqualFunc(r.holds.Rates, rates.Rates, func(a publish.RateOnSale, b serving.Rate) bool { return a.Date == b.Date && a.Rate == b.Rate })
}

func TestImportsOverridesAndRunsAtOnceLoseNothing(t *testing.T) {
	t.Parallel()
	const nights, size = 20, 2
	s, engine := newSite(t), &receiver{}
	s.env = append(s.env, "DATABASE_URL="+s.withOption("pool_max_conns", "4")) // the least, where a deadlock would show first
	id, servers := s.open(30, s.today), []server{s.serve(), s.serve()}
	servers[0].ok(http.MethodPut, id+"/webhook", fmt.Sprintf(`{"url":%q}`, engine.listen(t)))
	servers[0].ok(http.MethodPost, id+"/runs", `{}`)
	s.nightFalls(id)
	command := s.start("trainer", "run", "--property", id)
	var callers sync.WaitGroup
	for i := range nights {
		a, b, night := servers[i%2], servers[1-i%2], s.today.Add(i)
		callers.Go(func() {
			time.Sleep(time.Duration(i) * 100 * time.Millisecond)
			callers.Go(func() { a.ok(http.MethodPost, id+"/reservations", s.bookings(night, size)) })
			callers.Go(func() { b.ok(http.MethodPost, id+"/reservations", s.bookings(night, size)) })
			callers.Go(func() { a.ok(override(id, night, 200+i)) })
			if i%5 == 0 {
				b.ok(http.MethodPost, id+"/runs", `{"retrain":false}`)
			}
		})
	}
	callers.Wait()
	check(t, command.wait())

	const scheduled = `SELECT count(*) FROM runs WHERE scheduled`
	eventually(t, time.Minute, "the scheduled run is done", func() bool { return query[int](s, scheduled) > 0 })
	eventually(t, time.Minute, "both servers and the receiver agree", func() bool {
		return engine.has(get[serving.Rates](servers[0], id+"/rates")) && engine.has(get[serving.Rates](servers[1], id+"/rates"))
	})
	s.checkWhole(id)
	for i, night := range get[serving.Rates](servers[0], id+"/rates").Rates[:nights] {
		if stored := s.booked(id, night.Date); stored != size || night.Rate != float64(200+i) {
			t.Errorf("%s has %d reservations and the rate %g", night.Date, stored, night.Rate)
		}
	}
	if runs := query[int](s, scheduled); runs != 1 {
		t.Errorf("two schedulers made %d runs", runs)
	}
	for _, a := range servers {
		if a.stop(); strings.Contains(a.output(), "level=ERROR") || strings.Contains(a.output(), "DATA RACE") {
			t.Error("a server logged an error")
		}
	}
}

func TestEveryServerHearsOfAChange(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	id, a, b := s.open(1, s.today), s.serve("--no-workers"), s.serve("--no-workers")
	shows := func(words string) func() bool {
		return func() bool {
			_, answer := b.call(http.MethodGet, id+"/rates", "")
			return strings.Contains(answer, words)
		}
	}
	a.ok(http.MethodPost, id+"/runs", `{}`)
	calendar := eventually(t, 10*time.Second, "b has the calendar", shows(`"rates":[`))
	a.ok(override(id, s.today, 4321))
	overridden := eventually(t, 10*time.Second, "b has the override", shows(`"rate":4321`))
	a.ok(http.MethodDelete, "/v1/keys/1", "")
	revoked := eventually(t, 10*time.Second, "b refuses the key", shows(`"status":401`))
	t.Logf("the other server had the calendar after %v, the override after %v, the revocation after %v", calendar, overridden, revoked)
}

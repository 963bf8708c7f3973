package faults

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/connect"
	"pricer/internal/dbtest"
	"pricer/internal/ingest"
	"pricer/internal/market"
)

// site is one installation: a database, with an admin key, and the processes on it.
type site struct {
	t     *testing.T
	env   []string
	store *db.Store
	key   string
	// In zone it is about noon, so today lasts as long as the test.
	zone  string
	today hotel.Date
}

func newSite(t *testing.T) *site { return siteOn(t, dbtest.URL(t)) }

func siteOn(t *testing.T, address string) *site {
	t.Helper()
	store, err := db.Open(t.Context(), address)
	check(t, err)
	t.Cleanup(store.Close)
	_, key, err := store.CreateKey(t.Context(), "test", db.AdminRole, "")
	check(t, err)
	now := time.Now().UTC()
	return &site{
		t: t, store: store, key: key, env: []string{"DATABASE_URL=" + address, connect.AllowVariable + "=127.0.0.1"},
		zone: fmt.Sprintf("Etc/GMT%+d", now.Hour()-12), today: hotel.DateOf(now),
	}
}

// open stores a small hotel, with no schedule, whose records run up to the morning of until.
func (s *site) open(seed int, until hotel.Date) (id string) {
	s.t.Helper()
	sample := market.Small(uint64(seed), until)
	p := sample.Property
	p.Timezone, p.Schedule = s.zone, hotel.ScheduleOff
	_, err := s.store.CreateProperty(s.t.Context(), p, "test")
	check(s.t, err)
	check(s.t, s.store.Change(s.t.Context(), p.ID, func(tx *db.Tx) error { return ingest.PutHistory(s.t.Context(), tx, sample.History, s.today, "test") }))
	return p.ID
}

// nightFalls makes the scheduled run of those properties due.
func (s *site) nightFalls(ids ...string) {
	s.exec(`UPDATE properties SET settings = settings || '{"schedule": "0 3 * * *"}', scheduled_since = now() - interval '1 day' WHERE id = ANY ($1)`, ids)
}

// withOption returns the database's address with one more option.
func (s *site) withOption(name, value string) string {
	address, err := url.Parse(s.store.Pool.Config().ConnString())
	check(s.t, err)
	options := address.Query()
	options.Set(name, value)
	address.RawQuery = options.Encode()
	return address.String()
}

func (s *site) exec(sql string, args ...any) {
	s.t.Helper()
	_, err := s.store.Pool.Exec(s.t.Context(), sql, args...)
	check(s.t, err)
}

func query[T any](s *site, sql string, args ...any) (value T) {
	s.t.Helper()
	check(s.t, s.store.Pool.QueryRow(s.t.Context(), sql, args...).Scan(&value))
	return value
}

func (s *site) start(args ...string) *process { return start(s.t, s.env, args...) }

func (s *site) worker() *process { return s.start("trainer", "worker") }

// server is a running pricer serve, and a caller of it.
type server struct {
	*process
	base, key string
}

func (s *site) serve(flags ...string) server {
	s.t.Helper()
	p := s.start(append([]string{"pricer", "serve", "--addr", "127.0.0.1:0"}, flags...)...)
	return server{p, p.url(), s.key}
}

var caller = &http.Client{Timeout: 2 * time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 32}}

// call returns status 0 if no answer came. A path with no leading slash follows /v1/properties/.
func (s server) call(method, path, body string) (status int, answer string) {
	return s.stream(method, path, strings.NewReader(body))
}

func (s server) stream(method, path string, body io.Reader) (status int, answer string) {
	if !strings.HasPrefix(path, "/") {
		path = "/v1/properties/" + path
	}
	req, err := http.NewRequest(method, s.base+path, body)
	if err != nil {
		return 0, err.Error()
	}
	req.Header.Set("Content-Type", "application/json")
	if s.key != "" {
		req.Header.Set("Authorization", "Bearer "+s.key)
	}
	res, err := caller.Do(req)
	if err != nil {
		return 0, err.Error()
	}
	defer res.Body.Close()
	text, err := io.ReadAll(res.Body)
	if err != nil {
		return 0, err.Error()
	}
	return res.StatusCode, string(text)
}

// ok is call for a request that must succeed. Any goroutine may use it.
func (s server) ok(method, path, body string) string {
	s.t.Helper()
	status, answer := s.call(method, path, body)
	if status/100 != 2 {
		s.t.Errorf("%s %s: %d %s", method, path, status, answer)
	}
	return answer
}

func get[T any](s server, path string) (value T) {
	s.t.Helper()
	check(s.t, json.Unmarshal([]byte(s.ok(http.MethodGet, path, "")), &value))
	return value
}

// override is the request that sets a night's rate.
func override(id string, night hotel.Date, rate int) (method, path, body string) {
	return http.MethodPut, fmt.Sprintf("%s/overrides/%s", id, night), fmt.Sprintf(`{"rate":%d,"confirm":true}`, rate)
}

// bookings is a CSV file of that many one-night reservations, all for one night.
func (s *site) bookings(night hotel.Date, count int) string {
	var file strings.Builder
	file.WriteString("id,booked_on,arrival,departure,rate\n")
	for i := range count {
		fmt.Fprintf(&file, "%d-%d,%s,%s,%s,100\n", night, i, s.today-1, night, night+1)
	}
	return file.String()
}

// booked counts what is stored of the file that bookings made for that night.
func (s *site) booked(id string, night hotel.Date) int {
	return query[int](s, `SELECT count(*) FROM reservations r JOIN properties p ON p.key = r.property WHERE p.id = $1 AND r.id LIKE $2`,
		id, fmt.Sprintf("%d-%%", night))
}

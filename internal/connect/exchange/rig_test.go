package exchange_test

import (
	"bytes"
	"errors"
	"log/slog"
	"net/netip"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pricer/db"
	"pricer/features"
	"pricer/hotel"
	"pricer/internal/connect"
	"pricer/internal/connect/exchange"
	"pricer/internal/dbtest"
	"pricer/internal/desk"
	"pricer/jobs"
)

func TestMain(m *testing.M) { os.Exit(dbtest.Main(m)) }

// rig is a hotel with a database of its own, whose clock moves only when it is told to.
type rig struct {
	t *testing.T
	*desk.Desk
	exchange *exchange.Exchange
	property hotel.Property
	clock    atomic.Int64
	log      logBook
	// afterTurn, if set, runs after each turn at a task.
	afterTurn func()
}

type logBook struct {
	sync.Mutex
	text bytes.Buffer
}

func (l *logBook) Write(line []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.text.Write(line)
}

// newRig opens a hotel in Lisbon with a base BAR of 100 and suites a quarter dearer.
// It is ten days before the clocks go forward.
func newRig(t *testing.T, changes ...func(*hotel.Property)) *rig {
	r := &rig{t: t}
	r.clock.Store(time.Date(2026, 3, 19, 5, 0, 0, 0, time.UTC).UnixNano())
	r.Desk = desk.New(dbtest.New(t), slog.New(slog.NewTextHandler(&r.log, nil)), func() time.Time { return time.Unix(0, r.clock.Load()) })
	r.exchange = r.Runner.Exchange
	r.exchange.Network = connect.Network{Allowed: connect.Destinations{netip.MustParsePrefix("127.0.0.1/32")}, Sleep: func(time.Duration) {}}
	r.exchange.Key.Text = strings.Repeat("k", 32)
	r.property = dbtest.Property(t, r.Store, "inn", append([]func(*hotel.Property){func(p *hotel.Property) {
		p.Name, p.BaseBAR, p.PriceTests, p.RoomTypes = "Harbour Inn", 100_00, false, []hotel.Product{{Code: "STD"}, {Code: "SUITE", Percent: 25}}
	}}, changes...)...)
	return r
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (r *rig) must(_ any, err error) {
	r.t.Helper()
	check(r.t, err)
}

func (r *rig) today() hotel.Date { return r.property.Today(r.Now()) }

func (r *rig) pass(d time.Duration) { r.clock.Add(int64(d)) }

func (r *rig) put(name string, req exchange.Request) {
	r.t.Helper()
	r.must(r.PutConnection(r.t.Context(), "test", "inn", name, req))
}

func (r *rig) status(name string) desk.Connection {
	r.t.Helper()
	c, err := r.Connection(r.t.Context(), "inn", name, db.AdminRole)
	check(r.t, err)
	return c
}

func (r *rig) expect(name string, state exchange.State) desk.Connection {
	r.t.Helper()
	c := r.status(name)
	if c.State != state {
		r.t.Fatalf("%s is %s, want %s: pulls %+v, pushes %+v, alerts %+v", name, c.State, state, c.Pulls, c.Pushes, c.Alerts)
	}
	return c
}

func (r *rig) run() db.Run {
	r.t.Helper()
	run, err := r.Run(r.t.Context(), jobs.Request{Property: "inn", Reprice: true})
	check(r.t, err)
	return run
}

func (r *rig) override(night hotel.Date, rate float64) {
	r.t.Helper()
	r.must(r.Override(r.t.Context(), "test", "inn", hotel.Span{From: night, To: night}, "", desk.OverrideRequest{Rate: &rate, Confirm: true}))
}

func (r *rig) publishing(how hotel.Publishing) {
	r.t.Helper()
	check(r.t, r.Store.Change(r.t.Context(), "inn", func(tx *db.Tx) error {
		p := tx.Property
		p.Publishing = how
		return tx.SetProperty(r.t.Context(), p)
	}))
}

func (r *rig) onSale() *hotel.Publication {
	r.t.Helper()
	p, err := db.Read(r.t.Context(), r.Store, "inn", func(tx *db.Tx) (*hotel.Publication, error) { return tx.OnSale(r.t.Context()) })
	check(r.t, err)
	return p
}

// work moves the clock on, and gives each task that is then due a turn, as the sweep and the workers would.
// The turn has a goroutine of its own, which a test may end at any point as if its process were killed.
func (r *rig) work(after time.Duration) {
	r.t.Helper()
	ctx := r.t.Context()
	if r.pass(after); after > db.Lease { // leases go by the database's clock
		r.must(r.Store.Pool.Exec(ctx, `UPDATE tasks SET leased_until = NULL, queued_until = NULL WHERE leased_until IS NOT NULL OR queued_until IS NOT NULL`))
	}
	due, err := r.Store.DueTasks(ctx, r.Now())
	for _, job := range due {
		var turn sync.WaitGroup
		turn.Go(func() {
			_, failure := r.exchange.Do(ctx, job)
			err = errors.Join(err, failure)
		})
		if turn.Wait(); r.afterTurn != nil {
			r.afterTurn()
		}
	}
	check(r.t, err)
}

// settle works until a file has had time to rest, and a failed task to try again.
func (r *rig) settle() {
	r.t.Helper()
	r.work(11 * time.Minute)
	r.work(2 * time.Minute)
}

// night is what is on the books for one.
type night struct {
	rooms   int
	revenue hotel.Money
}

// sameBooks compares the stored books, as a run reads them, with the sums of the vendor's reservations.
func (r *rig) sameBooks(vendors []hotel.Reservation) {
	r.t.Helper()
	want := map[hotel.Date]night{}
	for _, v := range vendors {
		for i, revenue := range v.Nightly {
			if n := want[v.Arrival.Add(i)]; v.Status == hotel.Confirmed {
				want[v.Arrival.Add(i)] = night{n.rooms + v.Rooms, n.revenue + revenue}
			}
		}
	}
	asOf := r.today() + 1
	stored, err := db.Read(r.t.Context(), r.Store, "inn", func(tx *db.Tx) ([]hotel.Reservation, error) { return tx.Reservations(r.t.Context(), asOf) })
	check(r.t, err)
	got := map[hotel.Date]night{}
	for _, h := range features.NewBooks(stored, asOf).Holds {
		for d := h.Arrival; d < h.Departure && h.On(asOf); d++ {
			got[d] = night{got[d].rooms + int(h.Rooms), got[d].revenue + h.Revenue(d)}
		}
	}
	for d := asOf - 700; d < asOf+500; d++ {
		if got[d] != want[d] {
			r.t.Fatalf("%s holds %+v, and %+v at the vendor's", d, got[d], want[d])
		}
	}
}

// stay is a reservation of yesterday at a rate that goes up by one a night.
func (r *rig) stay(id string, daysOut, nights, rooms int) hotel.Reservation {
	s := hotel.Reservation{ID: id, BookedOn: min(r.today()-1, r.today().Add(daysOut-9)), Arrival: r.today().Add(daysOut), Departure: r.today().Add(daysOut + nights),
		Rooms: rooms, Status: hotel.Confirmed, Traits: hotel.Traits{Segment: "Direct"}}
	for i := range nights {
		s.Nightly = append(s.Nightly, hotel.Money(rooms*(100_00+i*100)))
	}
	return s
}

// keepsSecret fails if a word is in any of Pricer's tables, as text or as bytes, or in the log.
func (r *rig) keepsSecret(words ...string) {
	r.t.Helper()
	var all string
	check(r.t, r.Store.Pool.QueryRow(r.t.Context(), `
		SELECT concat((SELECT string_agg(query_to_xml(format('SELECT * FROM %I', tablename), true, true, '')::text, '')
		               FROM pg_tables WHERE schemaname = current_schema() AND tablename NOT IN ('runs', 'models')),
		              (SELECT string_agg(encode(secrets, 'escape'), '') FROM connections))`).Scan(&all))
	r.log.Lock()
	defer r.log.Unlock()
	for _, word := range words {
		if strings.Contains(all, word) || strings.Contains(r.log.text.String(), word) {
			r.t.Errorf("%q is in the database or the log", word)
		}
	}
}

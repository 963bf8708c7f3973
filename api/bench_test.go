package api_test

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"pricer/api"
	"pricer/db"
	"pricer/hotel"
	"pricer/internal/dbtest"
	"pricer/internal/desk"
	"pricer/internal/ingest"
	"pricer/internal/sharedtest"
	"pricer/jobs"
)

// BenchmarkResort times the real resort on the morning of 1 March 2017, without a network.
func BenchmarkResort(b *testing.B) {
	ctx, today, store := b.Context(), hotel.NewDate(2017, 3, 1), dbtest.New(b)
	must := func(err error) {
		if b.Helper(); err != nil {
			b.Fatal(err)
		}
	}
	d := desk.New(store, slog.New(slog.DiscardHandler), func() time.Time { return today.Time().Add(12 * time.Hour) })
	dbtest.Property(b, store, "resort", func(p *hotel.Property) { p.Rooms, p.Type, p.MaxOverbooking = 187, hotel.Resort, 0.05 })
	must(store.Change(ctx, "resort", func(tx *db.Tx) error {
		return ingest.PutHistory(ctx, tx, hotel.History{Reservations: sharedtest.Resort(b)}, today+hotel.Year, "test")
	}))
	_, key, err := store.CreateKey(ctx, "", db.AdminRole, "")
	must(err)
	server := api.New(d)
	call := func(method, path, body string) {
		req, res := httptest.NewRequest(method, "/v1/properties/resort"+path, strings.NewReader(body)), httptest.NewRecorder()
		req.Header = http.Header{"Authorization": {"Bearer " + key}, "Content-Type": {"application/json"}}
		if server.ServeHTTP(res, req); res.Code != http.StatusOK {
			b.Fatalf("%s: %d %s", path, res.Code, res.Body)
		}
	}
	run := func() { _, err := d.Run(ctx, jobs.Request{Property: "resort"}); must(err) }
	run()
	uploads := 0
	for _, timed := range []struct {
		name string
		do   func()
	}{
		{"run", run},
		{"night", func() { call(http.MethodGet, "/rates?from=2017-03-08&to=2017-03-08", "") }},
		{"quote", func() { call(http.MethodGet, "/quote?arrival=2017-03-08&nights=3", "") }},
		{"group-quote", func() { call(http.MethodPost, "/group-quote", `{"arrival":"2017-05-12","nights":4,"rooms":40}`) }},
		{"upload-and-reprice", func() {
			uploads++
			night := today.Add(20 + uploads%300)
			call(http.MethodPost, "/reservations", fmt.Sprintf(`[{"id":"N%d","booked_on":"%s","arrival":"%s","departure":"%s","rooms":36,"rate":90}]`, uploads, today, night, night+1))
			must(d.Runner.Reprice(ctx, "resort"))
		}},
	} {
		b.Run(timed.name, func(b *testing.B) {
			for b.Loop() {
				timed.do()
			}
		})
	}
}

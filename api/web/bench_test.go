package web_test

import (
	"net/http"
	"testing"

	"pricer/db"
	"pricer/internal/market"
)

// BenchmarkPages times each page of the demo's city hotel over HTTP, in a
// portfolio of 1,000 properties that share its calendar.
func BenchmarkPages(b *testing.B) {
	s := newSite(b)
	s.open(market.Demo(s.today)[0])
	_, err := s.desk.Store.Pool.Exec(b.Context(), `
		INSERT INTO properties (id, settings)
		SELECT 'copy-' || n, settings || jsonb_build_object('id', 'copy-' || n) FROM properties, generate_series(1, 999) n;
		INSERT INTO runs (property, as_of, status, message, scheduled, replay, revision, started_at, read_at, seconds, calendar)
		SELECT key, as_of, status, message, scheduled, replay, 0, started_at, read_at, seconds, calendar FROM runs, properties WHERE key <> property;
		INSERT INTO publications OVERRIDING SYSTEM VALUE
		SELECT (jsonb_populate_record(p, jsonb_build_object('id', -r.id, 'property', r.property, 'run', r.id))).* FROM publications p, runs r WHERE r.id <> p.run;
		ANALYZE`)
	check(b, err)
	v, night := s.signedIn(db.AdminRole, ""), "/p/city/nights/"+s.today.Add(14).String()
	for _, page := range [][2]string{
		{"portfolio", "/"}, {"today", "/p/city"}, {"calendar", "/p/city/calendar"}, {"year", "/p/city/calendar?month=all"},
		{"night", night}, {"what-if", night + "?days_out=5&base_bar=130"}, {"act", "/p/city/act"}, {"rules", "/p/city/rules"},
		{"models", "/p/city/models"}, {"setup", "/p/city/setup"},
	} {
		b.Run(page[0], func(b *testing.B) {
			v.get(page[1]).is(http.StatusOK)
			for b.Loop() {
				v.get(page[1])
			}
		})
	}
}

package web_test

import (
	"net/http"
	"slices"
	"testing"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/ingest"
	"pricer/internal/sharedtest"
	"pricer/jobs"
)

func TestBudgetForms(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.inn("inn")
	v := s.signedIn(db.WriteRole, "inn")
	v.post("/p/inn/budget", "month", "2027-03", "rooms", "400", "revenue", "51000.5").is(http.StatusOK, "The budget is saved.", "51,000.50")
	v.post("/p/inn/budget", "month", "2027-03", "rooms", "51000").is(http.StatusUnprocessableEntity, "cannot sell", "51,000.50")
	v.post("/p/inn/budget/removal", "remove", "2027-03").is(http.StatusOK, "No budget yet")
}

// BenchmarkResults times the owner's pages for the resort and for ten of it.
// "first" follows a change of the records, when nothing is in memory.
func BenchmarkResults(b *testing.B) {
	for name, times := range map[string]int{"resort": 1, "tenfold": 10} {
		b.Run(name, func(b *testing.B) {
			s, ctx, p := newSite(b), b.Context(), sharedtest.ResortProperty()
			p.Rooms, p.Schedule = times*p.Rooms, hotel.ScheduleOff
			history := hotel.History{Reservations: slices.Repeat(sharedtest.Resort(b), times)}
			_, err := s.desk.SetProperty(ctx, "test", p.ID, func(stored *hotel.Property) error { *stored = p; return nil })
			check(b, err)
			check(b, s.desk.Store.Change(ctx, p.ID, func(tx *db.Tx) error { return ingest.PutHistory(ctx, tx, history, s.today, "test") }))
			_, err = s.desk.Run(ctx, jobs.Request{Property: p.ID, AsOf: hotel.NewDate(2017, 3, 1), Confirm: true})
			check(b, err)
			v := s.signedIn(db.AdminRole, "")
			b.Run("first", func(b *testing.B) {
				for b.Loop() {
					check(b, s.desk.Store.Change(ctx, p.ID, func(tx *db.Tx) error { return tx.Revise(ctx) }))
					v.get("/p/resort/performance").is(http.StatusOK)
				}
			})
			for _, page := range [][2]string{{"months", "/p/resort/performance"}, {"days", "/p/resort/performance?by=day"}, {"impact", "/p/resort/impact"}, {"portfolio", "/performance"}} {
				b.Run(page[0], func(b *testing.B) {
					v.get(page[1]).is(http.StatusOK)
					for b.Loop() {
						v.get(page[1])
					}
				})
			}
		})
	}
}

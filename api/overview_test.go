package api_test

import (
	"net/http"
	"slices"
	"testing"

	"pricer/internal/desk"
)

// overviewInn has 10 rooms and is priced as of Tuesday 10 March 2026. Last year
// is Tuesday 11 March 2025.
func overviewInn(t *testing.T) client {
	c := newClient(t)
	c.ok(http.MethodPut, "inn", `{"rooms":10,"currency":"EUR","timezone":"Europe/Lisbon","schedule":"off","base_bar":100,"live_policy":"zak"}`)
	c.ok(http.MethodPost, "inn/reservations", `[
		{"id":"old","booked_on":"2025-02-01","arrival":"2025-03-01","departure":"2025-03-11","rooms":2,"rate":80},
		{"id":"old-fair","booked_on":"2025-03-05","arrival":"2025-03-21","departure":"2025-03-22","rooms":7,"rate":90},
		{"id":"paid","booked_on":"2026-02-01","arrival":"2026-03-09","departure":"2026-03-10","rooms":3,"rate":120},
		{"id":"free","booked_on":"2026-02-01","arrival":"2026-03-09","departure":"2026-03-10","rate":0},
		{"id":"group","booked_on":"2026-03-09","arrival":"2026-03-14","departure":"2026-03-15","rooms":10,"rate":100},
		{"id":"lost","booked_on":"2026-02-10","arrival":"2026-03-20","departure":"2026-03-22","rate":110,"status":"cancelled","cancelled_on":"2026-03-05"},
		{"id":"moved","booked_on":"2026-02-20","arrival":"2026-03-20","departure":"2026-03-21","rate":100},
		{"id":"moved","booked_on":"2026-02-20","arrival":"2026-04-01","departure":"2026-04-02","rate":100,"modified_on":"2026-02-25"},
		{"id":"came","booked_on":"2026-02-01","arrival":"2026-05-01","departure":"2026-05-02","rate":100},
		{"id":"came","booked_on":"2026-02-01","arrival":"2026-03-20","departure":"2026-03-21","rate":100,"modified_on":"2026-03-01"},
		{"id":"later","booked_on":"2026-03-10","arrival":"2026-03-20","departure":"2026-03-21","rooms":5,"rate":100}]`)
	c.ok(http.MethodPost, "inn/runs", `{"as_of":"2026-03-10"}`)
	return c
}

func concernsOn(today desk.Today, night string) (concerns []desk.Concern) {
	for _, a := range today.Attention {
		for _, flag := range a.Flags {
			if a.Date.String() == night {
				concerns = append(concerns, flag.Concern)
			}
		}
	}
	return concerns
}

func TestTodaySumsUpTheMorning(t *testing.T) {
	t.Parallel()
	c := overviewInn(t)
	today := decode[desk.Today](c.ok(http.MethodGet, "inn/today", ""))
	thisYear := desk.Trading{Rooms: 4, Occupancy: 0.4, ADR: 120, RevPAR: 36,
		Day: desk.Pickup{Booked: 10, Net: 10, Revenue: 1000}, Week: desk.Pickup{Booked: 10, Cancelled: 2, Net: 8, Revenue: 780}}
	lastYear := desk.Trading{Rooms: 2, Occupancy: 0.2, ADR: 80, RevPAR: 16, Week: desk.Pickup{Booked: 7, Net: 7, Revenue: 630}}
	if *today.ThisYear != thisYear || *today.LastYear != lastYear || !today.Replay || today.Checks.Run.Health != desk.Fine {
		t.Errorf("got %+v, %+v and %+v", today, today.ThisYear, today.LastYear)
	}
	if !slices.Contains(concernsOn(today, "2026-03-14"), desk.NearSellOut) || !slices.Contains(concernsOn(today, "2026-03-20"), desk.FarBehind) {
		t.Errorf("flagged %+v", today.Attention)
	}

	c.ok(http.MethodPut, "inn/overrides/2026-03-14", `{"rate":140}`)
	if got := concernsOn(decode[desk.Today](c.ok(http.MethodGet, "inn/today", "")), "2026-03-14"); got != nil {
		t.Errorf("an overridden night is still flagged %v", got)
	}
	c.ok(http.MethodPut, "inn", `{"rooms":10,"currency":"EUR","timezone":"Europe/Lisbon","schedule":"off","base_bar":100,"live_policy":"zak","min_rate":130}`)
	c.ok(http.MethodPost, "inn/runs", `{"as_of":"2026-03-11"}`)
	var got []desk.Concern // of the stretches that start tonight
	for _, a := range decode[desk.Today](c.ok(http.MethodGet, "inn/today", "")).Attention {
		for _, flag := range a.Flags {
			if flag.From.String() == "2026-03-11" {
				got = append(got, flag.Concern)
			}
		}
	}
	if !slices.Contains(got, desk.BigMove) || !slices.Contains(got, desk.AtBound) {
		t.Errorf("a night pushed up to a new floor is flagged %v", got)
	}
}

func TestBookingCurveFollowsChangedStays(t *testing.T) {
	t.Parallel()
	c := overviewInn(t)
	h := decode[desk.NightHistory](c.ok(http.MethodGet, "inn/rates/2026-03-20/history", ""))
	for daysOut, rooms := range map[int]int{38: 0, 37: 1, 27: 2, 22: 1, 18: 2, 14: 1, 10: 1} {
		if !slices.Contains(h.Curve, desk.BooksPoint{DaysOut: daysOut, Rooms: rooms}) {
			t.Errorf("want %d rooms at %d days out in %v", rooms, daysOut, h.Curve)
		}
	}
	if now, then := h.Curve[len(h.Curve)-1], h.LastYear[len(h.LastYear)-1]; now.DaysOut != 10 || then != (desk.BooksPoint{DaysOut: -1, Rooms: 7}) || len(h.Prices) != 1 {
		t.Errorf("the curves end at %v and %v, with prices %v", now, then, h.Prices)
	}
}

func TestPortfolioPutsTroubleFirstAndLeavesReplaysOutOfTotals(t *testing.T) {
	t.Parallel()
	c := overviewInn(t)
	for id, currency := range map[string]string{"paris": "EUR", "rome": "EUR", "tokyo": "JPY"} {
		c.ok(http.MethodPut, id, `{"rooms":30,"currency":"`+currency+`","timezone":"UTC","base_bar":100}`)
		c.ok(http.MethodPost, id+"/runs", `{}`)
	}
	c.ok(http.MethodPut, "zurich", `{"rooms":5,"currency":"CHF","timezone":"UTC"}`)
	c.do(http.MethodPost, "zurich/runs", `{}`).refused(http.StatusUnprocessableEntity, "base BAR")
	p := decode[desk.Portfolio](c.ok(http.MethodGet, "/v1/portfolio", ""))
	if len(p.Totals) != 2 || p.Totals[0].Currency != "EUR" || p.Totals[0].Rooms != 60 || p.Rooms != 105 || p.Troubled != 4 {
		t.Errorf("got %+v", p)
	}
	if first := p.Page[0]; first.ID != "zurich" || first.Checks.Run.Health != desk.Failing || p.Page[4].ID != "inn" {
		t.Errorf("the page is %+v", p.Page)
	}
}

func TestTodayReportsTheLatestDelivery(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	c.inn("")
	c.ok(http.MethodPut, "inn/webhook", `{"url":"https://booking.example.com"}`) // no worker runs, so nothing is sent
	for _, step := range []struct {
		sql  string
		want desk.Health
	}{
		{`SELECT`, desk.Unused},
		{`UPDATE tasks SET problem = 'answered 500', failing_since = now()`, desk.Failing},
		{`UPDATE tasks SET problem = '', failing_since = NULL;
		  INSERT INTO deliveries (property, connection, message, version, as_of, status) SELECT key, 'webhook', '', 0, now(), 'delivered' FROM properties`, desk.Fine},
	} {
		if _, err := c.desk.Store.Pool.Exec(t.Context(), step.sql); err != nil {
			t.Fatal(err)
		}
		if got := decode[desk.Today](c.ok(http.MethodGet, "inn/today", "")).Checks.Delivery; got.Health != step.want {
			t.Errorf("after %s: %+v", step.sql, got)
		}
	}
}

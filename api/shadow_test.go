package api_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/dbtest"
	"pricer/internal/ingest"
	"pricer/internal/market"
	"pricer/internal/performance"
)

// sampleInn stores a hotel with a history up to today, 1 March 2027.
func sampleInn(t *testing.T, settings string) (client, hotel.Date) {
	today := hotel.NewDate(2027, 3, 1)
	c := serverAt(t, dbtest.New(t), func() time.Time { return today.Time().Add(9 * time.Hour) })
	c.key = c.newKey(db.AdminRole, "")
	c.ok(http.MethodPut, "inn", `{"rooms":40,"currency":"EUR","timezone":"UTC","schedule":"off",`+settings+`}`)
	history := market.Small(30, today).History
	if err := c.desk.Store.Change(t.Context(), "inn", func(tx *db.Tx) error { return ingest.PutHistory(t.Context(), tx, history, today, "sample") }); err != nil {
		t.Fatal(err)
	}
	return c, today
}

func (c client) runAsOf(day hotel.Date) db.Run {
	c.t.Helper()
	return decoded[db.Run](c.ok(http.MethodPost, "inn/runs", fmt.Sprintf(`{"as_of":%q,"retrain":false}`, day)))
}

func TestShadowModeSellsAndPushesNothing(t *testing.T) {
	t.Parallel()
	c, today := sampleInn(t, `"publishing":"shadow"`)
	c.ok(http.MethodPut, "inn/webhook", `{"url":"https://booking.example.com/hook"}`) // no worker runs, so nothing is sent
	queued := func() (n int) {
		if err := c.desk.Store.Pool.QueryRow(t.Context(), `SELECT count(*) FROM deliveries`).Scan(&n); err != nil {
			t.Fatal(err)
		}
		return n
	}
	for _, day := range []hotel.Date{today - 20, today} {
		if run := c.runAsOf(day); run.Status != db.Shadow {
			t.Fatalf("the run is %s: %s", run.Status, run.Message)
		}
	}
	reader := c
	reader.key = c.newKey(db.ReadRole, "inn")
	for _, path := range []string{"inn/rates", "inn/rates?as_of=2027-03-01", "inn/rates/2027-03-05", "inn/quote?arrival=2027-03-05"} {
		if r := reader.do(http.MethodGet, path, ""); r.status != http.StatusNotFound {
			t.Errorf("%s: %d", path, r.status)
		}
	}
	reader.ok(http.MethodGet, "inn/forecast", "")
	shadow := decoded[performance.Shadow](reader.ok(http.MethodGet, "inn/shadow", ""))
	if !shadow.Known() || shadow.Nights != 20 || len(shadow.Rates) != 20+hotel.Horizon || shadow.Rates[0].Charged == nil || queued() != 0 {
		t.Errorf("%+v, with %d nights and %d deliveries", shadow.Lift, len(shadow.Rates), queued())
	}
	impact := decoded[performance.Impact](reader.ok(http.MethodGet, "inn/impact", ""))
	if impact.Verdict != performance.TooEarly || len(impact.Forecasts) != 3 {
		t.Errorf("prices that were never on sale have the impact %+v", impact)
	}
	if p := decoded[performance.Report](reader.ok(http.MethodGet, "inn/performance", "")).Periods[0]; p.ForecastRevenue == nil {
		t.Error("shadow mode has no revenue forecast")
	}
	browser := c.dashboard()
	for _, page := range []string{"", "/calendar", "/act", "/models", "/setup", "/shadow", "/impact", "/performance", "/budget"} {
		if !strings.Contains(browser("/p/inn"+page), "<b>Shadow mode.</b>") {
			t.Errorf("%s does not say that the hotel is in shadow mode", page)
		}
	}
	browser("/p/inn@2027-03-01/calendar")

	c.ok(http.MethodPut, "inn/live", `{"publishing":"autopilot"}`)
	if r := c.do(http.MethodGet, "inn/rates", ""); r.status != http.StatusNotFound || c.runAsOf(today).Status != db.Published || queued() != 1 {
		t.Errorf("after shadow mode: %d before the run, and %d deliveries after it", r.status, queued())
	}
	c.ok(http.MethodPut, "inn/live", `{"publishing":"shadow"}`)
	c.ok(http.MethodPut, "inn/overrides/2027-03-05", `{"rate":150}`)
	if queued() != 1 {
		t.Error("an override was queued in shadow mode")
	}
}

func TestImpactListsPastOverrides(t *testing.T) {
	t.Parallel()
	c, today := sampleInn(t, `"publishing":"autopilot"`)
	c.runAsOf(today - 20)
	night := today - 10
	recommended := decoded[struct{ Rate float64 }](c.ok(http.MethodGet, "inn/rates/"+night.String(), "")).Rate
	c.ok(http.MethodPut, "inn/overrides/"+night.String(), `{"rate":150,"reason":"Wedding"}`)
	c.runAsOf(today)
	got := decoded[performance.Impact](c.ok(http.MethodGet, "inn/impact", "")).Overrides
	if len(got) != 1 || got[0].Date != night || got[0].Since != today-20 || got[0].Rate != 150 || got[0].Recommended != recommended {
		t.Errorf("got %+v, where Pricer recommended %v", got, recommended)
	}
	if !strings.Contains(c.dashboard()("/p/inn/impact"), "Wedding") {
		t.Error("the page lacks the override")
	}
}

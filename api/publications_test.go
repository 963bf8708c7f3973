package api_test

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"pricer/api"
	"pricer/db"
	"pricer/hotel"
	"pricer/internal/dbtest"
	"pricer/internal/desk"
	"pricer/internal/serving"
)

// timed is a client whose server runs no worker and tells the time by a clock that the test moves.
type timed struct {
	client
	clock *atomic.Int64
}

var firstDay = hotel.NewDate(2026, 3, 1)

// timedInn has a base BAR of 120 and no history. It is 23:00 on firstDay, and nothing has been run.
func timedInn(t *testing.T, settings string) timed {
	c := timed{clock: &atomic.Int64{}}
	c.clock.Store(firstDay.Time().Add(23 * time.Hour).Unix()) // Lisbon is on UTC until 29 March
	c.client = serverAt(t, dbtest.New(t), func() time.Time { return time.Unix(c.clock.Load(), 0) })
	c.key = c.newKey(db.AdminRole, "")
	c.inn(`,"base_bar":120` + settings)
	return c
}

func (c timed) wait(d time.Duration) { c.clock.Add(int64(d.Seconds())) }

func (c client) run(body string, want db.RunStatus) db.Run {
	c.t.Helper()
	run := decode[db.Run](c.ok(http.MethodPost, "inn/runs", body))
	if run.Status != want {
		c.t.Fatalf("the run is %s, want %s: %s", run.Status, want, run.Message)
	}
	return run
}

const reprice = `{"retrain":false}`

func (c client) uploadBAR(from hotel.Date, nights int, rate float64) (id int64) {
	c.t.Helper()
	file := "date,rate\n"
	for i := range nights {
		file += fmt.Sprintf("%s,%g\n", from.Add(i), rate)
	}
	return decode[struct{ Import int64 }](c.ok(http.MethodPost, "inn/bar", file, "Content-Type", "text/csv")).Import
}

func byNight(rates []serving.Rate) map[hotel.Date]float64 {
	all := map[hotel.Date]float64{}
	for _, r := range rates {
		all[r.Date] = r.Rate
	}
	return all
}

func (c client) pending() desk.Proposal {
	c.t.Helper()
	return decode[desk.Proposal](c.ok(http.MethodGet, "inn/runs/pending", ""))
}

func approval(run db.Run) string { return fmt.Sprintf("inn/runs/%d/approval", run.ID) }

func TestAWildBARIsHeldUntilItIsConfirmed(t *testing.T) {
	t.Parallel()
	c, eve := timedInn(t, ""), hotel.NewDate(2026, 12, 31)
	c.run("", db.Published)
	before := c.rates("")
	c.wait(24 * time.Hour)
	for _, rate := range []float64{15000, 1.5, 400} {
		c.uploadBAR(eve, 1, rate)
		held, now := c.run(reprice, db.Held), c.rates("")
		if !strings.Contains(held.Message, "2026-12-31") || now.Alert != held.Message || now.Version != before.Version || !maps.Equal(byNight(now.Rates), byNight(before.Rates)) {
			t.Errorf("%v: held for %q, serving %+v", rate, held.Message, now.RatesHeader)
		}
	}
	c.run(`{"retrain":false,"confirm":true}`, db.Published)
	if got := c.rateOn(eve.String()); math.Abs(got.Rate-400) > 40 || c.rates("").Alert != "" {
		t.Errorf("once confirmed: %+v", got)
	}
	if entry := decode[api.AuditLog](c.ok(http.MethodGet, "inn/audit", "")).Entries[0]; entry.Actor != "admin (key 1)" || !strings.Contains(entry.Detail, "is 400.00, and was 120.00") {
		t.Errorf("the audit log has %+v", entry)
	}
	c.wait(24 * time.Hour)
	c.run(reprice, db.Published)
}

func TestTooFewRoomsDrawARemarkAndAHold(t *testing.T) {
	t.Parallel()
	c := pricedInn(t, "")
	saved := decode[desk.Property](c.ok(http.MethodPut, "inn", `{"rooms":4,"currency":"EUR","timezone":"Europe/Lisbon","schedule":"off","base_bar":100}`))
	if len(saved.Warnings) != 1 || !strings.Contains(saved.Warnings[0], "is set to 4") {
		t.Errorf("the answer warns of %q", saved.Warnings)
	}
	c.run(`{"as_of":"2026-03-02","retrain":false}`, db.Held)
	c.run(`{"as_of":"2026-03-02","retrain":false,"confirm":true}`, db.Published)
	c.run(`{"as_of":"2026-03-03","retrain":false}`, db.Published)
}

func TestUndoOffersTheLastGoodVersionAndRunsStartFromIt(t *testing.T) {
	t.Parallel()
	for _, restoring := range []bool{true, false} {
		c := timedInn(t, `,"price_tests":false`)
		c.run("", db.Published)
		good := c.rates("")
		wrong := c.uploadBAR(firstDay, 400, 175)
		for range 3 { // long enough for the daily move to get there
			c.wait(24 * time.Hour)
			c.run(reprice, db.Published)
		}
		c.ok(http.MethodPut, "inn/overrides/2026-04-01", `{"rate":150}`)
		undone := decode[db.Undone](c.ok(http.MethodDelete, fmt.Sprint("inn/imports/", wrong), ""))
		if bad := c.rateOn("2026-05-01").Rate; undone.RestoreVersion != good.Version || bad < 160 {
			t.Fatalf("selling at %v, the undo offers version %d", bad, undone.RestoreVersion)
		}
		want := byNight(good.Rates)
		if want[hotel.NewDate(2026, 4, 1)] = 150; restoring {
			last := c.rates("").Version
			c.ok(http.MethodPost, fmt.Sprintf("inn/publications/%d/restore", good.Version), `{"keep_edits":true}`)
			if now := c.rates(""); now.Version != last+1 || !maps.Equal(byNight(now.Rates), want) {
				t.Errorf("after the restore: %+v", now.RatesHeader)
			}
		}
		c.run(reprice, db.Published)
		if got, want := c.rateOn("2026-05-01").Rate, want[hotel.NewDate(2026, 5, 1)]; math.Abs(got/want-1) > 0.02 {
			t.Errorf("restoring %v: the next run sells at %v, and the good one at %v", restoring, got, want)
		}
	}
}

func TestAVersionWhoseCalendarIsPrunedCanBeRestored(t *testing.T) {
	t.Parallel()
	c := timedInn(t, `,"price_tests":false`)
	c.run("", db.Published)
	want := c.rateOn("2026-09-01").Rate
	c.inn(`,"base_bar":150`)
	for range 3 {
		c.wait(20 * 24 * time.Hour)
		c.run(reprice, db.Published)
	}
	if pruned, err := c.desk.Store.Prune(t.Context(), c.desk.Now()); err != nil || pruned.Calendars != 2 {
		t.Fatalf("pruned %+v, %v", pruned, err)
	}
	c.inn(`,"base_bar":150,"min_rate":140`)
	c.do(http.MethodPost, "inn/publications/1/restore", "").refused(http.StatusUnprocessableEntity, "outside the lowest and highest rate")
	c.ok(http.MethodPost, "inn/publications/1/restore", `{"confirm":true}`)
	night := decode[serving.Night](c.ok(http.MethodGet, "inn/rates/2026-09-01", ""))
	if night.Rate != want || !strings.Contains(night.Reasons[0], "restored") || night.Stale || len(c.rates("").Rates) != 365 {
		t.Errorf("want %v, got %+v", want, night)
	}
	at := decode[api.Publications](c.ok(http.MethodGet, "inn/publications?limit=1&at=2026-03-25T00:00:00Z", "")).Publications
	if at[0].Version != 2 || at[0].Cause != hotel.ByRun || at[0].Author != "admin (key 1)" {
		t.Errorf("on 25 March: %+v", at)
	}
}

func TestApprovalIsOfExactPrices(t *testing.T) {
	t.Parallel()
	c := timedInn(t, `,"publishing":"approval"`)
	c.ok(http.MethodPost, approval(c.run("", db.Pending)), "")
	c.ok(http.MethodPut, "inn/overrides/2026-04-01", `{"rate":150,"expires_on":"2026-03-02"}`)
	c.wait(24 * time.Hour)
	for i, meanwhile := range []func(){
		func() { c.wait(2 * time.Hour) }, // the override expires
		func() { c.ok(http.MethodPut, "inn/overrides/2026-04-02", `{"rate":151}`) },
		func() { c.ok(http.MethodPut, "inn/live", `{"live_policy":"zak"}`) },
		func() { c.ok(http.MethodPut, "inn/products", products) },
	} {
		c.run(reprice, db.Pending)
		shown := c.pending()
		meanwhile()
		if r := c.do(http.MethodPost, approval(shown.Run), ""); r.status != http.StatusConflict {
			t.Errorf("change %d: approving gave %d", i, r.status)
		}
		again := c.pending()
		if c.ok(http.MethodPost, approval(again.Run), ""); !maps.Equal(byNight(c.rates("").Rates), byNight(again.Rates.Rates)) {
			t.Errorf("change %d: other prices went on sale than were shown", i)
		}
	}
}

func TestAWaitingRunIsHiddenFromReadersAndCanBeRejected(t *testing.T) {
	t.Parallel()
	c := timedInn(t, "")
	c.run("", db.Published)
	c.ok(http.MethodPut, "inn/live", `{"publishing":"approval"}`)
	c.wait(24 * time.Hour)
	c.uploadBAR(firstDay+1, 365, 130)
	before, run, reader := c.rates(""), c.run(reprice, db.Pending), c.client
	reader.key = c.newKey(db.ReadRole, "inn")
	hidden := func() {
		t.Helper()
		for _, path := range []string{"rates", "rates/2026-04-01", "rates/2026-04-01/history", "today", "states", "forecast", "reports/comparison"} {
			reader.do(http.MethodGet, "inn/"+path+"?as_of=2026-03-02", "").refused(http.StatusNotFound, "no calendar as of")
		}
		reader.do(http.MethodGet, "inn/runs/pending", "").refused(http.StatusForbidden, "write role")
	}
	hidden()
	if got := c.rates("?as_of=2026-03-02"); got.Rates[0].BaseBAR != 130 {
		t.Errorf("an approver sees %+v", got.Rates[0])
	}
	if file := c.ok(http.MethodGet, "inn/runs/pending?format=csv", "").body; bytes.Count(file, []byte("\n")) != 366 {
		t.Errorf("the file of changes: %.200s", file)
	}
	rejected := decode[db.Run](c.ok(http.MethodPost, fmt.Sprintf("inn/runs/%d/rejection", run.ID), `{"reason":"Too dear"}`))
	if now := c.rates(""); rejected.Status != db.Rejected || rejected.Message != "Too dear" || now.Version != before.Version || now.Alert != "" {
		t.Errorf("%+v, and serving %+v", rejected, now.RatesHeader)
	}
	hidden()
	c.do(http.MethodPost, approval(run), "").refused(http.StatusConflict, "not waiting")
}

func TestANewPolicyKeepsToTheMoveLimitAndWaitsForApproval(t *testing.T) {
	t.Parallel()
	c := pricedInn(t, `,"max_daily_move":0.03`)
	before, own := c.rates(""), c.rates("?policy=zak")
	preview := decode[desk.Proposal](c.ok(http.MethodGet, "inn/live/preview?live_policy=zak", ""))
	limited := 0
	for i, r := range preview.Rates.Rates {
		if math.Abs(r.Rate/before.Rates[i].Rate-1) > 0.03001 {
			t.Fatalf("%s would go from %v to %v", r.Date, before.Rates[i].Rate, r.Rate)
		} else if r.Rate != own.Rates[i].Rate {
			limited++
		}
	}
	c.ok(http.MethodPut, "inn/live", `{"live_policy":"zak","publishing":"approval"}`)
	if now := c.rates(""); limited == 0 || now.Policy != "optimizer" || now.Version != before.Version {
		t.Errorf("%d nights were limited; serving %+v", limited, now.RatesHeader)
	}
	c.ok(http.MethodPost, fmt.Sprintf("inn/runs/%d/rejection", c.pending().Run.ID), "")
	if p := decode[desk.Property](c.ok(http.MethodGet, "inn", "")); *p.LivePolicy != "optimizer" {
		t.Errorf("after the rejection the live policy is %s", *p.LivePolicy)
	}
	c.ok(http.MethodPut, "inn/live", `{"live_policy":"zak"}`)
	c.ok(http.MethodPost, approval(c.pending().Run), "")
	if now := c.rates(""); now.Policy != "zak" || !maps.Equal(byNight(now.Rates), byNight(preview.Rates.Rates)) {
		t.Errorf("what went on sale is not the preview: %+v", now.RatesHeader)
	}
}

func TestAnOverrideEndsAtTheHotelsMidnightWithNoWorker(t *testing.T) {
	t.Parallel()
	for _, run := range []string{`{}`, `{"as_of":"2026-02-27"}`} {
		c := timedInn(t, `,"rounding":5`)
		c.run(run, db.Published)
		own := c.rateOn("2026-04-01")
		c.ok(http.MethodPut, "inn/overrides/2026-04-01", `{"adjustment":0.11,"expires_on":"2026-03-01"}`)
		c.wait(time.Hour - time.Second)
		before := c.rates("")
		if got := c.rateOn("2026-04-01"); got.Rate != 135 || got.Adjustment != 0.125 { // 133.20, to the nearest 5
			t.Errorf("a second before midnight: %+v", got)
		}
		c.wait(time.Second)
		if now := c.rates(fmt.Sprint("?since=", before.Version)); now.Version != before.Version+1 || len(now.Rates) != 1 || now.Rates[0].Rate != own.Rate {
			t.Errorf("at midnight, after the run %s: %+v", run, now)
		}
	}
}

func TestARangeNamesEveryNightOutOfBounds(t *testing.T) {
	t.Parallel()
	c := timedInn(t, "")
	c.uploadBAR(hotel.NewDate(2026, 4, 2), 2, 80)
	c.uploadBAR(hotel.NewDate(2026, 4, 6), 1, 70)
	c.do(http.MethodPut, "inn/overrides/2026-04-01?to=2026-04-07", `{"rate":150}`).refused(http.StatusUnprocessableEntity,
		"3 of the 7 nights are out of bounds (2026-04-02 to 2026-04-03, 2026-04-06). At the furthest, 150.00 for 2026-04-06 is outside the bounds of 49.00 to 105.00")
}

func TestEditedProductsAreAVersionAndAWebhook(t *testing.T) {
	t.Parallel()
	c, r := hooked(t)
	c.inn(`,"base_bar":100,"min_rate":79,"rounding":5`)
	c.run("", db.Published)
	first := r.next()
	first.answer <- http.StatusOK
	c.overrideFirstNight(first, 135)
	r.next().answer <- http.StatusOK
	c.ok(http.MethodPut, "inn/products", `{"rate_plans":[{"code":"HALF","percent":-50},{"code":"BB","amount":13}]}`)
	m := r.next()
	m.answer <- http.StatusOK
	if changed := c.rates(fmt.Sprint("?since=", first.Data.Version+1)); m.Data.Version != first.Data.Version+2 || m.Data.ProductsVersion != m.Data.Version || len(changed.Rates) != 365 {
		t.Errorf("sent version %d; %d nights changed", m.Data.Version, len(changed.Rates))
	}
	for plan, want := range map[string]float64{"HALF": 80, "BB": 150} {
		if got := decode[serving.Quote](c.ok(http.MethodGet, fmt.Sprintf("inn/quote?arrival=%s&rate_plan=%s", m.Data.AsOf+1, plan), "")); got.Total != want {
			t.Errorf("%s costs %v, want %v", plan, got.Total, want)
		}
	}
}

func TestIfMatch(t *testing.T) {
	t.Parallel()
	c := timedInn(t, "")
	tag := func(path string) string { return c.ok(http.MethodGet, path, "").header.Get("ETag") }
	old := tag("inn")
	newer := c.ok(http.MethodPut, "inn/live", `{"publishing":"approval"}`, "If-Match", old).header.Get("ETag")
	for path, body := range map[string]string{"inn": `{"rooms":9,"currency":"EUR","timezone":"UTC"}`, "inn/live": `{"publishing":"autopilot"}`, "inn/products": products} {
		c.do(http.MethodPut, path, body, "If-Match", old).refused(http.StatusPreconditionFailed, "has changed")
	}
	if tag("inn") != newer {
		t.Error("a refused edit changed the property")
	}
	const night = "inn/overrides/2026-04-01"
	mine := c.ok(http.MethodPut, night, `{"rate":130}`, "If-Match", tag("inn/overrides")).header.Get("ETag")
	if theirs := decode[api.Overrides](c.ok(http.MethodPut, night, `{"rate":140,"reason":"Fair"}`)); len(theirs.Replaced) != 1 || theirs.Replaced[0].Rate != 130 {
		t.Errorf("replaced %+v", theirs.Replaced)
	}
	c.do(http.MethodDelete, night, "", "If-Match", mine).refused(http.StatusPreconditionFailed, "is set to 140.00 EUR: Fair")
	c.ok(http.MethodDelete, night, "", "If-Match", tag("inn/overrides"))
}

func TestTheTableNeverStandsInForTheOptimiser(t *testing.T) {
	t.Parallel()
	c := timedInn(t, "")
	c.run("", db.Published)
	// A calendar in which the optimiser failed, as a run under another live policy leaves it.
	c.ok(http.MethodPut, "inn/live", `{"live_policy":"zak"}`)
	_, err := c.desk.Store.Pool.Exec(t.Context(), `
		UPDATE runs SET calendar = convert_to(replace(convert_from(calendar, 'UTF8'), '"policy":"optimizer"', '"policy":"optimizer","failed":"optimizer could not price"'), 'UTF8')`)
	if err != nil {
		t.Fatal(err)
	}
	c.do(http.MethodPut, "inn/live", `{"live_policy":"optimizer"}`).refused(http.StatusConflict, "could not price")
}

func TestAHugeOTADocumentIsRefusedWithAWayToAskForIt(t *testing.T) {
	t.Parallel()
	c := timedInn(t, "")
	c.run("", db.Published)
	var codes []string
	for i := range 50 {
		codes = append(codes, fmt.Sprintf(`{"code":"P%d","percent":%d}`, i, i))
	}
	c.ok(http.MethodPut, "inn/products", fmt.Sprintf(`{"room_types":[%s],"rate_plans":[%[1]s]}`, strings.Join(codes, ",")))
	c.do(http.MethodGet, "inn/rates?format=ota", "").refused(http.StatusRequestEntityTooLarge, "at most 98 nights")
	if got := bytes.Count(c.ok(http.MethodGet, "inn/rates?format=ota&to=2026-03-02", "").body, []byte("<RateAmountMessage>")); got != 2*50*51 {
		t.Errorf("two nights have %d messages", got)
	}
}

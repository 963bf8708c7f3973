package api_test

import (
	"bytes"
	"fmt"
	"math"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"

	"pricer/api"
	"pricer/db"
	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/ingest"
	"pricer/internal/market"
	"pricer/internal/serving"
	"pricer/internal/sharedtest"
	"pricer/pricing"
)

// pricedInn is an inn with a year of bookings and a flat BAR of 100, run as of 2026-03-01.
func pricedInn(t *testing.T, settings string) client {
	t.Helper()
	c := newClient(t)
	c.inn(`,"base_bar":100` + settings)
	asOf := hotel.NewDate(2026, 3, 1)
	history := market.Small(30, asOf+10).History
	history.BAR = nil
	if err := c.desk.Store.Change(t.Context(), "inn", func(tx *db.Tx) error { return ingest.PutHistory(t.Context(), tx, history, asOf+10, "test") }); err != nil {
		t.Fatal(err)
	}
	c.ok(http.MethodPost, "inn/runs", `{"as_of":"2026-03-01"}`)
	return c
}

func (c client) rates(query string) serving.Rates {
	c.t.Helper()
	return decode[serving.Rates](c.ok(http.MethodGet, "inn/rates"+query, ""))
}

func (c client) rateOn(date string) serving.Rate {
	c.t.Helper()
	return c.rates("?from=" + date + "&to=" + date).Rates[0]
}

func TestRates(t *testing.T) {
	t.Parallel()
	c := pricedInn(t, "")
	for _, policy := range pricing.Names() {
		got := c.rates("?policy=" + policy)
		if got.Policy != policy || len(got.Rates) != 365 || !got.Stale || got.Currency != "EUR" || got.Rates[364].Date.String() != "2027-02-28" {
			t.Fatalf("%s: %+v with %d nights", policy, got.RatesHeader, len(got.Rates))
		}
		for i, r := range got.Rates {
			if r.DaysOut != i || math.Abs(r.BaseBAR*(1+r.Adjustment)-r.Rate) > 0.00501 {
				t.Fatalf("%s: %+v", policy, r)
			}
		}
	}
	for query, nights := range map[string]int{"?from=2026-03-05&to=2026-03-07": 3, "?to=2026-03-01": 1, "?from=2027-02-27&to=2030-01-01": 2, "?from=2020-01-01&to=2020-02-01": 0} {
		if got := c.rates(query); len(got.Rates) != nights {
			t.Errorf("%s: %d nights, want %d", query, len(got.Rates), nights)
		}
	}
	if csv := string(c.ok(http.MethodGet, "inn/rates?format=csv&to=2026-03-02", "").body); strings.Count(csv, "\n") != 3 || !strings.Contains(csv, "\n2026-03-02,1,100.00,") {
		t.Errorf("CSV: %s", csv)
	}
	night := decode[serving.Night](c.ok(http.MethodGet, "inn/rates/2026-03-06", ""))
	if night.Rate != c.rateOn("2026-03-06").Rate || len(night.Policies) != len(pricing.All()) || len(night.Reasons) != 7 || night.Bucket.String() != "4-7" {
		t.Errorf("night: %+v", night)
	}
	if got := decode[api.States](c.ok(http.MethodGet, "inn/states?from=2026-03-06&to=2026-03-06", "")); got.States[0].Factors != night.Factors {
		t.Errorf("states: %+v", got)
	}
	if got := decode[desk.Forecast](c.ok(http.MethodGet, "inn/forecast", "")).Nights[5]; *got.Low > *got.Rooms || *got.Rooms > *got.High || *got.Rooms != *night.Inputs.ForecastTY {
		t.Errorf("forecast: %+v", got)
	}
	if got := decode[api.Models](c.ok(http.MethodGet, "inn/models", "")); len(got.Models) != 4 || !bytes.Contains(c.ok(http.MethodGet, "inn/models/kernel/diagnostics", "").body, []byte(`"learning_curve"`)) {
		t.Errorf("models: %+v", got)
	}

	for path, words := range map[string]string{"rates?policy=best": "choose one of", "rates?from=1/3/2026": "from: ", "rates?format=pdf": "json, csv or ota",
		"rates?from=2026-04-01&to=2026-03-01": "before from", "states?to=tomorrow": "query.to", "books?as_of=2099-01-01": "in the future"} {
		c.do(http.MethodGet, "inn/"+path, "").refused(http.StatusUnprocessableEntity, words)
	}
	for path, words := range map[string]string{"inn/rates/2030-01-01": "not in the calendar", "inn/rates?as_of=2026-02-01": "no calendar as of", "other/rates": "no property", "inn/nothing": "no such path"} {
		c.do(http.MethodGet, path, "").refused(http.StatusNotFound, words)
	}
	c.do(http.MethodPatch, "inn/rates", "").refused(http.StatusMethodNotAllowed, "method")
}

func TestOverridesAreServedAtOnceAndOutliveARun(t *testing.T) {
	t.Parallel()
	c := pricedInn(t, "")
	before, etag := c.rates(""), c.ok(http.MethodGet, "inn/rates", "").header.Get("ETag")
	if r := c.do(http.MethodGet, "inn/rates", "", "If-None-Match", etag); r.status != http.StatusNotModified || len(r.body) != 0 {
		t.Errorf("unchanged rates: %d", r.status)
	}

	c.do(http.MethodPut, "inn/overrides/2026-03-20", `{"rate":15}`).refused(http.StatusUnprocessableEntity, "70.00 to 150.00; confirm")
	c.do(http.MethodPut, "inn/overrides/2026-03-20", `{"rate":120,"adjustment":0.1}`).refused(http.StatusUnprocessableEntity, "exactly one")
	c.ok(http.MethodPut, "inn/overrides/2026-03-20", `{"rate":400.01,"confirm":true,"reason":"Final"}`)
	c.ok(http.MethodPut, "inn/overrides/2026-03-21?to=2026-03-22", `{"adjustment":0.333,"expires_on":"2026-03-02"}`)
	changed := c.rates(fmt.Sprint("?since=", before.Version))
	if len(changed.Rates) != 3 || changed.Rates[0].Rate != 400.01 || changed.Rates[2].Rate != 133.3 || !changed.Rates[0].Override || changed.Version != before.Version+2 {
		t.Errorf("changes: %+v", changed)
	}
	c.ok(http.MethodGet, "inn/rates", "", "If-None-Match", etag)

	c.ok(http.MethodPost, "inn/runs", `{"as_of":"2026-03-02","retrain":false}`)
	if c.rateOn("2026-03-21").Rate != 133.3 {
		t.Error("the override ended before its last day was over")
	}
	c.ok(http.MethodPost, "inn/runs", `{"as_of":"2026-03-03","retrain":false}`)
	if kept, expired := c.rateOn("2026-03-20"), c.rateOn("2026-03-21"); kept.Rate != 400.01 || expired.Override {
		t.Errorf("after two runs: %+v and %+v", kept, expired)
	}
	c.ok(http.MethodDelete, "inn/overrides/2026-03-20", "")
	if got := c.rateOn("2026-03-20"); got.Override || got.Rate > 150 {
		t.Errorf("after deleting: %+v", got)
	}

	pairs, err := c.desk.Runner.Pairs(t.Context(), "inn", hotel.NewDate(2026, 3, 3))
	taught := 0
	for _, p := range pairs {
		if math.Abs(p.Adjustment-0.333) < 1e-9 {
			taught++
		}
	}
	if err != nil || taught != 2 {
		t.Errorf("%d pairs came from the two overrides, %v", taught, err)
	}
	if log := decode[api.AuditLog](c.ok(http.MethodGet, "inn/audit", "")).Entries; log[2].Actor != "admin (key 1)" || log[2].Detail != "400.01 EUR: Final" {
		t.Errorf("audit log: %+v", log)
	}
}

func TestLivePolicyAndApproval(t *testing.T) {
	t.Parallel()
	c := pricedInn(t, "")
	c.ok(http.MethodPut, "inn/live", `{"live_policy":"zak"}`)
	c.ok(http.MethodPut, "inn/live", `{"publishing":"approval"}`)
	quote := decode[serving.Quote](c.ok(http.MethodGet, "inn/quote?arrival=2026-03-02", ""))
	if live, zak := c.rates(""), c.rates("?policy=zak"); live.Policy != "zak" || live.Rates[1].Rate != zak.Rates[1].Rate || quote.Total != zak.Rates[1].Rate {
		t.Errorf("the new live policy is not served: %+v", live.RatesHeader)
	}
	older := decode[db.Run](c.ok(http.MethodPost, "inn/runs", `{"as_of":"2026-03-02","retrain":false}`))
	newer := decode[db.Run](c.ok(http.MethodPost, "inn/runs", `{"as_of":"2026-03-03","retrain":false}`))
	if waiting := decode[desk.Proposal](c.ok(http.MethodGet, "inn/runs/pending", "")); waiting.Run.ID != newer.ID || c.rates("").AsOf.String() != "2026-03-01" {
		t.Errorf("before approval: %+v", waiting.Run)
	}
	c.do(http.MethodPost, fmt.Sprintf("inn/runs/%d/approval", older.ID), "").refused(http.StatusConflict, "is the one waiting")
	c.ok(http.MethodPost, fmt.Sprintf("inn/runs/%d/approval", newer.ID), "")
	if got := c.rates("").AsOf.String(); got != "2026-03-03" {
		t.Errorf("after approval the rates are as of %s", got)
	}
	c.do(http.MethodGet, "inn/runs/pending", "").refused(http.StatusNotFound, "waiting")
}

func TestAModelThatCannotBeTrustedIsNotLive(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	c.inn(`,"base_bar":100,"live_policy":"neural"`)
	c.ok(http.MethodPost, "inn/runs", "")
	if got := c.rates(""); got.Policy != "zak" || got.StandIn == nil || got.StandIn.For != "neural" || got.Stale || len(got.Rates) != 365 {
		t.Errorf("got %+v", got.RatesHeader)
	}
}

const products = `{"room_types":[{"code":"STD"},{"code":"SUITE","percent":25,"amount":10}],"rate_plans":[{"code":"NRF","percent":-10}]}`

func TestQuote(t *testing.T) {
	t.Parallel()
	c := pricedInn(t, "")
	c.ok(http.MethodPut, "inn/products", products)
	c.inn(`,"base_bar":100`) // which must not wipe them
	c.ok(http.MethodPut, "inn/overrides/2026-03-10", `{"rate":100.1}`)
	c.ok(http.MethodPut, "inn/overrides/2026-03-11", `{"rate":120.2}`)
	// 135.13 and 160.25 for the suite, each less a tenth.
	for query, want := range map[string][3]float64{"": {100.1, 120.2, 220.3}, "&room_type=SUITE&rate_plan=NRF": {121.62, 144.23, 265.85}} {
		q := decode[serving.Quote](c.ok(http.MethodGet, "inn/quote?arrival=2026-03-10&nights=2"+query, ""))
		if got := [3]float64{q.Nights[0].Rate, q.Nights[1].Rate, q.Total}; got != want || q.Currency != "EUR" {
			t.Errorf("%q: got %v, want %v", query, got, want)
		}
	}
	for query, words := range map[string]string{"arrival=2027-02-28&nights=2": "between 2026-03-01 and 2027-02-28", "nights=1": "give an arrival",
		"arrival=2026-03-10&nights=0": "at least one night", "arrival=2026-03-10&room_type=LOFT": "[STD, SUITE]"} {
		c.do(http.MethodGet, "inn/quote?"+query, "").refused(http.StatusUnprocessableEntity, words)
	}
}

func TestOTAIsValidAgainstTheSchema(t *testing.T) {
	t.Parallel()
	schema := sharedtest.Path(t, "schemas/ota/OTA_HotelRateAmountNotifRQ.xsd")
	if _, err := exec.LookPath("xmllint"); err != nil {
		t.Skip("needs xmllint, from libxml2")
	}
	c := pricedInn(t, "")
	validate := func(query string, messages int) {
		t.Helper()
		message := c.ok(http.MethodGet, "inn/rates?format=ota"+query, "").body
		lint := exec.Command("xmllint", "--noout", "--nonet", "--schema", schema, "-")
		lint.Stdin = bytes.NewReader(message)
		if out, err := lint.CombinedOutput(); err != nil || bytes.Count(message, []byte("<RateAmountMessage>")) != messages {
			t.Errorf("%q: %v, %.600s\n%.600s", query, err, out, message)
		}
	}
	validate("", 365)
	validate("&from=2030-01-01", 0)
	c.ok(http.MethodPut, "inn/products", products)
	validate("&to=2026-03-03", 3*2*2)
}

// eventually waits for another server to hear of a change.
func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("the other server never showed %s", what)
		}
	}
}

func TestEveryServerSeesAChange(t *testing.T) {
	t.Parallel()
	c := pricedInn(t, "")
	other := serverOn(t, c.desk.Store)
	other.key = c.newKey(db.ReadRole, "inn")
	other.rates("")
	c.ok(http.MethodPut, "inn/overrides/2026-03-10", `{"rate":123.45}`)
	eventually(t, "the override", func() bool { return other.rateOn("2026-03-10").Rate == 123.45 })
	c.ok(http.MethodPost, "inn/runs", `{"as_of":"2026-03-02","retrain":false}`)
	eventually(t, "the new calendar", func() bool { return other.rates("").AsOf.String() == "2026-03-02" })
	c.ok(http.MethodDelete, "/v1/keys/2", "")
	eventually(t, "the revoked key", func() bool { return other.do(http.MethodGet, "inn/rates", "").status == http.StatusUnauthorized })
}

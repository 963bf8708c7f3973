package web_test

import (
	"fmt"
	"html"
	"net/http"
	"regexp"
	"testing"

	"pricer/api"
	"pricer/db"
	"pricer/internal/dbtest"
	"pricer/internal/desk"
	"pricer/internal/market"
	"pricer/internal/rulefile"
	"pricer/internal/serving"
)

// value returns what a page's form would send for a field.
func (r reply) value(name string) string {
	r.t.Helper()
	match := regexp.MustCompile(`name="` + name + `"[^>]* value="([^"]*)"`).FindStringSubmatch(r.body)
	if match == nil {
		r.t.Fatalf("%s has no field %q", r.Request.URL, name)
	}
	return html.UnescapeString(match[1])
}

func TestOverrides(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.inn("inn")
	v, first, last := s.signedIn(db.WriteRole, "inn"), s.today.Add(3).String(), s.today.Add(5).String()
	served := func(night string, want float64) {
		t.Helper()
		if got := ask[serving.Night](v, "inn/rates/"+night).Rate; got != want {
			t.Errorf("%s is served at %v, want %v", night, got, want)
		}
	}
	form, policy := "/p/inn/nights/"+first+"/override", ask[serving.Night](v, "inn/rates/"+first)

	v.post(form, "from", first, "how", "rate", "amount", "15").is(http.StatusOK, "outside the bounds of 105.00 to 225.00")
	served(first, policy.Rate)
	v.post(form, "from", first, "how", "rate", "amount", "15", "confirm", "yes").is(http.StatusOK, "The override is on sale")
	served(first, 15)
	asked := v.post(form, "from", first, "how", "zak").is(http.StatusOK, "Replace the override?", "is set to 15.00 EUR")
	served(first, 15)
	v.post(form, "from", first, "how", "zak", "seen", asked.value("seen")).is(http.StatusOK)
	served(first, policy.Policies["zak"].Rate)

	v.post("/p/inn/overrides", "from", first, "to", last, "how", "adjustment", "amount", "10", "reason", "Regatta", "seen", "*").is(http.StatusOK, "Regatta", "Ana (key 1)")
	v.post("/p/inn/runs").is(http.StatusOK)
	served(last, 165)
	v.post("/p/inn/overrides/end", "from", first, "to", last).is(http.StatusOK, "The live policy sets every price")
	served(first, policy.Rate)

	for _, bad := range [][2]string{{"rate", "NaN"}, {"rate", ""}, {"rate", "-5"}, {"zak", "120"}, {"nobody", ""}} {
		if refused := v.post(form, "from", first, "how", bad[0], "amount", bad[1], "reason", "Kept").is(http.StatusUnprocessableEntity); refused.value("reason") != "Kept" {
			t.Errorf("%v lost what was typed", bad)
		}
	}
}

func TestApprovalPublishesWhatWasShown(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.inn("inn")
	v := s.signedIn(db.WriteRole, "")
	preview := v.post("/p/inn/live", "live_policy", "zak", "publishing", "autopilot").is(http.StatusOK, "What Rule table would sell", "not on sale")
	if got := ask[serving.Rates](v, "inn/rates"); got.Policy != "optimizer" {
		t.Errorf("the preview put %s on sale", got.Policy)
	}
	v.post("/p/inn/live", "live_policy", "zak", "publishing", "autopilot", "version", "99").is(http.StatusPreconditionFailed, "look at the changes again")
	v.post("/p/inn/live", "live_policy", "zak", "publishing", "autopilot", "version", preview.value("version")).is(http.StatusOK, "prices are on sale")
	v.post("/p/inn/live", "live_policy", "zak", "publishing", "approval").is(http.StatusOK)
	v.upload("/p/inn/imports", "bar.csv", "date,rate\n"+s.today.String()+",180\n", "kind", "bar").is(http.StatusOK)
	v.get("/p/inn").is(http.StatusOK, "Newer data")
	waiting := v.post("/p/inn/runs").is(http.StatusOK, "1 night would change: 1 up", "180.00")
	v.get("/").is(http.StatusOK, "Awaiting approval")
	v.post("/p/inn/approval", "run", "999").is(http.StatusConflict)
	v.post("/p/inn/approval", "run", waiting.value("run")).is(http.StatusOK, "Published")
	if got := ask[serving.Night](v, "inn/rates/"+s.today.String()); got.BaseBAR != 180 || got.Policy != "zak" {
		t.Errorf("served %+v", got)
	}
}

func TestWhatIfGivesTheWorkedExample(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.inn("inn")
	v, night := s.signedIn(db.ReadRole, ""), "/p/inn/nights/"+s.today.String()
	v.get(night+"?days_out=5&base_bar=130.2&rooms_ty=7302.64&rooms_ly=6423.42&price_ty=130.2&price_ly=126.4&pickup_ty=2.43&pickup_ly=4.32"+
		"&forecast_ty=8400&final_ly=7645.23&competitor_rate=145.5&elasticity=1.37").is(http.StatusOK, "106.76")
	v.get(night+"?days_out=5&base_bar=0").is(http.StatusOK, "must be a room price above zero")
}

func TestRules(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	sample := market.Small(1, s.today)
	s.open(sample)
	v, id := s.signedIn(db.WriteRole, ""), sample.Property.ID
	rules := "/p/" + id + "/rules"
	firstCell := func(version int, delta float64) {
		t.Helper()
		if got := ask[rulefile.RuleTable](v, id+"/rules"); got.Version != version || *got.Rules[0].Delta != delta {
			t.Errorf("version %d starts with δ %v, want version %d with %v", got.Version, *got.Rules[0].Delta, version, delta)
		}
	}
	if got := v.get(rules + "/rows/1").value("0-3"); got != "-20" { // the lecture's first row is a discount of 20%
		t.Errorf("the first cell is shown as %s", got)
	}
	v.post(rules+"/rows/1", "0-3", "-12.5", "4-7", "-18").is(http.StatusOK)
	firstCell(1, 0.125)
	v.get(rules+"?version=1&against=0").is(http.StatusOK, "was −20.0%")
	v.post(rules+"/rows/1", "0-3", "-95").is(http.StatusUnprocessableEntity)
	file := v.get(rules + "/file?format=xlsx").is(http.StatusOK).body
	v.post(rules+"/restore", "restore", "0").is(http.StatusOK)
	firstCell(2, 0.2)
	v.upload(rules+"/file", "rules.xlsx", file).is(http.StatusOK)
	firstCell(3, 0.125)

	proposal := v.get(rules + "/refined").is(http.StatusOK)
	v.post(rules+"/refined", "as_of", proposal.value("as_of"), "refinement", proposal.value("refinement")).is(http.StatusOK, "Showing version 4", "cells learned")

	// The pages that draw a history have one here.
	v.get("/p/"+id).is(http.StatusOK, "Last year, final")
	v.get("/p/"+id+"/models").is(http.StatusOK, "Learning curve", "Adjustment by forecast × pace")
	v.get("/p/"+id+"/calendar").is(http.StatusOK, ">test</span>", "is on sale like any other")
	for _, by := range []string{"price", "forecast", "pace"} {
		v.get("/p/"+id+"/calendar?month=all&by="+by).is(http.StatusOK, "/nights/"+s.today.Add(364).String())
	}
}

func TestSetUpWithOldData(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	v := s.signedIn(db.AdminRole, "")
	v.get("/").is(http.StatusOK, "Add your first property")
	basics := []string{"name", "Sea View!", "rooms", "12", "currency", "eur", "timezone", "Europe/Lisbon", "type", "resort"}
	v.post("/new", basics...).is(http.StatusOK, "sea-view")
	v.post("/new", basics...).is(http.StatusConflict, "already a property")
	v.post("/p/sea-view/runs").is(http.StatusUnprocessableEntity, "no base BAR")

	const imports, export = "/p/sea-view/imports", "id,booked_on,arrival,departure,rate\n1,01/02/2019,03/04/2019,04/04/2019,80\n" +
		"2,01/02/2019,05/04/2019,06/04/2019,80\n3,01/02/2019,07/04/2019,08/04/2019,80\n"
	v.upload(imports, "old.csv", "id,booked_on,arrival,nights,rate\n1,01/02/2019,03/04/2019,1,80\n", "kind", "reservations", "step", "preview").is(http.StatusOK, `data-ask="date_order"`)
	v.upload(imports, "old.csv", export, "kind", "reservations", "date_order", "day-first", "step", "preview").is(http.StatusOK, "2019-04-03", "Nothing has been imported yet")
	v.upload(imports, "old.csv", export, "kind", "reservations", "date_order", "day-first").is(http.StatusOK, "Your reservations end on 1 Feb 2019")
	v.post("/p/sea-view/runs", "as_of", "2019-03-20").is(http.StatusOK, "Replay.", "Wednesday 20 March 2019")
	v.post("/p/sea-view/runs", "as_of", "2019-03-01").is(http.StatusOK, "Not on sale.", "Friday 1 March 2019")
	v.get("/p/sea-view@2019-03-01/nights/2019-04-03").is(http.StatusOK, "33 days out").lacks("Override this night")

	v.post(imports+"/1/undo").is(http.StatusOK, "undone")
	if books := ask[api.Books](v, "sea-view/books?as_of=2019-03-20&from=2019-04-03&to=2019-04-03"); books.Books[0].Rooms != 0 {
		t.Errorf("after the undo the books are %v", books)
	}
}

func TestSettingsRoundTrip(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.inn("inn")
	v := s.signedIn(db.AdminRole, "inn")
	page, fields := v.get("/p/inn/setup"), []string{"type", "city", "price_tests", "on"}
	for _, name := range []string{"name", "rooms", "currency", "timezone", "base_bar", "elasticity", "group", "schedule",
		"max_daily_move", "min_adjustment", "max_adjustment", "rounding", "min_rate", "max_rate"} {
		fields = append(fields, name, page.value(name))
	}
	v.post("/p/inn/settings", fields...).is(http.StatusOK)
	v.post("/p/inn/settings", append(fields, "max_daily_move", "7", "base_bar", "")...).is(http.StatusOK)
	v.post("/p/inn/settings", append(fields, "group", "chain")...).is(http.StatusUnprocessableEntity, "needs a key for all properties")
	if log := ask[api.AuditLog](v, "inn/audit").Entries; len(log) != 2 || log[0].Detail != "base_bar from 150 to none; max_daily_move from 0.15 to 0.07" {
		t.Errorf("the audit log is %+v", log)
	}
}

func TestPortfolioPages(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for i := range desk.PortfolioPage + 1 {
		dbtest.Property(t, s.desk.Store, fmt.Sprintf("inn-%02d", i))
	}
	v := s.signedIn(db.ReadRole, "")
	v.get("/").is(http.StatusOK, "51 properties", "/p/inn-49", "page=2").lacks("/p/inn-50")
	v.get("/?page=2").is(http.StatusOK, "/p/inn-50").lacks("/p/inn-49", "page=3")
	v.get("/?search=INN-07").is(http.StatusOK, "1 property", "/p/inn-07")
}

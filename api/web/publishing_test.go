package web_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/serving"
)

func barFile(first hotel.Date, nights, rate int) string {
	file := "date,rate\n"
	for i := range nights {
		file += fmt.Sprintf("%s,%d\n", first.Add(i), rate+i%7)
	}
	return file
}

// atInn opens a browser that is signed in, on the Today page of a priced inn.
func atInn(t *testing.T) (browser, visitor) {
	s := newSite(t)
	s.inn("inn")
	b, v := newBrowser(t, s), s.signedIn(db.WriteRole, "inn")
	b.load(chromedp.Navigate(s.url + "/dashboard/p/inn"))
	b.load(enter("key", v.secret+"\r"))
	return b, v
}

func TestFromReviewToApprovalInABrowser(t *testing.T) {
	t.Parallel()
	b, v := atInn(t)
	b.load(click(`nav a[href$="/act"]`))
	b.load(click(`[name=publishing][value=approval]`), click(`form[action$="/live"] button`))
	v.upload("/p/inn/imports", "bar.csv", barFile(v.today, 30, 160), "kind", "bar").is(http.StatusOK)
	before := ask[serving.Rates](v, "inn/rates")

	b.load(click(`nav a[href$="/inn"]`))
	b.load(click(".head button"))
	b.sees(".head", "30 nights would change")
	b.load(enter("reason", "Not yet\r"))
	b.sees("[role=status]", "rejected")
	if got := ask[serving.Rates](v, "inn/rates"); got.Version != before.Version {
		t.Errorf("a rejection gave version %d", got.Version)
	}

	b.load(click(`nav a[href$="/inn"]`))
	b.load(click(".head button"))
	b.load(click(`#table thead th:first-child a`))
	b.sees("#table tbody tr:last-child th", v.today.Add(29).Time().Format("Mon 2 Jan 2006"))
	shown := ask[desk.Proposal](v, "inn/runs/pending").Rates.Rates[29].Rate
	b.sees("#table tbody tr:last-child b", fmt.Sprintf("%.2f", shown))
	b.load(click("button.primary"))
	b.sees("[role=status]", "are on sale")
	if got := ask[serving.Rates](v, "inn/rates").Rates[29].Rate; got != shown || got == before.Rates[29].Rate {
		t.Errorf("%v was shown, and %v is on sale", shown, got)
	}
}

func TestAWrongImportThroughRunUndoAndRunInABrowser(t *testing.T) {
	t.Parallel()
	b, v := atInn(t)
	file, good := filepath.Join(t.TempDir(), "bar.csv"), ask[serving.Rates](v, "inn/rates").Rates[3].Rate
	check(t, os.WriteFile(file, []byte(barFile(v.today, 30, 1500)), 0o600))
	onSale := func(when string, want bool) {
		t.Helper()
		if got := ask[serving.Rates](v, "inn/rates").Rates[3].Rate; (got == good) != want {
			t.Fatalf("%s the rate is %v; it was %v", when, got, good)
		}
	}

	b.load(click(`nav a[href$="/setup"]`))
	check(t, chromedp.Do(b.ctx, chromedp.SetValue(chromedp.CSS("#import [name=kind]"), "bar"), chromedp.SetUploadFiles(chromedp.CSS("[name=file]"), []string{file})))
	b.sees("#preview .banner", "30")
	b.load(click("button[value=import]"))
	b.load(click("#run button"))
	b.sees("#held", "is 1500.00, and was 150.00")
	onSale("while held", true)
	b.load(click("#held button"))
	onSale("once confirmed", false)

	b.load(click(`nav a[href$="/setup"]`))
	_, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](`(window.confirm = () => true)()`))
	check(t, err)
	b.load(click(`form[action$="/undo"] button`))
	b.load(click("#undone button"))
	b.sees("tbody tr", "Restored version 1")
	onSale("once restored", true)
	b.load(click(`tbody a[href$="/history/2"]`))
	b.sees(".banner", "has since been undone")
	b.load(click(`nav a[href$="/inn"]`))
	b.load(click(".head button"))
	b.sees("[role=status]", "are on sale")
	if got := ask[serving.Rates](v, "inn/rates").Rates[3].Rate; got > 1.15*good {
		t.Errorf("after the next run the rate is %v; it was %v", got, good)
	}
}

func TestTheOlderOfTwoTabsMeetsAConflict(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.inn("inn")
	v, night := s.signedIn(db.AdminRole, "inn"), s.today.Add(3).String()
	settings := []string{"name", "Inn", "rooms", "20", "currency", "EUR", "timezone", "UTC", "type", "city", "schedule", "off", "base_bar", "150"}
	old := v.get("/p/inn/setup").value("seen")
	v.post("/p/inn/settings", append(settings, "seen", old, "min_rate", "90")...).is(http.StatusOK, "are saved")
	refused := v.post("/p/inn/settings", append(settings, "seen", old, "max_rate", "400")...).is(http.StatusPreconditionFailed, "min rate is now 90")
	if got := ask[desk.Property](v, "inn"); refused.value("max_rate") != "400" || got.MinRate == nil || got.MaxRate != nil {
		t.Errorf("the form keeps %q, and the settings are %+v", refused.value("max_rate"), got)
	}

	v.post("/p/inn/live", "seen", old, "live_policy", "optimizer", "publishing", "approval").is(http.StatusOK)
	v.post("/p/inn/live", "seen", old, "live_policy", "zak", "publishing", "autopilot").is(http.StatusPreconditionFailed, `publishing is now "approval"`, `value="zak" checked`)

	form := "/p/inn/nights/" + night + "/override"
	mine := v.post(form, "from", night, "how", "rate", "amount", "160").is(http.StatusOK).value("seen")
	v.post(form, "from", night, "how", "rate", "amount", "170", "reason", "Fair", "seen", mine).is(http.StatusOK)
	v.post("/p/inn/overrides/end", "from", night, "seen", mine).is(http.StatusPreconditionFailed, "is set to 170.00 EUR: Fair")
	if typed := v.post(form, "from", night, "how", "rate", "amount", "165", "seen", mine).is(http.StatusPreconditionFailed); typed.value("amount") != "165" {
		t.Error("what was typed is lost")
	}
	v.post("/p/inn/overrides", "from", s.today.Add(400).String(), "how", "rate", "amount", "160").is(http.StatusOK, "once a run reaches them").lacks("override is on sale")
}

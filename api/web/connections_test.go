package web_test

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"pricer/db"
	"pricer/internal/connect"
	"pricer/internal/connect/fake"
)

// catchUp gives every task that is due its turn, the pulls first.
func (s site) catchUp() {
	due, err := s.desk.Store.DueTasks(s.t.Context(), time.Now())
	check(s.t, err)
	for _, flow := range []db.Flow{db.Pull, db.Push} {
		for _, job := range due {
			if job.Flow == flow {
				_, err := s.desk.Runner.Exchange.Do(s.t.Context(), job)
				check(s.t, err)
			}
		}
	}
}

func (s site) allowLoopback() {
	s.desk.Runner.Exchange.Key.Text = strings.Repeat("k", 32)
	s.desk.Runner.Exchange.Network = connect.Network{Allowed: connect.Destinations{netip.MustParsePrefix("127.0.0.1/32")}, Sleep: func(time.Duration) {}}
}

func TestFromAPMSsTokensToItsFirstPushInABrowser(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.allowLoopback()
	s.inn("inn")
	snapshot, err := s.desk.Snapshot(t.Context(), "inn")
	check(t, err)
	pms, tonight := fake.New(snapshot.Property, time.Now), fake.Cell{Room: fake.Double, Plan: fake.Flexible, Night: s.today}
	server := httptest.NewServer(pms.Mews())
	defer server.Close()
	b, v := newBrowser(t, s), s.signedIn(db.AdminRole, "")

	b.load(chromedp.Navigate(s.url + "/dashboard/p/inn/connections"))
	b.load(enter("key", v.secret+"\r"))
	b.sees("main", "not against a live account")
	b.load(click(`#add a[href$="mews"]`))
	b.load(enter("url", server.URL), enter("client_token", "client"), enter("access_token", "mistyped\r"))
	b.load(click(`form[action$="/test"] button`))
	b.sees("#test", "The credentials were refused")
	b.load(enter("access_token", fake.Token+"\r"))
	b.sees(".health", "Match room types")
	b.load(click(`form[action$="/test"] button`))
	b.load(chromedp.SendKeys(chromedp.CSS(`[value="`+fake.Double+`"] + select`), "A room"), chromedp.SendKeys(chromedp.CSS(`[value="`+fake.Flexible+`"] + select`), "BAR"),
		click("#matches button"))
	b.sees("#first-push", "there: Double on Flexible")
	s.catchUp()
	if rate, _ := pms.Holds(tonight); rate != fake.StartingRate {
		t.Fatalf("before the confirmation the PMS was sent %d", rate)
	}
	b.load(click("#first-push button"))
	b.sees(".connection", "is not delivered yet")
	s.catchUp()
	b.load(chromedp.Navigate(s.url + "/dashboard/p/inn/connections"))
	b.sees(".health", "Up to date")
	if rate, _ := pms.Holds(tonight); rate != snapshot.Served.Rates[0] {
		t.Errorf("the PMS holds %d, and %d is on sale", rate, snapshot.Served.Rates[0])
	}
	b.load(click(`form[action$="/pause"] button`))
	b.sees(".health", "Paused")
}

func TestEachKindsFormSavesAndKeepsWhatWasTyped(t *testing.T) {
	t.Parallel()
	s := newSite(t) // no worker runs, so nothing is dialled
	s.allowLoopback()
	s.inn("inn")
	admin := s.signedIn(db.AdminRole, "")
	for kind, fields := range map[string][]string{
		"ota":       {"url", "https://cm.example.com", "push", "rates", "tax", "excluded", "username", "inn", "password", "hidden"},
		"cloudbeds": {"url", "https://pms.example.com", "pull", "reservations", "api_key", "hidden"},
		"sftp":      {"url", "sftp://files.example.com/out", "pull", "reservations", "username", "inn", "password", "hidden"},
		"webhook":   {"url", "https://engine.example.com/hook?hidden", "push", "rates"},
		"email":     {"url", "smtp://mail.example.com", "push", "alerts", "to", "a@example.com; b@example.com"},
		"chat":      {"url", "https://chat.example.com/hidden", "push", "summary"},
	} {
		fields = append(fields, "kind", kind, "name", "my-"+kind, "revision", "-1")
		admin.get("/p/inn/connect?kind="+kind).is(http.StatusOK, "Add: ")
		admin.post("/p/inn/connect", fields...).is(http.StatusOK, "Remove this connection").lacks("?hidden", "/hidden", `value="hidden"`)
		admin.post("/p/inn/connect", fields...).is(http.StatusPreconditionFailed, "exists", `value="my-`+kind+`"`).lacks(`value="hidden"`)
	}
	admin.post("/p/inn/connections/my-ota/matches", "seen_revision", "1", "room", "", "vendor_room", "DBL", "plan", "BAR", "vendor_plan", "FLEX").is(http.StatusOK, "there: DBL on FLEX")
	_, err := s.desk.Store.Pool.Exec(t.Context(), `
		UPDATE tasks SET report = '{"file": "<b>.csv", "questions": [{"text": "Which comes first?", "option": "date_order"}]}' WHERE flow = 'pull'`)
	check(t, err)
	s.signedIn(db.ReadRole, "inn").get("/p/inn/connections").is(http.StatusOK, "<b>.csv has not been imported").lacks("/out", "Pause", "<b>.csv")
	admin.get("/p/inn/connections").is(http.StatusOK, "date_order:day-first")
	admin.post("/p/inn/connections/my-sftp/answers", "file", "<b>.csv", "answer", "date_order:day-first").is(http.StatusOK, "looked at again")
	admin.post("/p/inn/connections/my-sftp/answers", "file", "other.csv").is(http.StatusConflict, "not waiting")
	admin.post("/p/inn/connections/my-chat/removal").is(http.StatusOK, "is removed").lacks("my-chat")
}

package api_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/connect"
	"pricer/internal/connect/exchange"
	"pricer/internal/connect/fake"
	"pricer/internal/connect/secret"
	"pricer/internal/dbtest"
	"pricer/internal/desk"
)

// connected returns a server whose connections may reach loopback, and whose property "inn" is priced.
func connected(t *testing.T) client {
	c := newClient(t)
	c.desk.Runner.Exchange.Network = connect.Network{Allowed: loopback}
	c.inn(`,"base_bar":100`)
	c.ok(http.MethodPost, "inn/runs", `{}`)
	return c
}

func onLoopback(t *testing.T, handle http.HandlerFunc) string {
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	return server.URL
}

func (c client) until(what string, holds func() bool) {
	c.t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			c.t.Fatalf("not within a minute: %s; %s", what, c.ok(http.MethodGet, "inn/connections", "").body)
		}
	}
}

func (c client) isCurrent(path string) func() bool {
	return func() bool { return decode[desk.Connection](c.ok(http.MethodGet, path, "")).State == exchange.Current }
}

// The dead vendor answers only when the test ends, so nothing that waits for it can pass.
func TestANewChannelManagerIsSentWhatIsOnSaleWhileOthersHang(t *testing.T) {
	t.Parallel()
	c, hanging, messages := connected(t), make(chan bool, 40), make(chan string, 9)
	c.desk.Runner.Exchange.Network.AnswerLimit = time.Hour
	dead := onLoopback(t, func(http.ResponseWriter, *http.Request) { hanging <- true; <-t.Context().Done() })
	alive := onLoopback(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		messages <- string(body)
		fmt.Fprint(w, `<OTA_HotelRateAmountNotifRS><Success/></OTA_HotelRateAmountNotifRS>`)
	})
	c.ok(http.MethodPut, "lodge", `{"rooms":9,"currency":"EUR","timezone":"UTC","schedule":"off","base_bar":80}`)
	c.ok(http.MethodPost, "lodge/runs", `{}`)
	c.work()
	for i := range 20 { // more than the pool has connections
		c.ok(http.MethodPut, fmt.Sprint("lodge/connections/dead", i), fmt.Sprintf(`{"kind":"ota","url":%q}`, dead))
	}
	c.until("all twenty hang", func() bool { return len(hanging) == 20 })

	c.ok(http.MethodPut, "inn/connections/channels", fmt.Sprintf(`{"kind":"ota","url":%q,"hotel_code":"H1","push":["rates","restrictions"]}`, alive))
	c.until("the live one is up to date", c.isCurrent("inn/connections/channels"))
	tonight := c.rates("").Rates[0]
	if rates, limits := <-messages, <-messages; !strings.Contains(rates, fmt.Sprintf(`AmountAfterTax="%.2f"`, tonight.Rate)) ||
		!strings.Contains(rates, fmt.Sprintf(`HotelCode="H1"><RateAmountMessage><StatusApplicationControl Start="%s"`, tonight.Date)) || !strings.Contains(limits, "<OTA_HotelAvailNotifRQ") {
		t.Errorf("sent %.600s and %.200s", rates, limits)
	}
	if state := decode[desk.Connection](c.ok(http.MethodGet, "lodge/connections/dead0", "")); state.Delivery.Status != db.Undelivered {
		t.Errorf("the dead one shows %+v", state.Delivery)
	}
}

func TestABookingAtTheVendorChangesItsRates(t *testing.T) {
	t.Parallel()
	c := connected(t)
	c.desk.Runner.Exchange.Key.Text, c.desk.Runner.Exchange.Network.Sleep = strings.Repeat("k", 32), func(time.Duration) {}
	s, err := c.desk.Snapshot(t.Context(), "inn")
	must(t, err)
	pms, today := fake.New(s.Property, time.Now), s.Property.Today(time.Now())
	c.work()
	c.ok(http.MethodPut, "inn/connections/pms", fmt.Sprintf(`{"kind":"mews","url":%q,"client_token":"c","access_token":%q,
		"room_types":[{"vendor_code":%q}],"rate_plans":[{"code":"BAR","vendor_code":%q}]}`, onLoopback(t, pms.Mews().ServeHTTP), fake.Token, fake.Double, fake.Flexible))
	c.until("the history is read", func() bool {
		return decode[desk.Connection](c.ok(http.MethodGet, "inn/connections/pms", "")).Pulls.SucceededAt != nil
	})
	c.until("the first push", c.isCurrent("inn/connections/pms"))

	cell := fake.Cell{Room: fake.Double, Plan: fake.Flexible, Night: today + 20}
	before, _ := pms.Holds(cell)
	for i := range 38 {
		pms.Book(hotel.Reservation{ID: fmt.Sprint("R", i), BookedOn: today, Arrival: cell.Night, Departure: cell.Night + 1, Rooms: 1,
			Nightly: []hotel.Money{before}, Status: hotel.Confirmed, Traits: hotel.Traits{Segment: "Direct"}}, time.Now())
	}
	began := time.Now()
	c.ok(http.MethodPost, "inn/connections/pms/resume", "")
	c.until("the PMS sells the night dearer", func() bool { now, _ := pms.Holds(cell); return now > before })
	t.Logf("from the pull to the new rate in the PMS: %v", time.Since(began))
}

func TestConnectionsThatCannotWorkAreRefused(t *testing.T) {
	t.Parallel()
	c := newClient(t) // no worker runs, so nothing is dialled
	c.inn("")
	for settings, words := range map[string]string{
		`"kind":"ota","url":"http://10.0.0.5/ota"`:                                                           connect.AllowVariable,
		`"kind":"sftp","url":"sftp://localhost/out"`:                                                         connect.AllowVariable,
		`"kind":"email","url":"smtp://192.168.1.1","to":["a@example.com"]`:                                   connect.AllowVariable,
		`"kind":"sftp","url":"https://files.example.com"`:                                                    "sftp://",
		`"kind":"sftp","url":"sftp://files.example.com","host_key":"trust me"`:                               "SHA256:",
		`"kind":"mews","url":"https://pms.example.com"`:                                                      "access token",
		`"kind":"ota","url":"https://cm.example.com","pull":["reservations"]`:                                "pull:",
		`"kind":"ota","url":"https://cm.example.com","hotel_code":"seventeen-letters"`:                       "16 characters",
		`"kind":"ota","url":"https://cm.example.com","room_types":[{"code":"X","vendor_code":"Y"}]`:          "has none of that code",
		`"kind":"ota","url":"https://cm.example.com","room_types":[{"vendor_code":"Y"},{"vendor_code":"Y"}]`: "matched twice",
		`"kind":"email","url":"smtp://mail.example.com","to":["a@example.com\r\nBcc: b@example.com"]`:        "not an email address",
	} {
		c.do(http.MethodPut, "inn/connections/it", "{"+settings+"}").refused(http.StatusUnprocessableEntity, words)
	}
	c.do(http.MethodPut, "inn/connections/it", `{"kind":"chat","url":"https://chat.example.com/T0/secret"}`).refused(http.StatusConflict, secret.Variable)
	c.do(http.MethodGet, "inn/connections/it", "").refused(http.StatusNotFound, "no connection")
}

func TestCredentialsAreNeverShownAndStayWithTheirAddress(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	c.desk.Runner.Exchange.Key.Text = strings.Repeat("k", 32)
	c.inn("")
	put := func(settings string) reply {
		return c.do(http.MethodPut, "inn/connections/pms", `{"kind":"cloudbeds",`+settings+`}`)
	}
	shown := [][]byte{put(`"url":"https://pms.example.com/hidden-path?hidden-token","api_key":"hidden-key"`).body}
	shown = append(shown, put(`"url":"https://pms.example.com/hidden-path","every_minutes":9,"revision":1`).body)
	put(`"url":"https://pms.example.com/hidden-path","revision":1`).refused(http.StatusPreconditionFailed, "has changed")
	put(`"url":"https://elsewhere.example.com"`).refused(http.StatusUnprocessableEntity, "given again")
	shown = append(shown, put(`"url":"https://pms.example.com","api_key":"hidden-key","unknown":1`).body, put(`"url":7,"api_key":"hidden-key"`).body,
		put(`"api_key":"hidden-key"`).body, put(`"api_key":"hidden-key",`).body)
	for _, body := range shown {
		if text := string(body); strings.Contains(text, "hidden-key") || strings.Contains(text, "hidden-token") {
			t.Errorf("an answer was %s", body)
		}
	}
	c.key = c.newKey(db.WriteRole, "inn")
	put(`"url":"https://pms.example.com/hidden-path"`).refused(http.StatusForbidden, "admin")
	for _, path := range []string{"inn/connections", "inn/connections/pms", "inn/audit"} {
		if body := string(c.ok(http.MethodGet, path, "").body); strings.Contains(body, "hidden") || !strings.Contains(body, "pms.example.com") {
			t.Errorf("%s shows %s", path, body)
		}
	}
}

func TestAWebhookOfSchemaVersion4GoesOnWithItsPendingMessage(t *testing.T) {
	t.Parallel()
	address, r := dbtest.URL(t), newReceiver(t)
	loadOldDatabase(t, address)
	conn, err := pgx.Connect(t.Context(), address)
	must(t, err)
	_, err = conn.Exec(t.Context(), fmt.Sprintf(`
		INSERT INTO webhooks SELECT property, '%s', '%s', true, max(version) FROM price_lists GROUP BY property;
		INSERT INTO deliveries (property, message, version, as_of, attempts, payload)
		SELECT property, 'msg_OLD', max(version), max(as_of), 3, '{}' FROM price_lists GROUP BY property`, r.url, hookSecret))
	must(t, errors.Join(err, conn.Close(t.Context())))
	store, err := db.Open(t.Context(), address)
	must(t, err)
	t.Cleanup(store.Close)
	c := serverOn(t, store)
	c.key, c.desk.Runner.Exchange.Network.Allowed = c.newKey(db.AdminRole, ""), loopback
	if got := decode[desk.Webhook](c.ok(http.MethodGet, "inn/webhook", "")); got != (desk.Webhook{URL: r.url, Secret: hookSecret, Active: true}) {
		t.Errorf("the webhook is %+v", got)
	}
	version := c.rates("").Version
	c.work()
	m := r.next()
	if m.answer <- http.StatusOK; m.id != "msg_OLD" || m.Data.Version != version || len(m.Data.Rates) != 365 {
		t.Errorf("sent %s, version %d of %d", m.id, m.Data.Version, version)
	}
}

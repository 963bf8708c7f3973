package api_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"pricer/db"
	"pricer/internal/connect"
	"pricer/internal/desk"
	"pricer/internal/publish"
	"pricer/internal/serving"
)

const hookSecret = "whsec_dGhpcyBzZWNyZXQgaXMgZm9yIHRlc3RzIG9ubHk="

var loopback = connect.Destinations{netip.MustParsePrefix("127.0.0.1/32")}

// receiver is a booking system on loopback. Each message waits for its answer.
type receiver struct {
	t        *testing.T
	url      string
	messages chan message
}

type message struct {
	publish.RatesMessage
	id     string
	answer chan<- int
}

func newReceiver(t *testing.T) *receiver {
	r := &receiver{t: t, messages: make(chan message, 10)}
	verifier, err := webhooks.NewWebhook(hookSecret)
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		answer := make(chan int, 1)
		m := message{id: req.Header.Get("Webhook-Id"), answer: answer}
		payload, _ := io.ReadAll(req.Body)
		if err := verifier.Verify(payload, req.Header); err != nil || json.Unmarshal(payload, &m.RatesMessage) != nil || req.URL.Path != "/hook" {
			t.Errorf("%s got %.80s: %v", req.URL, payload, err)
		}
		r.messages <- m
		select {
		case status := <-answer:
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(status)
		case <-t.Context().Done():
		}
	}))
	t.Cleanup(server.Close)
	r.url = server.URL + "/hook?token=private-token"
	return r
}

func (r *receiver) next() message {
	r.t.Helper()
	select {
	case m := <-r.messages:
		return m
	case <-time.After(30 * time.Second):
		r.t.Fatal("no message came")
		return message{}
	}
}

// hooked returns a server with workers, whose property "inn" has a webhook.
func hooked(t *testing.T) (client, *receiver) {
	c, r := newClient(t), newReceiver(t)
	c.desk.Runner.Exchange.Network.Allowed = loopback
	c.inn(`,"base_bar":100`)
	c.hook(r)
	c.work()
	return c, r
}

func (c client) hook(r *receiver) {
	c.ok(http.MethodPut, "inn/webhook", fmt.Sprintf(`{"url":%q,"secret":%q}`, r.url, hookSecret))
}

func (c client) work() {
	var working sync.WaitGroup
	working.Go(func() {
		if err := c.desk.Runner.Work(c.t.Context()); err != nil && c.t.Context().Err() != context.Canceled {
			c.t.Error(err)
		}
	})
	c.t.Cleanup(working.Wait)
}

// deliveriesWhen waits for the webhook to be in that state.
func (c client) deliveriesWhen(state desk.WebhookState) []db.Delivery {
	c.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		r := c.ok(http.MethodGet, "inn/deliveries", "")
		if log := decode[desk.DeliveryLog](r); log.State == state {
			return log.Deliveries
		}
		if time.Now().After(deadline) {
			c.t.Fatalf("the webhook is not %s: %s", state, r.body)
		}
	}
}

func (c client) overrideFirstNight(m message, rate float64) {
	c.ok(http.MethodPut, "inn/overrides/"+m.Data.AsOf.Add(1).String(), fmt.Sprintf(`{"rate":%g}`, rate))
}

func TestWebhookCarriesTheServedRatesOnlyWhenTheyChange(t *testing.T) {
	t.Parallel()
	c, r := hooked(t)
	c.ok(http.MethodPost, "inn/runs", `{"as_of":"2024-05-01"}`)
	c.deliveriesWhen(desk.WebhookIdle)

	c.ok(http.MethodPost, "inn/runs", `{}`)
	m := r.next()
	m.answer <- http.StatusNoContent
	served := decode[serving.Rates](c.ok(http.MethodGet, "inn/rates", ""))
	if m.Data.Version != served.Version || m.Data.Currency != "EUR" || len(m.Data.Rates) != 365 {
		t.Fatalf("got version %d of %d nights in %s", m.Data.Version, len(m.Data.Rates), m.Data.Currency)
	}
	for i, night := range served.Rates {
		if sent := m.Data.Rates[i]; sent.Date != night.Date || sent.Rate != night.Rate {
			t.Fatalf("sent %v, serving %v", sent, night)
		}
	}
	c.ok(http.MethodPost, "inn/runs", `{}`)
	c.ok(http.MethodPost, "inn/runs", `{"as_of":"2024-05-02"}`)
	if log := c.deliveriesWhen(desk.WebhookCurrent); len(log) != 1 || log[0].Message != m.id || log[0].Answer != http.StatusNoContent {
		t.Errorf("after a repeat and a replay the log is %+v", log)
	}
	if got := decode[desk.Connection](c.ok(http.MethodGet, "inn/connections/webhook", "")); got.Delivery.Message != m.id || strings.Contains(got.URL, "token") {
		t.Errorf("as a connection it is %+v", got)
	}
}

func TestWebhookRetriesAndFollowsNoRedirect(t *testing.T) {
	t.Parallel()
	c, r := hooked(t)
	c.ok(http.MethodPost, "inn/runs", `{}`)
	first := r.next()
	first.answer <- http.StatusTemporaryRedirect
	second := r.next()
	if log := c.deliveriesWhen(desk.WebhookFailing); second.id != first.id || !strings.Contains(log[0].Problem, "307") {
		t.Errorf("%s was retried as %s: %+v", first.id, second.id, log)
	}
	second.answer <- http.StatusOK
	if log := c.deliveriesWhen(desk.WebhookCurrent); log[0].Attempts != 2 || log[0].Problem != "" {
		t.Errorf("got %+v", log)
	}
}

func TestNewerRatesWaitForAndThenReplaceOlderOnes(t *testing.T) {
	t.Parallel()
	c, r := hooked(t)
	c.ok(http.MethodPost, "inn/runs", `{}`)
	slow := r.next()
	c.overrideFirstNight(slow, 111)
	c.overrideFirstNight(slow, 122)
	c.ok(http.MethodPost, "inn/runs", `{}`) // a slow receiver holds up no run
	select {
	case m := <-r.messages:
		t.Fatalf("version %d overtook %d", m.Data.Version, slow.Data.Version)
	case <-time.After(time.Second):
	}
	slow.answer <- http.StatusInternalServerError
	newest := r.next()
	newest.answer <- http.StatusOK
	log := c.deliveriesWhen(desk.WebhookCurrent)
	if newest.Data.Rates[1].Rate != 122 || len(log) != 3 || log[1].Status != db.Superseded || log[2].Status != db.Superseded {
		t.Errorf("got %v, and %+v", newest.Data.Rates[1], log)
	}
	select {
	case m := <-r.messages:
		t.Errorf("version %d came after %d", m.Data.Version, newest.Data.Version)
	case <-time.After(2 * time.Second):
	}
}

func TestGoneStopsAWebhookUntilItIsSetAgain(t *testing.T) {
	t.Parallel()
	c, r := hooked(t)
	c.ok(http.MethodPost, "inn/runs", `{}`)
	m := r.next()
	m.answer <- http.StatusGone
	c.deliveriesWhen(desk.WebhookGone)
	c.overrideFirstNight(m, 133)
	if log := c.deliveriesWhen(desk.WebhookGone); len(log) != 1 || log[0].Status != db.Stopped {
		t.Errorf("got %+v", log)
	}
	c.hook(r)
	m = r.next()
	if m.answer <- http.StatusOK; m.Data.Rates[1].Rate != 133 {
		t.Errorf("the restart sent %v", m.Data.Rates[1])
	}
	c.ok(http.MethodDelete, "inn/webhook", "")
	c.deliveriesWhen(desk.NoWebhook)
	c.do(http.MethodGet, "inn/webhook", "").refused(http.StatusNotFound, "no webhook")
}

func TestReissuedRatesReachWebhooksAndPollersAgain(t *testing.T) {
	t.Parallel()
	c, r := hooked(t)
	c.ok(http.MethodPost, "inn/runs", `{}`)
	r.next().answer <- http.StatusOK
	_, err := c.desk.Store.Pool.Exec(t.Context(), db.MarkReissueDue)
	if err := errors.Join(err, c.desk.FinishRestore(t.Context(), "test")); err != nil {
		t.Fatal(err)
	}
	const seenBeforeRestore = 5000
	m := r.next()
	m.answer <- http.StatusOK
	changed := decode[serving.Rates](c.ok(http.MethodGet, fmt.Sprint("inn/rates?since=", seenBeforeRestore), ""))
	if m.Data.Version <= seenBeforeRestore || changed.Version != m.Data.Version || len(changed.Rates) != 365 {
		t.Errorf("sent version %d; serving %d with %d nights changed", m.Data.Version, changed.Version, len(changed.Rates))
	}
}

func TestLoopbackIsRefusedWhenSetAndWhenDialled(t *testing.T) {
	t.Parallel()
	c, r := newClient(t), newReceiver(t)
	c.inn(`,"base_bar":100`)
	c.do(http.MethodPut, "inn/webhook", fmt.Sprintf(`{"url":%q}`, r.url)).refused(http.StatusUnprocessableEntity, connect.AllowVariable)

	// As if a name had come to lead here since it was set.
	c.desk.Runner.Exchange.Network.Allowed = loopback
	c.hook(r)
	c.desk.Runner.Exchange.Network.Allowed = nil
	c.work()
	c.ok(http.MethodPost, "inn/runs", `{}`)
	problem := c.deliveriesWhen(desk.WebhookFailing)[0].Problem
	if len(r.messages) > 0 || !strings.Contains(problem, "not a public address") || strings.Contains(problem, "private-token") {
		t.Errorf("%d messages came; the log says %q", len(r.messages), problem)
	}
}

func TestWebhookSecretIsForAdminsAndLastsAsLongAsTheAddress(t *testing.T) {
	t.Parallel()
	c, r := hooked(t)
	put := func(url string) string {
		return decode[desk.Webhook](c.ok(http.MethodPut, "inn/webhook", fmt.Sprintf(`{"url":%q}`, url))).Secret
	}
	if same, moved := put(r.url), put(r.url+"2"); same != hookSecret || moved == hookSecret || len(moved) < len("whsec_")+32 {
		t.Errorf("got %q, then %q", same, moved)
	}
	c.do(http.MethodPut, "inn/webhook", fmt.Sprintf(`{"url":%q,"secret":"whsec_c2hvcnQ="}`, r.url)).refused(http.StatusUnprocessableEntity, "24 to 64 bytes")
	c.key = c.newKey(db.WriteRole, "inn")
	c.do(http.MethodGet, "inn/webhook", "").refused(http.StatusForbidden, "admin")
	if audit := string(c.ok(http.MethodGet, "inn/audit", "").body); strings.Contains(audit, "whsec_") || strings.Contains(audit, "private-token") {
		t.Errorf("the audit log tells a secret: %s", audit)
	}
}

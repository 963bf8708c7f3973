package exchange_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"pricer/hotel"
	"pricer/internal/connect"
	"pricer/internal/connect/exchange"
	"pricer/internal/connect/fake"
	"pricer/internal/publish"
)

const hookSecret = "whsec_dGhpcyBzZWNyZXQgaXMgZm9yIHRlc3RzIG9ubHk="

func newReceiver(r *rig) vendor {
	var (
		mu      sync.Mutex
		revoked bool
		rates   = map[hotel.Date]hotel.Money{}
		nights  []hotel.Date
	)
	verifier, err := webhooks.NewWebhook(hookSecret)
	check(r.t, err)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		var message publish.RatesMessage
		payload, _ := io.ReadAll(req.Body)
		if revoked || req.URL.RawQuery != fake.Token || verifier.Verify(payload, req.Header) != nil || json.Unmarshal(payload, &message) != nil {
			w.WriteHeader(http.StatusUnauthorized)
		}
		for _, night := range message.Data.Rates {
			rates[night.Date], nights = r.property.Currency.Money(night.Rate), append(nights, night.Date)
		}
	}))
	r.t.Cleanup(server.Close)
	return vendor{
		request: exchange.Request{Connection: hotel.Connection{Kind: hotel.Webhook, URL: server.URL + "/hook?" + fake.Token}, Credentials: connect.Credentials{Secret: hookSecret}},
		revoke:  func(now bool) { set(&mu, &revoked, now) }, whole: true,
		holds:   func(night hotel.Date) hotel.Money { return locked(&mu, func() hotel.Money { return rates[night] }) },
		written: func() []hotel.Date { return locked(&mu, func() []hotel.Date { return nights }) },
	}
}

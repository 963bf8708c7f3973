package connect

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	"pricer/hotel"
)

func TestFailuresSayWhatToDoNext(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/slow":
			<-r.Context().Done()
		case "/busy":
			w.Header().Set("Retry-After", "90")
			w.WriteHeader(http.StatusTooManyRequests)
		case "/locked":
			w.WriteHeader(http.StatusUnauthorized)
		default:
			panic(http.ErrAbortHandler)
		}
	}))
	defer server.Close()
	for path, want := range map[string]Failure{
		"/slow": {Text: "no answer within", MayStillApply: true}, "/rude": {Text: "the call broke off", MayStillApply: true},
		"/busy": {Text: "fewer calls", Status: 429, RetryAfter: 90 * time.Second}, "/locked": {Text: "credentials", Status: 401, NeedsPerson: true},
	} {
		limit := time.Minute
		if path == "/slow" {
			limit = 50 * time.Millisecond
		}
		client := Network{Allowed: Destinations{netip.MustParsePrefix("127.0.0.1/32")}}.Client(0, limit)
		req, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL+path+"?token", nil)
		got, ok := errors.AsType[*Failure](client.Send(req))
		if client.Close(); !ok || !strings.Contains(got.Text, want.Text) || strings.Contains(got.Text, "token") {
			t.Fatalf("%s: %v", path, got)
		}
		if want.Text = got.Text; *got != want {
			t.Errorf("%s: got %+v, want %+v", path, *got, want)
		}
	}
}

func ExampleExtend() {
	var rates []Range[hotel.Money]
	for i, rate := range []hotel.Money{9000, 9000, 12000} {
		rates = Extend(rates, Product{RoomType: "DBL", RatePlan: "BAR"}, hotel.NewDate(2027, 3, 3).Add(i), rate)
	}
	for _, r := range rates {
		fmt.Println(r.Nights, r.Value)
	}
	// Output:
	// 2027-03-03 to 2027-03-04 9000
	// 2027-03-05 12000
}

package exchange_test

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"os"
	"runtime"
	"strings"
)

type fault string

const (
	noFault      fault = ""
	tooManyCalls fault = "429"
	lostRequest  fault = "timeout before the vendor acts"
	lostAnswer   fault = "timeout after the vendor acts"
	errorIn200   fault = "200 with an error"
	emptyPage    fault = "empty page"
	repeatedPage fault = "repeated page"
	killedWorker fault = "killed after the vendor acts"
)

// link stands between a connector and a vendor on loopback, and spoils calls. A
// timeout is reported at once, so that a test need not wait for it.
type link struct {
	next func() fault
	// struck counts the faults that have happened, and lastPage holds the latest answer with reservations.
	struck   map[fault]int
	lastPage []byte
}

func flakyLink(r *rig, address string) *link {
	u, err := url.Parse(address)
	check(r.t, err)
	l := &link{struck: map[fault]int{}}
	r.exchange.Network.Local = map[string]http.RoundTripper{u.Host: l}
	return l
}

func answer(status int, body []byte) *http.Response {
	return &http.Response{StatusCode: status, Header: http.Header{"Retry-After": {"40"}}, Body: io.NopCloser(bytes.NewReader(body))}
}

func (l *link) RoundTrip(req *http.Request) (*http.Response, error) {
	f := l.next()
	l.struck[f]++
	switch f {
	case tooManyCalls:
		return answer(http.StatusTooManyRequests, nil), nil
	case lostRequest:
		return nil, os.ErrDeadlineExceeded
	case errorIn200:
		return answer(http.StatusOK, []byte(`{"success": false, "message": "Try again later"}`)), nil
	}
	res, err := http.DefaultTransport.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(res.Body)
	_ = res.Body.Close()
	isPage := res.StatusCode == http.StatusOK && strings.Contains(strings.ToLower(req.URL.Path), "reservations")
	switch {
	case f == lostAnswer:
		return nil, os.ErrDeadlineExceeded
	case f == killedWorker:
		runtime.Goexit()
	case f == emptyPage && isPage:
		body = emptied(body)
	case f == repeatedPage && isPage && l.lastPage != nil:
		body = l.lastPage
	case f != noFault:
		l.struck[f]--
	}
	if isPage {
		l.lastPage = body
	}
	return answer(res.StatusCode, body), err
}

func emptied(page []byte) []byte {
	var fields map[string]any
	_ = json.Unmarshal(page, &fields) // the fake wrote it
	for name, value := range fields {
		if _, isList := value.([]any); isList {
			fields[name] = []any{}
		}
	}
	page, _ = json.Marshal(fields)
	return page
}

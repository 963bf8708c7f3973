package web_test

import (
	"bytes"
	"encoding/json"
	"html"
	"io"
	"log/slog"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"pricer/api"
	"pricer/api/web"
	"pricer/db"
	"pricer/hotel"
	"pricer/internal/dbtest"
	"pricer/internal/desk"
	"pricer/internal/ingest"
	"pricer/internal/market"
	"pricer/jobs"
)

func TestMain(m *testing.M) { os.Exit(dbtest.Main(m)) }

// site is a real server on a database of its own.
type site struct {
	t     testing.TB
	desk  *desk.Desk
	url   string
	today hotel.Date
}

func newSite(t testing.TB) site { return siteOn(t, dbtest.New(t)) }

func siteOn(t testing.TB, store *db.Store) site {
	d := desk.New(store, slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})), time.Now)
	server := httptest.NewServer(api.New(d))
	t.Cleanup(server.Close)
	return site{t, d, server.URL, hotel.DateOf(time.Now().UTC())}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open stores a sample hotel, in UTC, and prices it.
func (s site) open(sample market.Sample) {
	s.t.Helper()
	ctx, p := s.t.Context(), sample.Property
	p.Schedule, p.Timezone = hotel.ScheduleOff, "UTC"
	_, err := s.desk.SetProperty(ctx, "test", p.ID, func(stored *hotel.Property) error { *stored = p; return nil })
	check(s.t, err)
	check(s.t, s.desk.Store.Change(ctx, p.ID, func(tx *db.Tx) error { return ingest.PutHistory(ctx, tx, sample.History, s.today, "test") }))
	_, err = s.desk.Run(ctx, jobs.Request{Property: p.ID})
	check(s.t, err)
}

// inn opens a hotel with a base BAR of 150 and no history.
func (s site) inn(id string) {
	p := hotel.NewProperty(id)
	p.Rooms, p.Currency, p.BaseBAR = 20, hotel.Currency{Code: "EUR", Digits: 2}, 15000
	s.open(market.Sample{Property: p})
}

// visitor is a client that keeps cookies and follows redirects.
type visitor struct {
	site
	client *http.Client
	key    db.Key
	secret string
}

func (s site) stranger() visitor {
	jar, err := cookiejar.New(nil)
	check(s.t, err)
	return visitor{site: s, client: &http.Client{Jar: jar}}
}

func (s site) signedIn(role db.Role, property string) visitor {
	v := s.stranger()
	var err error
	v.key, v.secret, err = s.desk.Store.CreateKey(s.t.Context(), "Ana", role, property)
	check(s.t, err)
	v.post("/sign-in", "key", v.secret)
	return v
}

type reply struct {
	*http.Response
	t    testing.TB
	body string
}

func (v visitor) send(method, address, mediaType string, body io.Reader, headers ...string) reply {
	v.t.Helper()
	req, err := http.NewRequestWithContext(v.t.Context(), method, v.url+address, body)
	check(v.t, err)
	req.Header.Set("Content-Type", mediaType)
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	res, err := v.client.Do(req)
	check(v.t, err)
	defer res.Body.Close()
	text, err := io.ReadAll(res.Body)
	check(v.t, err)
	return reply{res, v.t, string(text)}
}

const formType = "application/x-www-form-urlencoded"

func (v visitor) get(path string) reply { return v.send(http.MethodGet, web.Root+path, "", nil) }

// post sends a form whose fields come as name, value, name, value.
func (v visitor) post(path string, fields ...string) reply {
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Set(fields[i], fields[i+1])
	}
	return v.send(http.MethodPost, web.Root+path, formType, strings.NewReader(form.Encode()))
}

func (v visitor) upload(path, name, content string, fields ...string) reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("file", name)
	check(v.t, err)
	_, err = io.WriteString(file, content)
	check(v.t, err)
	for i := 0; i < len(fields); i += 2 {
		check(v.t, form.WriteField(fields[i], fields[i+1]))
	}
	check(v.t, form.Close())
	return v.send(http.MethodPost, web.Root+path, form.FormDataContentType(), &body)
}

// ask calls the API with the visitor's key.
func ask[T any](v visitor, path string) (answer T) {
	v.t.Helper()
	r := v.send(http.MethodGet, "/v1/properties/"+path, "", nil, "Authorization", "Bearer "+v.secret).is(http.StatusOK)
	check(v.t, json.Unmarshal([]byte(r.body), &answer))
	return answer
}

// is checks the status, and that the page holds each of the words.
func (r reply) is(status int, words ...string) reply {
	r.t.Helper()
	_, content, _ := strings.Cut(r.body, "<main")
	if r.StatusCode != status {
		r.t.Fatalf("%s %s: got %d, want %d: %.900s", r.Request.Method, r.Request.URL, r.StatusCode, status, content)
	}
	for _, word := range words {
		if !strings.Contains(html.UnescapeString(r.body), word) {
			r.t.Errorf("%s does not say %q: %.900s", r.Request.URL, word, content)
		}
	}
	return r
}

func (r reply) lacks(words ...string) {
	r.t.Helper()
	for _, word := range words {
		if strings.Contains(r.body, word) {
			r.t.Errorf("%s holds %q", r.Request.URL, word)
		}
	}
}

func (r reply) atSignIn() bool { return r.Request.URL.Path == web.Root+"/sign-in" }

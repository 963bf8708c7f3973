package api_test

import (
	"bytes"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"pricer/api"
	"pricer/db"
	"pricer/internal/dbtest"
	"pricer/internal/desk"
)

func TestMain(m *testing.M) { os.Exit(dbtest.Main(m)) }

// client calls a real server, on a database of its own, with an admin key.
type client struct {
	t    *testing.T
	desk *desk.Desk
	url  string
	key  string
}

func newClient(t *testing.T) client {
	t.Helper()
	c := serverOn(t, dbtest.New(t))
	c.key = c.newKey(db.AdminRole, "")
	return c
}

// serverOn starts one more server on a database.
func serverOn(t *testing.T, store *db.Store) client { return serverAt(t, store, time.Now) }

func serverAt(t *testing.T, store *db.Store, now func() time.Time) client {
	t.Helper()
	d := desk.New(store, slog.New(slog.NewTextHandler(t.Output(), nil)), now)
	var following sync.WaitGroup
	following.Go(func() { d.Follow(t.Context()) })
	t.Cleanup(following.Wait)
	server := httptest.NewServer(api.New(d))
	t.Cleanup(server.Close)
	return client{t: t, desk: d, url: server.URL}
}

func (c client) newKey(role db.Role, property string) string {
	c.t.Helper()
	_, secret, err := c.desk.Store.CreateKey(c.t.Context(), "", role, property)
	if err != nil {
		c.t.Fatal(err)
	}
	return secret
}

type reply struct {
	t      *testing.T
	status int
	header http.Header
	body   []byte
}

// do sends a request. A path that does not start with a slash follows
// /v1/properties/, and headers come as name, value, name, value.
func (c client) do(method, path, body string, headers ...string) reply {
	c.t.Helper()
	if !strings.HasPrefix(path, "/") {
		path = "/v1/properties/" + path
	}
	req, err := http.NewRequestWithContext(c.t.Context(), method, c.url+path, strings.NewReader(body))
	if err != nil {
		c.t.Fatal(err)
	}
	req.Header.Set("Content-Type", "application/json")
	if c.key != "" {
		req.Header.Set("Authorization", "Bearer "+c.key)
	}
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		c.t.Fatal(err)
	}
	defer res.Body.Close()
	text, err := io.ReadAll(res.Body)
	if err != nil {
		c.t.Fatal(err)
	}
	return reply{c.t, res.StatusCode, res.Header, text}
}

// ok is do for a request that must succeed.
func (c client) ok(method, path, body string, headers ...string) reply {
	c.t.Helper()
	r := c.do(method, path, body, headers...)
	if r.status >= http.StatusMultipleChoices {
		c.t.Fatalf("%s %s: %d %s", method, path, r.status, r.body)
	}
	return r
}

// refused checks that r is a problem document with that status and those words.
func (r reply) refused(status int, words string) {
	r.t.Helper()
	if r.status != status || r.header.Get("Content-Type") != "application/problem+json" || !bytes.Contains(r.body, []byte(words)) {
		r.t.Errorf("got %d %s %s, want a %d problem with %q", r.status, r.header.Get("Content-Type"), r.body, status, words)
	}
}

func decode[T any](r reply) (value T) {
	r.t.Helper()
	if err := json.Unmarshal(r.body, &value); err != nil {
		r.t.Fatalf("%v in %s", err, r.body)
	}
	return value
}

// inn creates the property "inn": 40 rooms in Lisbon with no schedule, and any
// further settings, given as `,"name":value`.
func (c client) inn(settings string) {
	c.t.Helper()
	c.ok(http.MethodPut, "inn", `{"rooms":40,"currency":"EUR","timezone":"Europe/Lisbon","schedule":"off"`+settings+`}`)
}

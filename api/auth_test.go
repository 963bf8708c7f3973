package api_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"pricer/api"
	"pricer/db"
)

func TestEveryRouteRefusesTheWrongKey(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	c.inn("")
	with := func(key string) client { other := c; other.key = key; return other }
	revoked, read, write, foreign := with(c.newKey(db.AdminRole, "")), with(c.newKey(db.ReadRole, "")), with(c.newKey(db.WriteRole, "")), with(c.newKey(db.AdminRole, "other"))
	c.ok(http.MethodDelete, "/v1/keys/2", "")

	walked := 0
	for _, route := range api.New(c.desk).Routes() {
		if !strings.HasPrefix(route.Path, "/v1") {
			continue
		}
		walked++
		path := regexp.MustCompile(`:\w+`).ReplaceAllString(strings.Replace(route.Path, ":id", "inn", 1), "1")
		expect := func(who client, status int) {
			t.Helper()
			if got := who.do(route.Method, path, "{}"); got.status != status || got.header.Get("Content-Type") != "application/problem+json" {
				t.Errorf("%s %s: got %d %s, want %d", route.Method, path, got.status, got.body, status)
			}
		}
		expect(with(""), http.StatusUnauthorized)
		expect(with("pricer_GUESS"), http.StatusUnauthorized)
		expect(revoked, http.StatusUnauthorized)
		if path != "/v1/properties" {
			expect(foreign, http.StatusForbidden)
		}
		if route.Method != http.MethodGet && !strings.HasSuffix(path, "/what-if") && !strings.HasSuffix(path, "/group-quote") {
			expect(read, http.StatusForbidden)
		}
		if strings.HasPrefix(path, "/v1/keys") || strings.HasSuffix(path, "/webhook") || path == "/v1/properties/inn" && route.Method != http.MethodGet {
			expect(write, http.StatusForbidden)
		}
	}
	if walked < 25 {
		t.Errorf("only %d routes were walked", walked)
	}
	foreign.do(http.MethodPut, "other", `{"rooms":1,"currency":"EUR","timezone":"UTC","group":"chain"}`).refused(http.StatusUnprocessableEntity, "key for all properties")
	if list := decode[api.PropertyList](foreign.ok(http.MethodGet, "/v1/properties", "")); len(list.Properties) != 0 {
		t.Errorf("another property's key lists %+v", list)
	}
}

func TestKeysAreStoredHashed(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	made := decode[api.NewKey](c.ok(http.MethodPost, "/v1/keys", `{"role":"read","name":"engine"}`))
	c.key = made.Secret
	c.ok(http.MethodGet, "/v1/properties", "")
	var rows string
	err := c.desk.Store.Pool.QueryRow(t.Context(), `SELECT string_agg(k::text || encode(hash, 'escape'), '') FROM api_keys k`).Scan(&rows)
	if err != nil || strings.Contains(rows, strings.TrimPrefix(made.Secret, "pricer_")) {
		t.Errorf("%v in %s", err, rows)
	}
}

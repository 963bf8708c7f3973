package faults

import (
	"encoding/json"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"pricer/db"
)

func (s *site) newKey(role db.Role, property string) string {
	_, secret, err := s.store.CreateKey(s.t.Context(), "", role, property)
	check(s.t, err)
	return secret
}

// The routes come from the running server's own document, which a test in package
// api holds to the router's table.
func TestEveryRouteRefusesTheWrongKey(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	id, a := s.open(1, s.today), s.serve("--no-workers")
	revoked, reader, stranger := s.newKey(db.AdminRole, ""), s.newKey(db.ReadRole, ""), s.newKey(db.AdminRole, "elsewhere")
	check(t, s.start("pricer", "keys", "revoke", revoked).wait())
	a.ok(http.MethodDelete, "/v1/keys/2", "") // which returns once this server knows

	document := get[struct {
		Paths map[string]map[string]json.RawMessage
	}](a, "/openapi.json")
	parameter, walked := regexp.MustCompile(`\{\w+\}`), 0
	for pattern, operations := range document.Paths {
		if !strings.HasPrefix(pattern, "/v1/") {
			continue
		}
		path := parameter.ReplaceAllString(strings.Replace(pattern, "{id}", id, 1), "1")
		for method := range operations {
			method = strings.ToUpper(method)
			refuses := func(key string, want int) {
				if status, answer := (server{a.process, a.base, key}).call(method, path, `{}`); status != want {
					t.Errorf("%s %s: got %d %.100s, want %d", method, pattern, status, answer, want)
				}
			}
			walked++
			refuses("", http.StatusUnauthorized)
			refuses(revoked, http.StatusUnauthorized)
			if pattern != "/v1/properties" {
				refuses(stranger, http.StatusForbidden)
			}
			if method != http.MethodGet && !strings.HasSuffix(pattern, "/what-if") && !strings.HasSuffix(pattern, "/group-quote") {
				refuses(reader, http.StatusForbidden)
			}
		}
	}
	if walked < 40 {
		t.Errorf("only %d routes were walked", walked)
	}
}

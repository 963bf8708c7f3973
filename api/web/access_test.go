package web_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"pricer/api/web"
	"pricer/db"
)

func (s site) fill(r web.Route, id string) string {
	return strings.NewReplacer("{id}", id, "{date}", s.today.Add(3).String(), "{row}", "1", "{name}", "pms", "{import}", "1", "{version}", "1", "{$}", "").Replace(r.Path)
}

func TestEveryRouteRefusesTheWrongVisitor(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.inn("inn")
	s.inn("other")
	admin, read, foreign, revoked := s.signedIn(db.AdminRole, ""), s.signedIn(db.ReadRole, ""), s.signedIn(db.AdminRole, "other"), s.signedIn(db.AdminRole, "")
	check(t, s.desk.RevokeKey(t.Context(), revoked.key.ID))
	open := map[string]bool{"/sign-in": true, "/enter": true}
	for _, route := range web.Routes() {
		do := func(who visitor, id string, headers ...string) reply {
			return who.send(route.Method, web.Root+s.fill(route, id), formType, nil, headers...)
		}
		if route.Method == http.MethodPost {
			do(admin, "inn", "Sec-Fetch-Site", "cross-site").is(http.StatusForbidden)
			do(admin, "inn", "Origin", "https://elsewhere.example").is(http.StatusForbidden)
		}
		if !open[route.Path] && (!do(s.stranger(), "inn").atSignIn() || !do(revoked, "inn").atSignIn()) {
			t.Errorf("%v is open without a key in force", route)
		}
		if open[route.Path] || route.Path == "/sign-out" {
			continue
		}
		if route.Path != "/{$}" && route.Path != "/performance" {
			do(foreign, "inn").is(http.StatusForbidden)
			do(foreign, "inn@"+s.today.String()).is(http.StatusForbidden)
		}
		if route.Method == http.MethodPost {
			do(read, "inn").is(http.StatusForbidden)
		}
		if route.Method == http.MethodPost && route.Path != "/new" {
			do(admin, "inn@"+s.today.String()).is(http.StatusForbidden)
		}
	}
	foreign.get("/").is(http.StatusOK, "other").lacks("/p/inn", "Portfolio")
	foreign.get("/performance").is(http.StatusOK, "/p/other/budget").lacks("/p/inn")
	write := s.signedIn(db.WriteRole, "")
	write.post("/p/inn/settings").is(http.StatusForbidden)
	write.post("/new").is(http.StatusForbidden)
}

// Every link that a read key is shown works, and the only form it can post signs it out.
func TestAReaderMeetsNoDeadEnd(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.inn("inn")
	night := s.today.Add(3).String()
	admin := s.signedIn(db.AdminRole, "")
	admin.post("/p/inn/overrides", "from", night, "how", "rate", "amount", "160").is(http.StatusOK)
	admin.post("/p/inn/rules/rows/1", "0-3", "5").is(http.StatusOK)
	admin.post("/p/inn/live", "live_policy", "zak", "publishing", "approval").is(http.StatusOK)
	admin.post("/p/inn/runs").is(http.StatusOK, "await approval")
	admin.post("/new", "name", "Empty", "rooms", "5", "currency", "JPY", "timezone", "Asia/Tokyo", "type", "city").is(http.StatusOK)

	reader, link := s.signedIn(db.ReadRole, ""), regexp.MustCompile(`(?:href|src)="`+web.Root+`(/[^"#]*)`)
	seen, queue := map[string]bool{"/": true}, []string{"/"}
	for ; len(queue) > 0; queue = queue[1:] {
		page := reader.get(queue[0]).is(http.StatusOK)
		if n := strings.Count(page.body, `method="post"`); n > 1 {
			t.Errorf("%s shows a reader %d forms", queue[0], n)
		}
		if policy := page.Header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s has the content policy %q", queue[0], policy)
		}
		for _, match := range link.FindAllStringSubmatch(page.body, -1) {
			path := strings.ReplaceAll(match[1], "&amp;", "&")
			if !seen[path] && (!strings.Contains(path, "/nights/") || strings.HasSuffix(path, night)) {
				seen[path], queue = true, append(queue, path)
			}
		}
	}
	for _, route := range web.Routes() {
		if path := s.fill(route, "inn"); route.Method == http.MethodGet && route.Role == db.ReadRole && !seen[path] && !seen[path+"?version=1&format=csv"] {
			t.Errorf("no link leads to %s", path)
		}
	}
}

func TestSessions(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.inn("inn")
	s.stranger().post("/sign-in", "key", "pricer_GUESS").is(http.StatusUnprocessableEntity, "unknown or has been revoked")
	v := s.signedIn(db.ReadRole, "")
	for next, want := range map[string]string{web.Root + "/p/inn/act": "/p/inn/act", "https://elsewhere.example/": "/", web.Root + "/..//elsewhere.example": "/"} {
		if got := s.stranger().post("/sign-in", "key", v.secret, "next", next).Request.URL.String(); got != s.url+web.Root+want {
			t.Errorf("next=%s led to %s", next, got)
		}
	}

	cookie := v.post("/sign-in", "key", v.secret).Request.Response.Cookies()[0]
	var stored string
	check(t, s.desk.Store.Pool.QueryRow(t.Context(), `SELECT string_agg(s::text || encode(hash, 'escape'), '') FROM sessions s`).Scan(&stored))
	if !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || strings.Contains(stored, cookie.Value) {
		t.Errorf("cookie %v, stored as %s", cookie, stored)
	}
	withCookie := func(server site, token string) reply {
		return server.stranger().send(http.MethodGet, web.Root+"/p/inn", "", nil, "Cookie", cookie.Name+"="+token)
	}
	if withCookie(siteOn(t, s.desk.Store), cookie.Value).atSignIn() {
		t.Error("a second server does not know the session")
	}
	if v.post("/sign-out"); !withCookie(s, cookie.Value).atSignIn() {
		t.Error("the session outlived signing out")
	}

	token, err := s.desk.Store.CreateLink(t.Context(), v.key.ID)
	check(t, err)
	if !withCookie(s, token).atSignIn() {
		t.Error("a link passed for a session")
	}
	v.send(http.MethodGet, web.EntryLink(token), "", nil).is(http.StatusOK, "Portfolio")
	s.stranger().send(http.MethodGet, web.EntryLink(token), "", nil).is(http.StatusNotFound, "has been used")
	_, err = s.desk.Store.Pool.Exec(t.Context(), `UPDATE sessions SET expires_at = now()`)
	if check(t, err); !v.get("/").atSignIn() {
		t.Error("an expired session still works")
	}
}

func TestUsersTextStaysText(t *testing.T) {
	t.Parallel()
	const markup = `"><b id=typed>`
	s := newSite(t)
	v, night := s.signedIn(db.AdminRole, ""), s.today.Add(3).String()
	v.post("/new", "id", "inn", "name", markup, "rooms", "5", "currency", "EUR", "timezone", "UTC", "type", "city", "base_bar", "100").is(http.StatusOK)
	shop := "competitor,date,shopped_on,rate\n\"\"" + markup + " Lodge\"," + night + "," + s.today.Add(-1).String() + ",120\n"
	v.upload("/p/inn/imports", markup, shop, "kind", "competitor-rates", "step", "preview").is(http.StatusOK, markup).lacks("<b id=typed")
	v.upload("/p/inn/imports", markup, shop, "kind", "competitor-rates").is(http.StatusOK)
	v.post("/p/inn/runs").is(http.StatusOK)
	v.post("/p/inn/overrides", "from", night, "how", "rate", "amount", "1", "reason", markup).is(http.StatusOK, "Is that price right").lacks("<b id=typed")
	v.post("/p/inn/overrides", "from", night, "how", "rate", "amount", "110", "reason", markup).is(http.StatusOK)
	for _, path := range []string{"/", "/p/inn", "/p/inn/act", "/p/inn/nights/" + night, "/p/inn/setup", "/p/inn/report"} {
		v.get(path).is(http.StatusOK, markup).lacks("<b id=typed")
	}
}

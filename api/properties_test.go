package api_test

import (
	"bytes"
	"net/http"
	"testing"

	"pricer/internal/desk"
)

func TestPutProperty(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	c.inn(`,"min_rate":89.4,"rounding":1,"name":"<b>Inn</b>"`)
	shown := c.ok(http.MethodGet, "inn", "")
	if p := decode[desk.Property](shown); *p.MinRate != 89.4 || *p.MaxDailyMove != 0.15 || *p.LivePolicy != "optimizer" || *p.Name != "<b>Inn</b>" {
		t.Errorf("got %s", shown.body)
	}
	if again := c.ok(http.MethodPut, "inn", string(shown.body)); !bytes.Equal(again.body, shown.body) {
		t.Errorf("sending the answer back gave %s", again.body)
	}
	c.inn("")
	if p := decode[desk.Property](c.ok(http.MethodGet, "inn", "")); p.MinRate != nil || *p.Rounding != 0.01 {
		t.Errorf("a PUT kept settings that it left out: %+v", p)
	}
	const required = `{"rooms":10,"currency":"EUR","timezone":"UTC"`
	for body, words := range map[string]string{
		`{"rooms":10,"currency":"EUR"}`:                   "timezone",
		`{"rooms":10,"currency":"Euro","timezone":"UTC"}`: "ISO 4217",
		required + `,"min_rat":50}`:                       "min_rat",
		required + `,"live_policy":"best"}`:               "choose one of",
		required + `,"schedule":"CRON_TZ=UTC"}`:           "cron expression",
	} {
		c.do(http.MethodPut, "new", body).refused(http.StatusUnprocessableEntity, words)
	}
	c.do(http.MethodGet, "new", "").refused(http.StatusNotFound, "no property")
}

package api_test

import (
	"net/http"
	"strings"
	"testing"

	"pricer/db"
)

func (r reply) hasLines(lines ...string) {
	r.t.Helper()
	for _, line := range lines {
		if !strings.Contains(string(r.body), "\n"+line+"\n") {
			r.t.Errorf("there is no line %s", line)
		}
	}
}

func TestMetricsCountOtherProcessesAndNameNoPropertyWithoutAKey(t *testing.T) {
	t.Parallel()
	c, r := hooked(t)
	c.ok(http.MethodPost, "inn/runs", `{}`)
	r.next().answer <- http.StatusBadGateway
	r.next()
	c.ok(http.MethodPut, "inn-empty", `{"rooms":9,"currency":"EUR","timezone":"UTC"}`)
	c.do(http.MethodPost, "inn-empty/runs", `{}`) // fails for want of a base BAR

	other := serverOn(t, c.desk.Store)
	other.key = c.key
	other.ok(http.MethodGet, "inn/rates", "")
	other.ok(http.MethodGet, "inn-empty", "")
	other.do("BREW", "/inn/coffee", "")
	other.ok(http.MethodGet, "/metrics", "").hasLines(`pricer_property_stale{property="inn"} 0`, `pricer_property_alerting{property="inn-empty"} 1`)

	other.key = c.newKey(db.AdminRole, "inn")
	other.do(http.MethodGet, "/metrics", "").refused(http.StatusForbidden, "only the property")

	other.key = ""
	open := other.ok(http.MethodGet, "/metrics", "")
	open.hasLines(`pricer_database_up 1`, `pricer_runs_total{status="published"} 1`, `pricer_runs_total{status="failed"} 1`,
		`pricer_runs_total{status="held"} 0`, `pricer_run_duration_seconds_count 2`, `pricer_properties_alerting{schedule="on"} 1`,
		`pricer_deliveries_total{outcome="failed"} 1`, `pricer_webhooks{state="failing"} 1`,
		`pricer_http_request_duration_seconds_count{method="GET",route="/v1/properties/:id/rates",status="200"} 1`)
	for _, word := range []string{`"inn`, "/inn", "BREW"} {
		if strings.Contains(string(open.body), word) {
			t.Errorf("the open metrics hold %s", word)
		}
	}
}

package faults

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pricer/db"
	"pricer/internal/serving"
)

func TestBrokenFeedsKeepTheLastCalendarAndRaiseAnAlert(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	a := s.serve("--no-workers")
	silent, emptied, sound := s.open(30, s.today-7), s.open(29, s.today), s.open(28, s.today)
	before := map[string]serving.Rates{}
	for id, daysAgo := range map[string]int{silent: 7, emptied: 1, sound: 1} {
		a.ok(http.MethodPost, id+"/runs", fmt.Sprintf(`{"as_of":"%s"}`, s.today.Add(-daysAgo)))
		before[id] = get[serving.Rates](a, id+"/rates")
	}
	a.ok(http.MethodPost, emptied+"/reservations", s.cancelEverything(emptied))
	s.nightFalls(silent, emptied, sound)
	s.worker()

	for id, words := range map[string]string{silent: "the feed looks silent", emptied: "The books fell"} {
		eventually(t, time.Minute, id+" raises an alert", func() bool { return strings.Contains(get[serving.Rates](a, id+"/rates").Alert, words) })
		if now := get[serving.Rates](a, id+"/rates"); now.AsOf != before[id].AsOf || !now.Stale || !sameRates(now, before[id]) {
			t.Errorf("%s went from %+v to %+v", id, before[id].RatesHeader, now.RatesHeader)
		}
	}
	eventually(t, time.Minute, "the sound hotel is priced", func() bool { return get[serving.Rates](a, sound+"/rates").AsOf == s.today })
	if metrics := a.ok(http.MethodGet, "/metrics", ""); !strings.Contains(metrics, `pricer_runs_total{status="held"} 2`) || !strings.Contains(metrics, `pricer_properties_alerting{schedule="on"} 2`) {
		t.Error("the metrics do not show two holds")
	}
}

func sameRates(a, b serving.Rates) bool {
	return slices.EqualFunc(a.Rates, b.Rates, func(x, y serving.Rate) bool { return x.Rate == y.Rate })
}

// cancelEverything is an export gone wrong, in which every coming stay was cancelled yesterday.
func (s *site) cancelEverything(id string) string {
	var file strings.Builder
	file.WriteString("id,booked_on,arrival,departure,rate,status,cancelled_on\n")
	check(s.t, s.store.View(s.t.Context(), id, func(tx *db.Tx) error {
		reservations, err := tx.Reservations(s.t.Context(), s.today)
		for _, r := range reservations {
			if r.Arrival >= s.today {
				fmt.Fprintf(&file, "%s,%s,%s,%s,100,cancelled,%s\n", r.ID, r.BookedOn, r.Arrival, r.Departure, s.today-1)
			}
		}
		return err
	}))
	return file.String()
}

func TestTheTableStandsInForAModelThatYieldsNaN(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	id, a := s.open(30, s.today), s.serve()
	a.ok(http.MethodPost, id+"/runs", `{}`)
	a.ok(http.MethodPut, id+"/live", `{"live_policy":"neural"}`)
	kernel := get[serving.Rates](a, id+"/rates?policy=kernel")

	// Weights this large overflow, and zero times infinity is NaN.
	model := string(query[[]byte](s, `SELECT body FROM models WHERE owner = 'expert/' || $1`, id))
	model = regexp.MustCompile(`"deviation":[^,]*,[^}]*},"weights":\[[^]]*`).ReplaceAllStringFunc(model, func(network string) string {
		_, weights, _ := strings.Cut(network, "[")
		return `"deviation":0,"low":-1,"high":1},"weights":[3e38` + strings.Repeat(",3e38", strings.Count(weights, ","))
	})
	s.exec(`UPDATE models SET body = $2 WHERE owner = 'expert/' || $1`, id, []byte(model))
	a.ok(http.MethodPost, id+"/runs", `{"retrain":false}`)

	live := get[serving.Rates](a, id+"/rates")
	if live.Policy != "zak" || live.StandIn == nil || live.StandIn.For != "neural" || !sameRates(live, get[serving.Rates](a, id+"/rates?policy=zak")) {
		t.Fatalf("serving %+v, %+v", live.RatesHeader, live.StandIn)
	}
	t.Log(live.StandIn.Reason)
	if now := get[serving.Rates](a, id+"/rates?policy=kernel"); now.Policy != "kernel" || !sameRates(now, kernel) {
		t.Errorf("the kernel went from %+v to %+v", kernel.RatesHeader, now.RatesHeader)
	}
}

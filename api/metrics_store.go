package api

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"pricer/db"
	"pricer/internal/desk"
)

var (
	databaseMetric    = describe("database_up", "1 if Postgres answered this scrape.")
	runsMetric        = describe("runs_total", "Runs in all processes, by how they ended.", "status")
	runTimeMetric     = describe("run_duration_seconds", "Time taken by runs in all processes.")
	deliveriesMetric  = describe("deliveries_total", "Attempts to push a publication, in all processes.", "outcome")
	sendTimeMetric    = describe("delivery_duration_seconds", "Time taken by attempts to push a publication, in all processes.")
	queuedMetric      = describe("runs_queued", "Runs that are due and wait for a worker.")
	queueAgeMetric    = describe("run_queue_age_seconds", "How long the first of the queued runs has waited.")
	connectionsMetric = describe("connections_failing", "Connections whose latest pull, push or alert failed.")
	webhooksMetric    = describe("webhooks", "Webhooks in trouble: failing ones are being retried, gone ones answered 410.", "state")
)

// storeMetrics reads from Postgres what every process has done, so all servers
// report the same values.
type storeMetrics struct {
	desk *desk.Desk
	// reading keeps any number of scrapers to one connection.
	reading sync.Mutex
}

func (*storeMetrics) Describe(chan<- *prometheus.Desc) {}

func (m *storeMetrics) Collect(out chan<- prometheus.Metric) {
	tallies, backlog, err := m.read()
	if out <- gauge(databaseMetric, oneIf(err == nil)); err != nil {
		return
	}
	collectTallies(out, tallies, db.RunTally, runsMetric, runTimeMetric, db.Published, db.Pending, db.Archived, db.Held, db.Failed)
	collectTallies(out, tallies, db.DeliveryTally, deliveriesMetric, sendTimeMetric, db.Delivered, db.AttemptFailed)
	out <- gauge(queuedMetric, backlog.Runs)
	out <- gauge(queueAgeMetric, backlog.OldestRun.Seconds())
	out <- gauge(connectionsMetric, backlog.FailingConnections)
	out <- gauge(webhooksMetric, backlog.FailingWebhooks, string(desk.WebhookFailing))
	out <- gauge(webhooksMetric, backlog.GoneWebhooks, string(desk.WebhookGone))
}

func (m *storeMetrics) read() (tallies []db.Tally, backlog db.Backlog, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	m.reading.Lock()
	defer m.reading.Unlock()
	if tallies, err = m.desk.Store.Tallies(ctx); err == nil {
		backlog, err = m.desk.Store.Backlog(ctx)
	}
	return tallies, backlog, err
}

// collectTallies reports every outcome, from zero, so that an alert sees the first one.
func collectTallies[Outcome ~string](out chan<- prometheus.Metric, tallies []db.Tally, kind db.TallyKind, counts, times *prometheus.Desc, outcomes ...Outcome) {
	var all db.Tally
	for _, outcome := range outcomes {
		var t db.Tally
		if i := slices.IndexFunc(tallies, func(t db.Tally) bool { return t.Kind == kind && t.Outcome == string(outcome) }); i >= 0 {
			t = tallies[i]
		}
		all.Count, all.Seconds = all.Count+t.Count, all.Seconds+t.Seconds
		out <- prometheus.MustNewConstMetric(counts, prometheus.CounterValue, float64(t.Count), string(outcome))
	}
	out <- prometheus.MustNewConstSummary(times, uint64(all.Count), all.Seconds, nil)
}

package api

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/serving"
)

var (
	propertiesMetric = describe("properties", "Properties, by whether they run on a schedule.", "schedule")
	runAgeMetric     = describe("run_age_seconds", "Age of the oldest run being served.", "schedule")
	staleMetric      = describe("properties_stale", "Properties whose calendar should have been replaced by now.", "schedule")
	alertMetric      = describe("properties_alerting", "Properties whose latest run was held or failed.", "schedule")
	standInMetric    = describe("properties_on_stand_in", "Properties that the table prices in place of their live policy.", "schedule")

	propertyAgeMetric   = describe("property_run_age_seconds", "Age of the run being served.", "property")
	propertyStaleMetric = describe("property_stale", "1 if the calendar should have been replaced by now.", "property")
	propertyAlertMetric = describe("property_alerting", "1 if the latest run was held or failed.", "property")
)

// standing is how one property's calendar is doing, or, summed, many.
type standing struct {
	properties, stale, alerting, standIns int
	age                                   float64
}

func standingOf(s *serving.Snapshot, now time.Time) standing {
	st := standing{properties: 1, alerting: oneIf(s.Alert != "")}
	if s.Calendar != nil {
		_, why := s.Live()
		st.age, st.stale, st.standIns = now.Sub(s.Run.StartedAt).Seconds(), oneIf(s.Stale(now)), oneIf(why != "")
	}
	return st
}

func (a standing) plus(b standing) standing {
	return standing{a.properties + b.properties, a.stale + b.stale, a.alerting + b.alerting, a.standIns + b.standIns, max(a.age, b.age)}
}

// calendarMetrics describes what this server is serving, whoever made it. It reads
// memory only, so it goes on while Postgres is away.
type calendarMetrics struct{ desk *desk.Desk }

func (calendarMetrics) Describe(chan<- *prometheus.Desc) {}

func (m calendarMetrics) Collect(out chan<- prometheus.Metric) {
	bySchedule := map[string]standing{"on": {}, "off": {}}
	for s := range m.desk.InMemory {
		schedule := "on"
		if s.Property.Schedule == hotel.ScheduleOff {
			schedule = "off"
		}
		bySchedule[schedule] = bySchedule[schedule].plus(standingOf(s, m.desk.Now()))
	}
	for schedule, all := range bySchedule {
		out <- gauge(propertiesMetric, all.properties, schedule)
		out <- gauge(runAgeMetric, all.age, schedule)
		out <- gauge(staleMetric, all.stale, schedule)
		out <- gauge(alertMetric, all.alerting, schedule)
		out <- gauge(standInMetric, all.standIns, schedule)
	}
}

// propertyMetrics is calendarMetrics by name.
type propertyMetrics calendarMetrics

func (propertyMetrics) Describe(chan<- *prometheus.Desc) {}

func (m propertyMetrics) Collect(out chan<- prometheus.Metric) {
	for s := range m.desk.InMemory {
		st := standingOf(s, m.desk.Now())
		out <- gauge(propertyAlertMetric, st.alerting, s.Property.ID)
		if s.Calendar != nil {
			out <- gauge(propertyAgeMetric, st.age, s.Property.ID)
			out <- gauge(propertyStaleMetric, st.stale, s.Property.ID)
		}
	}
}

package api

import (
	"github.com/gin-gonic/gin"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"pricer/db"
)

// metricsRoute serves totals to anyone, since scrapers seldom carry keys. They name
// no property and hold no price. A key to all properties adds a series for each.
func (s *Server) metricsRoute() {
	totals, named := prometheus.NewRegistry(), prometheus.NewRegistry()
	totals.MustRegister(s.latency, &storeMetrics{desk: s.desk}, calendarMetrics{s.desk},
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	named.MustRegister(propertyMetrics{s.desk})
	open := promhttp.HandlerFor(totals, promhttp.HandlerOpts{})
	keyed := promhttp.HandlerFor(prometheus.Gatherers{totals, named}, promhttp.HandlerOpts{})
	s.engine.GET("/metrics", func(c *gin.Context) {
		if c.GetHeader("Authorization") == "" {
			open.ServeHTTP(c.Writer, c.Request)
		} else if s.authorize(c, db.ReadRole) != nil {
			keyed.ServeHTTP(c.Writer, c.Request)
		}
	})
}

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc("pricer_"+name, help, labels, nil)
}

func gauge[N int | float64](d *prometheus.Desc, value N, labels ...string) prometheus.Metric {
	return prometheus.MustNewConstMetric(d, prometheus.GaugeValue, float64(value), labels...)
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

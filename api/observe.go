package api

import (
	"fmt"
	"net/http"
	"runtime/debug"
	"strconv"
	"sync"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/prometheus/client_golang/prometheus"

	"pricer/internal/desk"
)

// latency times requests. It is labelled by a route's pattern, never by its path,
// so callers can neither add series nor read property ids from them.
type latency struct {
	*prometheus.HistogramVec
	series sync.Map // answered to prometheus.Observer
}

type answered struct {
	method, route string
	status        int
}

func newLatency() *latency {
	return &latency{HistogramVec: prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Name: "pricer_http_request_duration_seconds", Help: "Time taken to answer requests on this server.",
		Buckets: []float64{.0001, .0005, .001, .005, .025, .1, .5, 2, 10, 60},
	}, []string{"method", "route", "status"})}
}

func (l *latency) of(a answered) prometheus.Observer {
	found, known := l.series.Load(a)
	if !known {
		found, _ = l.series.LoadOrStore(a, l.WithLabelValues(a.method, a.route, strconv.Itoa(a.status)))
	}
	observer, _ := found.(prometheus.Observer)
	return observer
}

// observe times every request, and logs those that try to change something. A log
// line has no URL, header or body, which is where secrets travel.
func (s *Server) observe(c *gin.Context) {
	start := time.Now()
	c.Next()
	took, a := time.Since(start), answered{c.Request.Method, c.FullPath(), c.Writer.Status()}
	if a.route == "" {
		a.method, a.route = "other", "other"
	} else if a.method != http.MethodGet {
		s.desk.Log.Info("request", "method", a.method, "route", a.route, "property", fmt.Sprintf("%.64s", c.Param("id")),
			"status", a.status, "seconds", float64(took.Milliseconds())/1000)
	}
	s.latency.of(a).Observe(took.Seconds())
}

// recovered answers a request whose handler panicked. Gin's own report would print its cookies.
func (s *Server) recovered(c *gin.Context, fault any) {
	s.desk.Log.Error("request crashed", "route", c.FullPath(), "error", fault, "stack", string(debug.Stack()))
	refuse(c, http.StatusInternalServerError, desk.InternalFault)
}

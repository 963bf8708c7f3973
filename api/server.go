// Package api is Pricer's REST interface: gin for routing, and huma for
// validation and the OpenAPI document. The work itself is the desk's.
package api

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"pricer/api/web"
	"pricer/internal/desk"
)

func init() {
	gin.SetMode(gin.ReleaseMode)
	huma.DefaultArrayNullable = false
}

// Server answers HTTP requests.
type Server struct {
	desk    *desk.Desk
	engine  *gin.Engine
	api     huma.API
	latency *latency
	encoded sync.Map // property id to *encoded
}

// New returns the server with all its routes.
func New(d *desk.Desk) *Server {
	s := &Server{desk: d, engine: gin.New(), latency: newLatency()}
	s.engine.HandleMethodNotAllowed = true
	s.engine.ForwardedByClientIP = false
	s.engine.Use(s.middleware()...)
	s.engine.NoRoute(func(c *gin.Context) {
		refuse(c, http.StatusNotFound, "there is no such path; /openapi.json lists them")
	})
	s.engine.NoMethod(func(c *gin.Context) { refuse(c, http.StatusMethodNotAllowed, "this path does not take that method") })
	s.api = humagin.New(s.engine, config())

	s.healthRoutes()
	s.metricsRoute()
	s.propertyRoutes()
	s.segmentRoutes()
	s.uploadRoutes()
	s.runRoutes()
	s.publicationRoutes()
	s.rateRoutes()
	s.analysisRoutes()
	s.overrideRoutes()
	s.controlRoutes()
	s.refineRoutes()
	s.connectionRoutes()
	s.webhookRoutes()
	s.keyRoutes()
	s.overviewRoutes()
	s.reportRoutes()
	s.performanceRoutes()
	s.engine.Any(web.Root+"/*page", gin.WrapH(web.New(d)))
	s.engine.GET("/", func(c *gin.Context) { c.Redirect(http.StatusFound, web.Root+"/") })
	s.docsRoute()
	s.completeDocument()
	return s
}

func (s *Server) middleware() []gin.HandlerFunc {
	return []gin.HandlerFunc{s.observe, gin.CustomRecoveryWithWriter(nil, s.recovered), paceBody}
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.engine.ServeHTTP(w, r) }

func (s *Server) healthRoutes() {
	probes := []string{http.MethodGet, http.MethodHead}
	s.engine.Match(probes, "/healthz", func(c *gin.Context) { c.String(http.StatusOK, "ok\n") })
	s.engine.Match(probes, "/readyz", func(c *gin.Context) {
		ctx, cancel := context.WithTimeout(c.Request.Context(), 2*time.Second)
		defer cancel()
		if err := s.desk.Store.CheckWritable(ctx); err != nil {
			s.desk.Log.Warn("not ready", "error", err)
			refuse(c, http.StatusServiceUnavailable, desk.Unavailable)
			return
		}
		c.String(http.StatusOK, "ok\n")
	})
}

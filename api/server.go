// Package api is Pricer's REST interface: gin for routing, and huma for
// validation and the OpenAPI document. The work itself is the desk's.
package api

import (
	"context"
	"net/http"
	"path"
	"reflect"
	"strings"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"pricer/api/web"
	"pricer/hotel"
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
	s.engine.Use(s.observe, gin.CustomRecoveryWithWriter(nil, s.recovered), paceBody)
	s.engine.NoRoute(func(c *gin.Context) {
		refuse(c, http.StatusNotFound, "there is no such path; /openapi.json lists them")
	})
	s.engine.NoMethod(func(c *gin.Context) { refuse(c, http.StatusMethodNotAllowed, "this path does not take that method") })
	s.api = humagin.New(s.engine, config())

	s.healthRoutes()
	s.metricsRoute()
	s.propertyRoutes()
	s.uploadRoutes()
	s.runRoutes()
	s.rateRoutes()
	s.analysisRoutes()
	s.overrideRoutes()
	s.refineRoutes()
	s.webhookRoutes()
	s.keyRoutes()
	s.overviewRoutes()
	s.reportRoutes()
	s.engine.Any(web.Root+"/*page", gin.WrapH(web.New(d)))
	s.engine.GET("/", func(c *gin.Context) { c.Redirect(http.StatusFound, web.Root+"/") })
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.engine.ServeHTTP(w, r) }

func config() huma.Config {
	c := huma.DefaultConfig("Pricer", "1")
	c.Info.Description = "Prices for the next 365 nights of a hotel, and the reasons for them. Amounts are in major units of the property's currency."
	c.DocsPath, c.SchemasPath, c.CreateHooks = "", "", nil // huma's page loads from a CDN, and its links clutter answers
	c.Transformers = []huma.Transformer{spellOut}
	c.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"key": {Type: "http", Scheme: "bearer"}}
	c.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	c.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[hotel.Date](), reflect.TypeFor[dateSchema]())
	return c
}

// schemaName puts the package before a name such as Report, which means nothing without it.
func schemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name := huma.DefaultSchemaNamer(t, hint)
	switch pkg := path.Base(t.PkgPath()); pkg {
	case ".", "api", "desk", "db", "jobs", "hotel", "v2":
		return name
	default:
		return strings.ToUpper(pkg[:1]) + pkg[1:] + name
	}
}

type dateSchema string

func (dateSchema) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, Format: "date", Examples: []any{"2027-03-01"}}
}

func (s *Server) healthRoutes() {
	s.engine.GET("/healthz", func(c *gin.Context) { c.String(http.StatusOK, "ok\n") })
	s.engine.GET("/readyz", func(c *gin.Context) {
		ctx, cancel := context.WithTimeout(c.Request.Context(), 2*time.Second)
		defer cancel()
		if s.desk.Store.Pool.Ping(ctx) != nil {
			refuse(c, http.StatusServiceUnavailable, desk.Unavailable)
			return
		}
		c.String(http.StatusOK, "ok\n")
	})
}

package api

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/gin-gonic/gin"
)

// BenchmarkMiddleware shows what every request pays for metrics, recovery and body limits.
func BenchmarkMiddleware(b *testing.B) {
	s := &Server{latency: newLatency()}
	for name, middleware := range map[string][]gin.HandlerFunc{"bare": nil, "pricer": s.middleware()} {
		b.Run(name, func(b *testing.B) {
			engine := gin.New()
			engine.Use(middleware...).GET("/rates/:id", func(*gin.Context) {})
			req, res := httptest.NewRequest(http.MethodGet, "/rates/inn", http.NoBody), httptest.NewRecorder()
			b.ReportAllocs()
			for b.Loop() {
				engine.ServeHTTP(res, req)
			}
		})
	}
}

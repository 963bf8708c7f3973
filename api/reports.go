package api

import (
	"cmp"
	"net/http"

	"github.com/gin-gonic/gin"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/report"
	"pricer/internal/sheet"
)

type comparisonParams struct {
	RunParams
	Format string `query:"format" enum:"json,csv,xlsx,html" default:"json"`
}

func (s *Server) reportRoutes() {
	c := call{"get-comparison", http.MethodGet, propertyPath + "/reports/comparison", db.ReadRole, "Analysis", "Compare the policies; the first call for a run takes seconds"}
	fastRoute[comparisonParams, body[report.Comparison]](s, c, s.comparison, alsoAnswers("text/csv", sheet.XLSXType, "text/html"))
}

func (s *Server) comparison(c *gin.Context) error {
	var asOf hotel.Date
	format, err := report.FindFormat(cmp.Or(c.Query("format"), "json"))
	if err := cmp.Or(err, asOf.UnmarshalText([]byte(c.Query("as_of")))); err != nil {
		return err
	}
	run, err := s.desk.Priced(c.Request.Context(), c.Param("id"), asOf)
	if err != nil {
		return err
	}
	comparison, err := s.desk.Comparison(c.Request.Context(), run)
	if err != nil {
		return err
	}
	return format.Serve(c.Writer, c.Request, comparison)
}

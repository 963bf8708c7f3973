package api

import (
	"cmp"
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/budgetfile"
	"pricer/internal/desk"
	"pricer/internal/ingest/tabular"
	"pricer/internal/performance"
	"pricer/internal/sheet"
)

// PeriodParams choose the periods of a report, and its form.
type PeriodParams struct {
	By     string    `query:"by" enum:"day,week,month" default:"month" doc:"The length of a period. Weeks start on Monday."`
	From   DateParam `query:"from" doc:"First night. Default: the start of the present period."`
	To     DateParam `query:"to" doc:"Last night. Default: 12 months, 13 weeks or 31 days on."`
	AsOf   DateParam `query:"as_of" doc:"The morning on which the books are read. Default: that of the run being served."`
	Since  DateParam `query:"since" doc:"The morning from which pickup is counted. Default: a week earlier."`
	Format string    `query:"format" enum:"json,csv,xlsx" default:"json"`
	Table  string    `query:"table" doc:"For csv: the worksheet to give, such as segments, channels or room_types. Default: periods."`
}

type performanceParams struct {
	PropertyParam
	PeriodParams
}

type impactParams struct {
	PropertyParam
	From DateParam `query:"from" doc:"First night. Default: the first that Pricer priced."`
	To   DateParam `query:"to" doc:"Last night. Default: the last there is."`
}

func (p *impactParams) span() hotel.Span { return hotel.Span{From: p.From.Date, To: p.To.Date} }

type budgetParams struct {
	FileParams
	Decimal string `query:"decimal" enum:"point,comma" doc:"The decimal mark, where the file does not show it."`
}

type budgetMonthParams struct {
	PropertyParam
	Month string `path:"month" example:"2027-03" doc:"The month."`
}

func (s *Server) performanceRoutes() {
	const tag, budget = "Performance", propertyPath + "/budget"
	fastRoute[performanceParams, body[performance.Report]](s, call{"get-performance", http.MethodGet, propertyPath + "/performance", db.ReadRole, tag,
		"Show the books, pickup, last year, the forecast and the budget, by period and segment"}, s.getPerformance, alsoAnswers("text/csv", sheet.XLSXType))
	fastRoute[PeriodParams, body[performance.Portfolio]](s, call{"get-portfolio-performance", http.MethodGet, "/v1/portfolio/performance", db.ReadRole, tag,
		"Sum every property's performance, by currency"}, s.getPortfolioPerformance, alsoAnswers("text/csv", sheet.XLSXType))
	route(s, call{"get-impact", http.MethodGet, propertyPath + "/impact", db.ReadRole, tag, "Estimate the revenue gained over selling at base BAR"},
		func(ctx context.Context, in *impactParams) (*body[*performance.Impact], error) {
			return answer(s.desk.Impact(ctx, in.ID, in.span()))
		})
	route(s, call{"get-shadow", http.MethodGet, propertyPath + "/shadow", db.ReadRole, tag, "Set shadow mode's prices beside the hotel's own"},
		func(ctx context.Context, in *impactParams) (*body[*performance.Shadow], error) {
			return answer(s.desk.Shadow(ctx, in.ID, in.span()))
		})
	route(s, call{"get-budget", http.MethodGet, budget, db.ReadRole, tag, "Show the budget"},
		func(ctx context.Context, in *PropertyParam) (*body[*desk.Budget], error) {
			return answer(s.desk.Budget(ctx, in.ID))
		})
	route(s, call{"post-budget", http.MethodPost, budget, db.WriteRole, tag, "Set the budget of some months"},
		func(ctx context.Context, in *budgetParams) (*body[*desk.Budget], error) {
			upload, err := in.upload()
			if err != nil {
				return nil, err
			}
			return answer(s.desk.ImportBudget(ctx, actor(ctx), in.ID, upload, map[string]tabular.Mark{"point": tabular.Point, "comma": tabular.Comma}[in.Decimal]))
		})
	documentBody[[]budgetfile.Month](s, func(path *huma.PathItem) *huma.Operation { return path.Post }, budget)
	route(s, call{"delete-budget", http.MethodDelete, budget + "/{month}", db.WriteRole, tag, "Remove a month's budget"},
		func(ctx context.Context, in *budgetMonthParams) (*struct{}, error) {
			return nil, s.desk.RemoveBudget(ctx, actor(ctx), in.ID, in.Month)
		})
}

func periodsOf(c *gin.Context) (asOf hotel.Date, periods performance.Query, err error) {
	q := query{c: c}
	periods = performance.Query{By: performance.Grain(c.Query("by")), Span: hotel.Span{From: q.date("from"), To: q.date("to")}, Since: q.date("since")}
	asOf = q.date("as_of")
	return asOf, periods, q.err
}

func (s *Server) getPerformance(c *gin.Context) error {
	asOf, periods, err := periodsOf(c)
	if err != nil {
		return err
	}
	report, err := s.desk.Performance(c.Request.Context(), c.Param("id"), asOf, periods)
	if err != nil {
		return err
	}
	return writeReport(c, report.FileName(), report)
}

func (s *Server) getPortfolioPerformance(c *gin.Context) error {
	asOf, periods, err := periodsOf(c)
	if err != nil {
		return err
	}
	key := s.authorize(c, db.ReadRole) // a fast route does not keep it
	if key == nil {
		return nil
	}
	portfolio, err := s.desk.PortfolioPerformance(c.Request.Context(), key, asOf, periods)
	if err != nil {
		return err
	}
	return writeReport(c, "portfolio-performance", portfolio)
}

func writeReport(c *gin.Context, name string, report interface{ Pages() []sheet.Page }) error {
	if format := cmp.Or(c.Query("format"), "json"); format != "json" {
		return performance.Download(c.Writer, name, format, c.Query("table"), report.Pages())
	}
	return writeJSON(c, report)
}

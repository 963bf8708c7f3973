package api

import (
	"cmp"
	"context"
	"net/http"

	"github.com/gin-gonic/gin"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/jobs"
)

// RunRequest asks for a run.
type RunRequest struct {
	AsOf    hotel.Date `json:"as_of,omitempty" doc:"Default: today at the hotel. An earlier date replays history."`
	Retrain *bool      `json:"retrain,omitempty" doc:"Default true. False reprices with the stored models."`
	Confirm bool       `json:"confirm,omitempty" doc:"Let the run through whatever the checks find. The audit log records it."`
}

// RunList is the answer of GET /runs.
type RunList struct {
	Runs []db.Run `json:"runs"`
}

// Rejection says why a run is turned down.
type Rejection struct {
	Reason string `json:"reason,omitempty" example:"The fair has been cancelled"`
}

// AuditLog says who changed what, newest first.
type AuditLog struct {
	Entries []db.AuditEntry `json:"entries"`
}

// RunParam is a run in a call's path.
type RunParam struct {
	PropertyParam
	Run int64 `path:"run" example:"42"`
}

type rejectRun struct {
	RunParam
	Body *Rejection
}

type pendingParams struct {
	PropertyParam
	Format string `query:"format" enum:"json,csv" default:"json" doc:"csv has the changes."`
}

type previewParams struct {
	PropertyParam
	Policy string `query:"live_policy" required:"true" example:"zak" doc:"The policy to try."`
}

func (s *Server) runRoutes() {
	const tag = "Runs"
	route(s, call{"start-run", http.MethodPost, propertyPath + "/runs", db.WriteRole, tag, "Price the property, and answer when that is done"}, s.startRun)
	route(s, call{"list-runs", http.MethodGet, propertyPath + "/runs", db.ReadRole, tag, "List the latest runs, newest first"},
		func(ctx context.Context, in *LimitParams) (*body[RunList], error) {
			runs, err := s.desk.Runs(ctx, in.ID, in.Limit)
			return answer(RunList{runs}, err)
		})
	fastRoute[pendingParams, body[desk.Proposal]](s, call{"get-pending-run", http.MethodGet, propertyPath + "/runs/pending", db.WriteRole, tag, "Show the rates that wait for approval"},
		s.pendingRun, alsoAnswers("text/csv"))
	route(s, call{"preview-live", http.MethodGet, propertyPath + "/live/preview", db.WriteRole, tag, "Show what another live policy would put on sale"},
		func(ctx context.Context, in *previewParams) (*body[*desk.Proposal], error) {
			return answer(s.desk.PreviewPolicy(ctx, in.ID, in.Policy))
		})
	route(s, call{"reject-run", http.MethodPost, propertyPath + "/runs/{run}/rejection", db.WriteRole, tag, "Turn down the run that waits for approval"},
		func(ctx context.Context, in *rejectRun) (*body[db.Run], error) {
			return answer(s.desk.Reject(ctx, actor(ctx), in.ID, in.Run, cmp.Or(in.Body, &Rejection{}).Reason))
		})
	route(s, call{"approve-run", http.MethodPost, propertyPath + "/runs/{run}/approval", db.WriteRole, tag, "Publish the run that waits for approval"},
		func(ctx context.Context, in *RunParam) (*body[db.Run], error) {
			return answer(s.desk.Approve(ctx, actor(ctx), in.ID, in.Run))
		})
	route(s, call{"get-audit-log", http.MethodGet, propertyPath + "/audit", db.ReadRole, tag, "List who changed what"},
		func(ctx context.Context, in *pageParams) (*body[AuditLog], error) {
			entries, err := s.desk.AuditLog(ctx, in.ID, in.Before, in.Limit)
			return answer(AuditLog{entries}, err)
		})
}

func (s *Server) startRun(ctx context.Context, in *sending[*RunRequest]) (*body[db.Run], error) {
	req := jobs.Request{Property: in.ID, Actor: actor(ctx)}
	if in.Body != nil {
		req.AsOf, req.Confirm, req.Reprice = in.Body.AsOf, in.Body.Confirm, in.Body.Retrain != nil && !*in.Body.Retrain
	}
	return answer(s.desk.Run(ctx, req))
}

func (s *Server) pendingRun(c *gin.Context) error {
	pending, err := s.desk.Pending(c.Request.Context(), c.Param("id"))
	if err != nil {
		return err
	}
	switch format := c.Query("format"); format {
	case "", "json":
		return writeJSON(c, pending)
	case "csv":
		money, err := hotel.ParseCurrency(pending.Currency)
		if err != nil {
			return err
		}
		return writeCSV(c, pending.Changes.Page(money))
	default:
		return hotel.Invalidf("format %q is not json or csv", format)
	}
}

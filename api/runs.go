package api

import (
	"context"
	"net/http"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/serving"
	"pricer/jobs"
)

// RunRequest asks for a run.
type RunRequest struct {
	AsOf    hotel.Date `json:"as_of,omitempty" doc:"Default: today at the hotel. An earlier date replays history."`
	Retrain *bool      `json:"retrain,omitempty" doc:"Default true. False reprices with the stored models."`
}

// RunList is the answer of GET /runs.
type RunList struct {
	Runs []db.Run `json:"runs"`
}

// PendingRun is a calendar that waits for approval.
type PendingRun struct {
	Run db.Run `json:"run"`
	serving.Rates
}

// AuditLog says who changed what, newest first.
type AuditLog struct {
	Entries []db.AuditEntry `json:"entries"`
}

type approveParams struct {
	PropertyParam
	Run int64 `path:"run" example:"42"`
}

func (s *Server) runRoutes() {
	const tag = "Runs"
	route(s, call{"start-run", http.MethodPost, propertyPath + "/runs", db.WriteRole, tag, "Price the property, and answer when that is done"}, s.startRun)
	route(s, call{"list-runs", http.MethodGet, propertyPath + "/runs", db.ReadRole, tag, "List the latest runs, newest first"},
		func(ctx context.Context, in *LimitParams) (*body[RunList], error) {
			runs, err := s.desk.Runs(ctx, in.ID, in.Limit)
			return answer(RunList{runs}, err)
		})
	route(s, call{"get-pending-run", http.MethodGet, propertyPath + "/runs/pending", db.ReadRole, tag, "Show the rates that wait for approval"}, s.pendingRun)
	route(s, call{"approve-run", http.MethodPost, propertyPath + "/runs/{run}/approval", db.WriteRole, tag, "Publish the run that waits for approval"},
		func(ctx context.Context, in *approveParams) (*body[db.Run], error) {
			return answer(s.desk.Approve(ctx, actor(ctx), in.ID, in.Run))
		})
	route(s, call{"get-audit-log", http.MethodGet, propertyPath + "/audit", db.ReadRole, tag, "List who changed what"},
		func(ctx context.Context, in *LimitParams) (*body[AuditLog], error) {
			entries, err := s.desk.AuditLog(ctx, in.ID, in.Limit)
			return answer(AuditLog{entries}, err)
		})
}

func (s *Server) startRun(ctx context.Context, in *sending[*RunRequest]) (*body[db.Run], error) {
	req := jobs.Request{Property: in.ID}
	if in.Body != nil {
		req.AsOf, req.Reprice = in.Body.AsOf, in.Body.Retrain != nil && !*in.Body.Retrain
	}
	return answer(s.desk.Run(ctx, req))
}

func (s *Server) pendingRun(ctx context.Context, in *PropertyParam) (*body[PendingRun], error) {
	pending, err := s.desk.Pending(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	rates, err := pending.Rates("", s.desk.Now())
	if err != nil {
		return nil, err
	}
	return answer(PendingRun{pending.Run, *rates}, nil)
}

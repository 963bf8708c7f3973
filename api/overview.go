package api

import (
	"context"
	"net/http"

	"pricer/db"
	"pricer/internal/desk"
	"pricer/internal/serving"
)

type portfolioParams struct {
	Search string `query:"search" doc:"Part of an id, a name or a group."`
	Page   int    `query:"page" default:"1" minimum:"1"`
}

type historyParams struct {
	RunParams
	Date DateParam `path:"date"`
}

func (s *Server) overviewRoutes() {
	const tag = "Overview"
	route(s, call{"get-portfolio", http.MethodGet, "/v1/portfolio", db.ReadRole, tag, "Sum up the morning of every property"},
		func(ctx context.Context, in *portfolioParams) (*body[*desk.Portfolio], error) {
			return answer(s.desk.Portfolio(ctx, keyOf(ctx), in.Search, in.Page))
		})
	route(s, call{"get-today", http.MethodGet, propertyPath + "/today", db.ReadRole, tag, "Sum up a property's morning, with the nights that need a person"},
		func(ctx context.Context, in *RunParams) (*body[*desk.Today], error) {
			snapshot, err := s.desk.Snapshot(ctx, in.ID)
			if in.AsOf.Date != 0 {
				snapshot, err = s.priced(ctx, in.ID, in.AsOf.Date)
			}
			if err != nil {
				return nil, err
			}
			return answer(s.desk.Today(ctx, snapshot))
		})
	ofRun(s, call{"get-night-history", http.MethodGet, propertyPath + "/rates/{date}/history", db.ReadRole, tag, "Show a night's booking curve, competitors and past prices"},
		func(ctx context.Context, run *serving.Snapshot, in historyParams) (*desk.NightHistory, error) {
			return s.desk.NightHistory(ctx, run, in.Date.Date)
		})
}

package api

import (
	"context"
	"net/http"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/serving"
	"pricer/models/diagnose"
	"pricer/pricing"
)

// Books is the answer of GET /books.
type Books struct {
	Books []desk.Booked `json:"books"`
}

// States is the answer of GET /states.
type States struct {
	AsOf   hotel.Date      `json:"as_of"`
	States []serving.State `json:"states"`
}

// Models is the answer of GET /models.
type Models struct {
	AsOf   hotel.Date      `json:"as_of"`
	Models []pricing.Score `json:"models"`
}

// CalendarParams are some nights of one run.
type CalendarParams struct {
	RunParams
	SpanParams
}

type booksParams struct {
	PropertyParam
	SpanParams
	AsOf DateParam `query:"as_of" doc:"The morning on which the books are read. Default: today."`
}

type diagnosticsParams struct {
	RunParams
	Policy string `path:"policy" example:"neural"`
}

func (p RunParams) run() RunParams { return p }

func (p SpanParams) check() error { return p.span().Check() }

// ofRun registers a call that reads one run of a property.
func ofRun[I interface{ run() RunParams }, T any](s *Server, c call, read func(context.Context, *serving.Snapshot, I) (T, error)) {
	route(s, c, func(ctx context.Context, in *I) (*body[T], error) {
		snapshot, err := s.studied(ctx, (*in).run().ID, (*in).run().AsOf.Date)
		if err != nil {
			return nil, err
		}
		return answer(read(ctx, snapshot, *in))
	})
}

func (s *Server) analysisRoutes() {
	const tag = "Analysis"
	route(s, call{"get-books", http.MethodGet, propertyPath + "/books", db.ReadRole, tag, "Show rooms and revenue on the books; needs no run"},
		func(ctx context.Context, in *booksParams) (*body[Books], error) {
			books, err := s.desk.Books(ctx, in.ID, in.span(), in.AsOf.Date)
			return answer(Books{books}, err)
		})
	ofRun(s, call{"get-states", http.MethodGet, propertyPath + "/states", db.ReadRole, tag, "Show each night's six factors and their inputs"},
		func(_ context.Context, run *serving.Snapshot, in CalendarParams) (States, error) {
			return States{run.Run.AsOf, run.States(in.span())}, in.check()
		})
	ofRun(s, call{"get-forecast", http.MethodGet, propertyPath + "/forecast", db.ReadRole, tag, "Show the forecast of final rooms, and the price response"},
		func(ctx context.Context, run *serving.Snapshot, in CalendarParams) (*desk.Forecast, error) {
			return s.desk.Forecast(ctx, run, in.span())
		})
	route(s, call{"what-if", http.MethodPost, propertyPath + "/what-if", db.ReadRole, tag, "Price a real night with other figures, or a made-up one"},
		func(ctx context.Context, in *sending[desk.Scenario]) (*body[*desk.Outcome], error) {
			snapshot, err := s.desk.Snapshot(ctx, in.ID)
			if err != nil {
				return nil, err
			}
			return answer(s.desk.WhatIf(ctx, snapshot, in.Body))
		})
	ofRun(s, call{"list-models", http.MethodGet, propertyPath + "/models", db.ReadRole, tag, "Show each model's errors and verdict"},
		func(_ context.Context, run *serving.Snapshot, _ RunParams) (Models, error) {
			return Models{run.Run.AsOf, run.Run.Scores}, nil
		})
	ofRun(s, call{"get-diagnostics", http.MethodGet, propertyPath + "/models/{policy}/diagnostics", db.ReadRole, tag, "Show a model's whole overfitting report"},
		func(ctx context.Context, run *serving.Snapshot, in diagnosticsParams) (*diagnose.Report, error) {
			return s.desk.Diagnostics(ctx, run, in.Policy)
		})
}

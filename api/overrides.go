package api

import (
	"context"
	"net/http"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/serving"
)

// Overrides are manual prices in force.
type Overrides struct {
	Overrides []serving.Override `json:"overrides"`
	Replaced  []serving.Override `json:"replaced,omitempty" doc:"The overrides that these have taken the place of."`
}

// OverrideParams are the nights of an override or a restriction.
type OverrideParams struct {
	NightsParams
	IfMatch
}

type putOverride struct {
	OverrideParams
	Body desk.OverrideRequest
}

func (s *Server) overrideRoutes() {
	const tag, path = "Overrides", propertyPath + "/overrides"
	route(s, call{"list-overrides", http.MethodGet, path, db.ReadRole, tag, "List the overrides in force"},
		func(ctx context.Context, in *PropertyParam) (*tagged[Overrides], error) {
			return s.overrides(ctx, in.ID, hotel.Span{})
		})
	route(s, call{"put-override", http.MethodPut, path + "/{date}", db.WriteRole, tag, "Set a night's price by hand"},
		func(ctx context.Context, in *putOverride) (*tagged[Overrides], error) {
			replaced, err := s.desk.Override(ctx, actor(ctx), in.ID, in.span(), in.Seen, in.Body)
			if err != nil {
				return nil, err
			}
			return s.overrides(ctx, in.ID, in.span(), replaced...)
		})
	route(s, call{"delete-override", http.MethodDelete, path + "/{date}", db.WriteRole, tag, "Give a night back to the live policy"},
		func(ctx context.Context, in *OverrideParams) (*struct{}, error) {
			return &struct{}{}, s.desk.EndOverrides(ctx, actor(ctx), in.ID, in.span(), in.Seen)
		})
}

func (s *Server) overrides(ctx context.Context, id string, span hotel.Span, replaced ...serving.Override) (*tagged[Overrides], error) {
	snapshot, err := s.desk.Snapshot(ctx, id)
	if err != nil {
		return nil, err
	}
	overrides := snapshot.OverridesWithin(span)
	return &tagged[Overrides]{desk.OverridesTag(overrides), Overrides{overrides, replaced}}, nil
}

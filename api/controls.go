package api

import (
	"cmp"
	"context"
	"net/http"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/serving"
)

// Restrictions are those that people have set.
type Restrictions struct {
	Restrictions []desk.Restriction `json:"restrictions"`
}

// Flags are the nights that need a person.
type Flags struct {
	Nights []desk.Attention `json:"nights"`
}

// NightsParams are one night of a property, or a range.
type NightsParams struct {
	PropertyParam
	Night DateParam `path:"date"`
	To    DateParam `query:"to" doc:"The last night, to cover a range that starts at date."`
}

func (p NightsParams) span() hotel.Span {
	return hotel.Span{From: p.Night.Date, To: cmp.Or(p.To, p.Night).Date}
}

type listOutOfOrder struct {
	PropertyParam
	From DateParam `query:"from" doc:"Leave out what ends before this night."`
	To   DateParam `query:"to" doc:"Leave out what starts after this night."`
}

type outOfOrderEntry struct {
	PropertyParam
	Entry int64 `path:"entry" example:"1" doc:"The id that GET /out-of-order gives."`
}

type putRestriction struct {
	OverrideParams
	Body desk.RestrictionRequest
}

const controlsTag = "Controls"

func (s *Server) controlRoutes() {
	s.outOfOrderRoutes()
	s.restrictionRoutes()
	s.flagRoutes()
	ofRun(s, call{"get-controls", http.MethodGet, propertyPath + "/controls", db.ReadRole, controlsTag, "Show each night's restrictions, with the risk and gain of overbooking"},
		func(_ context.Context, run *serving.Snapshot, in CalendarParams) (desk.Controls, error) {
			return desk.ControlsOf(run, in.span()), in.check()
		})
	ofRun(s, call{"get-hurdles", http.MethodGet, propertyPath + "/hurdles", db.ReadRole, controlsTag, "List the yieldable segments to close, by night"},
		func(_ context.Context, run *serving.Snapshot, in CalendarParams) (desk.Hurdles, error) {
			return desk.HurdlesOf(run, in.span()), in.check()
		})
	route(s, call{"quote-group", http.MethodPost, propertyPath + "/group-quote", db.ReadRole, controlsTag, "Find the rate that a group must pay"},
		func(ctx context.Context, in *sending[desk.GroupRequest]) (*body[*desk.GroupQuote], error) {
			return answer(s.desk.QuoteGroup(ctx, in.ID, in.Body))
		})
	route(s, call{"suggest-supplements", http.MethodGet, propertyPath + "/products/supplements", db.ReadRole, controlsTag, "Suggest room types' supplements from what guests paid"},
		func(ctx context.Context, in *PropertyParam) (*body[*desk.Supplements], error) {
			snapshot, err := s.desk.Snapshot(ctx, in.ID)
			if err != nil {
				return nil, err
			}
			return answer(s.desk.Supplements(ctx, snapshot))
		})
}

func (s *Server) outOfOrderRoutes() {
	const path = propertyPath + "/out-of-order"
	route(s, call{"list-out-of-order", http.MethodGet, path, db.ReadRole, controlsTag, "List rooms out of order and closures"},
		func(ctx context.Context, in *listOutOfOrder) (*body[[]desk.OutOfOrder], error) {
			return answer(s.desk.OutOfOrder(ctx, in.ID, hotel.Span{From: in.From.Date, To: in.To.Date}))
		})
	route(s, call{"post-out-of-order", http.MethodPost, path, db.WriteRole, controlsTag, "Take rooms out of order, or close the hotel"},
		func(ctx context.Context, in *sending[[]desk.OutOfOrder]) (*body[[]desk.OutOfOrder], error) {
			return answer(s.desk.TakeOutOfOrder(ctx, actor(ctx), in.ID, in.Body))
		})
	route(s, call{"delete-out-of-order", http.MethodDelete, path + "/{entry}", db.WriteRole, controlsTag, "Put rooms back in order"},
		func(ctx context.Context, in *outOfOrderEntry) (*struct{}, error) {
			return &struct{}{}, s.desk.PutBackInOrder(ctx, actor(ctx), in.ID, in.Entry)
		})
}

func (s *Server) restrictionRoutes() {
	const path = propertyPath + "/restrictions"
	list := func(ctx context.Context, id string, span hotel.Span) (*tagged[Restrictions], error) {
		snapshot, err := s.desk.Snapshot(ctx, id)
		if err != nil {
			return nil, err
		}
		set := desk.RestrictionsWithin(snapshot.Manual, span)
		return &tagged[Restrictions]{desk.RestrictionsTag(set), Restrictions{set}}, nil
	}
	route(s, call{"list-restrictions", http.MethodGet, path, db.ReadRole, controlsTag, "List the restrictions that people have set"},
		func(ctx context.Context, in *PropertyParam) (*tagged[Restrictions], error) {
			return list(ctx, in.ID, hotel.Span{})
		})
	route(s, call{"put-restriction", http.MethodPut, path + "/{date}", db.WriteRole, controlsTag, "Close a night, or set its minimum stay or sell limit, by hand"},
		func(ctx context.Context, in *putRestriction) (*tagged[Restrictions], error) {
			if err := s.desk.Restrict(ctx, actor(ctx), in.ID, in.span(), in.Seen, in.Body); err != nil {
				return nil, err
			}
			return list(ctx, in.ID, in.span())
		})
	route(s, call{"delete-restriction", http.MethodDelete, path + "/{date}", db.WriteRole, controlsTag, "Give a night's restrictions back to the recommendation"},
		func(ctx context.Context, in *OverrideParams) (*struct{}, error) {
			return &struct{}{}, s.desk.LiftRestrictions(ctx, actor(ctx), in.ID, in.span(), in.Seen)
		})
}

func (s *Server) flagRoutes() {
	const path = propertyPath + "/flags"
	ofRun(s, call{"list-flags", http.MethodGet, path, db.ReadRole, controlsTag, "List every night that needs a person"},
		func(_ context.Context, run *serving.Snapshot, _ RunParams) (Flags, error) {
			return Flags{desk.Flagged(run)}, nil
		})
	route(s, call{"dismiss-flags", http.MethodDelete, path + "/{date}", db.WriteRole, controlsTag, "Dismiss a night's flags"},
		func(ctx context.Context, in *NightsParams) (*struct{}, error) {
			return &struct{}{}, s.desk.Dismiss(ctx, actor(ctx), in.ID, in.span())
		})
}

package api

import (
	"context"
	"net/http"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/desk"
)

const propertiesPath = "/v1/properties"

// PropertyList is the answer of GET /v1/properties.
type PropertyList struct {
	Properties []desk.Property `json:"properties"`
}

// Live says what is served, and whether a person approves it first.
type Live struct {
	LivePolicy *string           `json:"live_policy,omitempty" example:"optimizer"`
	Publishing *hotel.Publishing `json:"publishing,omitempty" enum:"autopilot,approval,shadow"`
}

// Events are the holidays and fairs that move from year to year.
type Events struct {
	Events []hotel.Event `json:"events"`
}

// sending is the input of a call that sends a property a body.
type sending[T any] struct {
	PropertyParam
	Body T
}

// replacing is the input of a call that changes a property's settings.
type replacing[T any] struct {
	PropertyParam
	IfMatch
	Body T
}

func (s *Server) propertyRoutes() {
	const tag = "Properties"
	route(s, call{"list-properties", http.MethodGet, propertiesPath, db.ReadRole, tag, "List the properties that the key opens"}, s.listProperties)
	route(s, call{"put-property", http.MethodPut, propertyPath, db.AdminRole, tag, "Create a property or replace its settings"},
		func(ctx context.Context, in *replacing[desk.Property]) (*tagged[desk.Property], error) {
			p, err := s.desk.SetProperty(ctx, actor(ctx), in.ID, in.Seen.Guard(func(p *hotel.Property) error { return keyOf(ctx).Edit(p, in.Body.Replace) }))
			if err != nil {
				return nil, err
			}
			saved := desk.PropertyOf(p)
			if snapshot, err := s.desk.Snapshot(ctx, in.ID); err == nil {
				saved.Warnings = desk.Remarks(snapshot)
			}
			return &tagged[desk.Property]{desk.PropertyTag(p), saved}, nil
		})
	showing(s, call{"get-property", http.MethodGet, propertyPath, db.ReadRole, tag, "Show a property's settings"}, desk.PropertyOf)

	editing(s, call{"put-live", http.MethodPut, propertyPath + "/live", db.WriteRole, tag, "Choose the live policy, and autopilot or approval"},
		func(l Live, p *hotel.Property) error {
			return desk.Settings{LivePolicy: l.LivePolicy, Publishing: l.Publishing}.Merge(p)
		},
		func(p hotel.Property) Live { return Live{&p.LivePolicy, &p.Publishing} })

	editing(s, call{"put-products", http.MethodPut, propertyPath + "/products", db.WriteRole, tag, "Replace the room types and rate plans"},
		desk.Products.Replace, desk.ProductsOf)
	showing(s, call{"get-products", http.MethodGet, propertyPath + "/products", db.ReadRole, tag, "List the room types and rate plans"}, desk.ProductsOf)

	eventsOf := func(p hotel.Property) Events { return Events{append([]hotel.Event{}, p.Events...)} }
	editing(s, call{"put-events", http.MethodPut, propertyPath + "/events", db.WriteRole, tag, "Replace the moving holidays and events"},
		func(e Events, p *hotel.Property) error { p.Events = e.Events; return nil }, eventsOf)
	showing(s, call{"get-events", http.MethodGet, propertyPath + "/events", db.ReadRole, tag, "List the moving holidays and events"}, eventsOf)
}

// showing registers a call that answers with a part of a property's settings.
func showing[T any](s *Server, c call, part func(hotel.Property) T) {
	route(s, c, func(ctx context.Context, in *PropertyParam) (*tagged[T], error) {
		snapshot, err := s.desk.Snapshot(ctx, in.ID)
		if err != nil {
			return nil, err
		}
		return &tagged[T]{desk.PropertyTag(snapshot.Property), part(snapshot.Property)}, nil
	})
}

// editing registers a call that changes a part of a property's settings and answers with it.
func editing[T any](s *Server, c call, edit func(T, *hotel.Property) error, part func(hotel.Property) T) {
	route(s, c, func(ctx context.Context, in *replacing[T]) (*tagged[T], error) {
		p, err := s.desk.EditProperty(ctx, actor(ctx), in.ID, in.Seen.Guard(func(p *hotel.Property) error { return edit(in.Body, p) }))
		return &tagged[T]{desk.PropertyTag(p), part(p)}, err
	})
}

func (s *Server) listProperties(ctx context.Context, _ *struct{}) (*body[PropertyList], error) {
	all, err := s.desk.Store.Properties(ctx)
	list := PropertyList{[]desk.Property{}}
	for _, p := range all {
		if keyOf(ctx).Allows(db.ReadRole, p.ID) {
			list.Properties = append(list.Properties, desk.PropertyOf(p))
		}
	}
	return answer(list, err)
}

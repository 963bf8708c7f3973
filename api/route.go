package api

import (
	"context"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/desk"
)

const propertyPath = "/v1/properties/{id}"

// call describes a route under /v1. Every one is registered through route or
// fastRoute, which is what makes it need a key.
type call struct {
	id, method, path string
	role             db.Role
	tag, summary     string
}

func (c call) operation() huma.Operation {
	return huma.Operation{
		OperationID: c.id, Method: c.method, Path: c.path, Tags: []string{c.tag}, Summary: c.summary,
		Description: "Needs the " + string(c.role) + " role.",
		Security:    []map[string][]string{{"key": {}}},
		Metadata:    map[string]any{"role": c.role},
	}
}

// route registers a handler whose input and output huma validates and documents.
func route[I, O any](s *Server, c call, handle func(context.Context, *I) (*O, error), options ...func(*huma.Operation)) {
	op := c.operation()
	op.Middlewares = huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
		if key := s.admit(humagin.Unwrap(ctx), c.role, queryNamesOf(ctx.Operation())); key != nil {
			next(huma.WithValue(ctx, keyInContext{}, key))
		}
	}}
	for _, option := range options {
		option(&op)
	}
	huma.Register(s.api, op, func(ctx context.Context, in *I) (*O, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, s.problem(err)
		}
		return out, nil
	})
}

// fastRoute registers a plain gin handler of a GET, for the calls that booking systems make
// all day. I and O only document it: the handler reads its own parameters.
func fastRoute[I, O any](s *Server, c call, handle func(*gin.Context) error, options ...func(*huma.Operation)) {
	op := c.operation()
	for _, option := range options {
		option(&op)
	}
	huma.Register(documentOnly{s.api}, op, func(context.Context, *I) (*O, error) { return nil, http.ErrNotSupported })
	known := queryNamesOf(s.api.OpenAPI().Paths[c.path].Get)
	s.engine.Handle(c.method, strings.NewReplacer("{", ":", "}", "").Replace(c.path), func(ctx *gin.Context) {
		key := s.admit(ctx, c.role, known)
		if key == nil {
			return
		}
		if strings.Contains(ctx.Request.URL.RawQuery, "as_of") { // the only use of the key, and not worth an allocation otherwise
			ctx.Request = ctx.Request.WithContext(context.WithValue(ctx.Request.Context(), keyInContext{}, key))
		}
		if err := handle(ctx); err != nil {
			send(ctx, s.problem(err))
		}
	})
}

// admit returns the key of a request that may be carried out, or answers it and returns nil.
func (s *Server) admit(c *gin.Context, role db.Role, known queryNames) *db.Key {
	key := s.authorize(c, role)
	if err := known.check(c.Request.URL.RawQuery); key != nil && err != nil {
		send(c, s.problem(err))
		return nil
	}
	return key
}

// documentOnly adds operations to the OpenAPI document without routing them.
type documentOnly struct{ huma.API }

func (d documentOnly) Adapter() huma.Adapter { return noRouter{d.API.Adapter()} }

type noRouter struct{ huma.Adapter }

func (noRouter) Handle(*huma.Operation, func(huma.Context)) {}

// alsoAnswers documents other media types that a call can answer with.
func alsoAnswers(mediaTypes ...string) func(*huma.Operation) {
	return func(op *huma.Operation) {
		content := map[string]*huma.MediaType{"application/json": {}}
		for _, mediaType := range mediaTypes {
			content[mediaType] = &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}
		}
		op.Responses = map[string]*huma.Response{"200": {Description: "OK", Content: content}}
	}
}

// body is an answer with nothing but a body.
type body[T any] struct{ Body T }

// answer wraps what the desk returned.
func answer[T any](value T, err error) (*body[T], error) { return &body[T]{value}, err }

// tagged is an answer with an ETag, to send back as If-Match.
type tagged[T any] struct {
	ETag string `header:"ETag"`
	Body T
}

// IfMatch makes an edit depend on what its sender has read.
type IfMatch struct {
	Seen desk.Seen `header:"If-Match" doc:"The ETag of an earlier answer; 412 if anything has changed since."`
}

// DateParam is a date in a path or a query, where huma would read a bare
// hotel.Date as the integer that it is.
type DateParam struct{ hotel.Date }

// Schema describes the parameter to huma.
func (DateParam) Schema(r huma.Registry) *huma.Schema { return dateSchema("").Schema(r) }

// PropertyParam is the property in a call's path.
type PropertyParam struct {
	ID string `path:"id" example:"resort"`
}

// SpanParams are the nights that a call is about.
type SpanParams struct {
	From DateParam `query:"from" doc:"First night. Default: the first of the calendar."`
	To   DateParam `query:"to" doc:"Last night. Default: the last of the calendar."`
}

func (p SpanParams) span() hotel.Span { return hotel.Span{From: p.From.Date, To: p.To.Date} }

// RunParams is one run of a property.
type RunParams struct {
	PropertyParam
	AsOf DateParam `query:"as_of" doc:"The morning of the run. Default: the run being served."`
}

// LimitParams is the newest part of a property's log.
type LimitParams struct {
	PropertyParam
	Limit int `query:"limit" default:"100" minimum:"1" maximum:"10000"`
}

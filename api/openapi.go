package api

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"net/http"
	"path"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"pricer/hotel"
	"pricer/internal/publish"
	"pricer/pricing"
)

const jsonMedia, problemMedia = "application/json", "application/problem+json"

func config() huma.Config {
	c := huma.DefaultConfig("Pricer", "1")
	c.Info.Description = "Prices for the next 365 nights of a hotel, and the reasons for them. Amounts are in major units of the property's currency. " +
		"The examples are real calls about a made-up hotel, with long lists cut short."
	c.DocsPath, c.SchemasPath, c.CreateHooks = "", "", nil // huma's page loads from a CDN, and its links clutter answers
	c.Transformers = []huma.Transformer{spellOut}
	c.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"key": {Type: "http", Scheme: "bearer", Description: "A key from `pricer keys create`."},
	}
	c.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	c.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[hotel.Date](), reflect.TypeFor[dateSchema]())
	return c
}

// schemaName puts the package before a name such as Report, which means nothing without it.
func schemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name := huma.DefaultSchemaNamer(t, hint)
	switch pkg := path.Base(t.PkgPath()); pkg {
	case ".", "api", "desk", "db", "jobs", "hotel", "v2":
		return name
	default:
		return strings.ToUpper(pkg[:1]) + pkg[1:] + name
	}
}

type dateSchema string

func (dateSchema) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, Format: "date", Examples: []any{"2027-03-01"}}
}

// example is a real call's two bodies.
type example struct {
	Request json.RawMessage `json:"request,omitempty"`
	Answer  json.RawMessage `json:"answer,omitempty"`
}

// examplesJSON holds an example by operation id. `go test ./api -run OpenAPI -update` records them.
//
//go:embed examples.json
var examplesJSON []byte

// sharedParams describes the parameters that mean the same wherever they appear.
var sharedParams = map[string]string{
	"id": "The property's id.", "date": "The night.", "limit": "The most entries to list.", "policy": "One of " + strings.Join(pricing.Names(), ", ") + ".",
	"format": "The form of the answer.", "key": "The key's id, from the list of keys.", "run": "The run's id.",
	"import": "The import's id.", "version": "The table's version.", "arrival": "The first night of the stay.",
	"page": "The page, from 1.", "nights": "The length of the stay.", "rate_plan": "Default: the room type's own rate.",
}

// completeDocument adds what the routes' types cannot say. It follows the last route.
func (s *Server) completeDocument() {
	var examples map[string]example
	if err := json.Unmarshal(examplesJSON, &examples); err != nil {
		panic(err) // it is part of the build
	}
	doc := s.api.OpenAPI()
	for _, op := range operations(doc) {
		for _, p := range op.Parameters {
			p.Description = cmp.Or(p.Description, sharedParams[p.Name])
		}
		if e := examples[op.OperationID]; e.Request != nil && op.RequestBody != nil {
			op.RequestBody.Content[jsonMedia].Example = e.Request
		}
		if e := examples[op.OperationID]; e.Answer != nil && op.Responses["200"] != nil {
			op.Responses["200"].Content[jsonMedia].Example = e.Answer
		}
		op.Responses["default"] = problemResponse(doc)
	}
	doc.Paths[propertyPath+"/webhook"].Put.Callbacks = webhookCallback(doc)
	documentPlain(doc, "get-health", "/healthz", "Answer 200 while the process is serving")
	documentPlain(doc, "get-readiness", "/readyz", "Answer 200 if Postgres answers too, and else 503")
	documentPlain(doc, "get-metrics", "/metrics", "Show Prometheus metrics; a key to all properties adds a series for each")
}

// operations lists every call, in no order.
func operations(doc *huma.OpenAPI) (all []*huma.Operation) {
	for _, item := range doc.Paths {
		for _, op := range []*huma.Operation{item.Get, item.Put, item.Post, item.Delete} {
			if op != nil {
				all = append(all, op)
			}
		}
	}
	return all
}

func schemaOf[T any](doc *huma.OpenAPI) *huma.Schema {
	return doc.Components.Schemas.Schema(reflect.TypeFor[T](), true, "")
}

func problemResponse(doc *huma.OpenAPI) *huma.Response {
	return &huma.Response{
		Description: "An RFC 9457 problem whose detail says what to mend. 401: no valid key. 403: not this key's role or property. 404: no such thing. " +
			"409: at odds with what is stored. 413: past a limit. 400 or 422: bad input. 503: Postgres is away, so try again.",
		Content: map[string]*huma.MediaType{problemMedia: {
			Schema:  schemaOf[huma.ErrorModel](doc),
			Example: newProblem(http.StatusUnprocessableEntity, "to, 2027-03-01, is before from, 2027-03-07"),
		}},
	}
}

func webhookCallback(doc *huma.OpenAPI) map[string]map[string]*huma.PathItem {
	header := func(name, description string) *huma.Param {
		return &huma.Param{Name: name, In: "header", Required: true, Description: description, Schema: &huma.Schema{Type: huma.TypeString}}
	}
	return map[string]map[string]*huma.PathItem{"rates.published": {"{$request.body#/url}": {Post: &huma.Operation{
		Summary: "The rates on sale have changed",
		Parameters: []*huma.Param{
			header("webhook-id", "The same on every attempt at one message."),
			header("webhook-timestamp", "Unix seconds of this attempt."),
			header("webhook-signature", "v1, a comma, and the base64 HMAC-SHA256 of id.timestamp.body."),
		},
		RequestBody: &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{jsonMedia: {Schema: schemaOf[publish.RatesMessage](doc)}}},
		Responses: map[string]*huma.Response{
			"2XX": {Description: "Delivered."}, "410": {Description: "Stop the webhook."}, "default": {Description: "Try again later."},
		},
	}}}}
}

// documentPlain describes a route at the root, which needs no key and answers in text.
func documentPlain(doc *huma.OpenAPI, id, path, summary string) {
	text := map[string]*huma.MediaType{"text/plain": {Schema: &huma.Schema{Type: huma.TypeString}}}
	doc.AddOperation(&huma.Operation{
		OperationID: id, Method: http.MethodGet, Path: path, Tags: []string{"Service"}, Summary: summary, Description: "Needs no key.",
		Responses: map[string]*huma.Response{"200": {Description: "OK", Content: text}, "default": problemResponse(doc)},
	})
}

package api

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"html/template"
	"path"
	"slices"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"
)

//go:embed docs.html
var docsHTML string

var docsPage = template.Must(template.New("docs").Funcs(template.FuncMap{
	"base": path.Base, "list": func(values []any) string { return fmt.Sprint(values) },
	"has": slices.Contains[[]string], "values": mapValues,
	"json": func(example any) (string, error) {
		text, err := json.MarshalIndent(example, "", "  ")
		return string(text), err
	},
}).Parse(docsHTML))

// mapValues returns the schema of an object's values, if it is a map.
func mapValues(s *huma.Schema) *huma.Schema {
	values, _ := s.AdditionalProperties.(*huma.Schema)
	return values
}

// docsRoute shows the OpenAPI document as one page that loads nothing else.
func (s *Server) docsRoute() {
	page := sync.OnceValues(func() ([]byte, error) { return renderDocs(s.api.OpenAPI()) })
	s.engine.GET("/docs", func(c *gin.Context) {
		html, err := page()
		if err != nil {
			send(c, s.problem(err))
			return
		}
		c.Header("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'")
		write(c, []string{"text/html; charset=utf-8"}, html)
	})
}

func renderDocs(doc *huma.OpenAPI) ([]byte, error) {
	byTag := map[string][]*huma.Operation{}
	all := operations(doc)
	slices.SortStableFunc(all, func(a, b *huma.Operation) int { return cmp.Compare(a.Path, b.Path) })
	for _, op := range all {
		byTag[op.Tags[0]] = append(byTag[op.Tags[0]], op)
	}
	var html bytes.Buffer
	err := docsPage.Execute(&html, struct {
		Info    *huma.Info
		ByTag   map[string][]*huma.Operation
		Problem *huma.Response
		Schemas map[string]*huma.Schema
	}{doc.Info, byTag, problemResponse(doc), doc.Components.Schemas.Map()})
	return html.Bytes(), err
}

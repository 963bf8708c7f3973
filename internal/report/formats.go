package report

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"mime"
	"net/http"
	"strings"

	"pricer/hotel"
	"pricer/internal/chart"
	"pricer/internal/sheet"
)

// Format is a way to write a comparison. Name is also its file extension.
type Format struct {
	Name, MediaType string
	Write           func(io.Writer, *Comparison) error
}

var formats = []Format{
	{"json", "application/json", func(w io.Writer, c *Comparison) error {
		out := json.NewEncoder(w)
		out.SetIndent("", "  ")
		return out.Encode(c)
	}},
	{"csv", sheet.CSVType, func(w io.Writer, c *Comparison) error { return sheet.WriteCSV(w, c.byPolicy()) }},
	{"xlsx", sheet.XLSXType, func(w io.Writer, c *Comparison) error {
		return sheet.WriteXLSX(w, append(c.Pages(), c.rulesPage(), c.nightsPage("Prices", byNight(c.calendar)))...)
	}},
	{"html", "text/html; charset=utf-8", func(w io.Writer, c *Comparison) error { return page.Execute(w, c) }},
}

// FindFormat returns the format of that name.
func FindFormat(name string) (Format, error) {
	for _, f := range formats {
		if f.Name == name {
			return f, nil
		}
	}
	return Format{}, hotel.Invalidf("format %q is not json, csv, xlsx or html", name)
}

var (
	//go:embed report.html
	pageSource string
	//go:embed report.css
	pageStyle string

	style = chart.CSS + pageStyle
	page  = template.Must(template.New("report").Funcs(Words()).Funcs(template.FuncMap{
		"style": func() template.CSS { return template.CSS(style) }, "span": span,
		"liftChart": liftChart, "distributionChart": distributionChart, "yearChart": yearChart, "learningCurve": LearningCurve,
	}).Parse(pageSource))
)

// Download is a link to the same comparison in another format.
type Download struct{ Name, Address string }

// Downloads returns the links of a comparison that is being served. A saved file has none.
func (c *Comparison) Downloads() []Download { return c.downloads }

// Serve answers an HTTP request with c, whose page then links to the other formats at
// the same address. It writes nothing if it fails.
func (f Format) Serve(w http.ResponseWriter, r *http.Request, c *Comparison) error {
	served, query := *c, r.URL.Query()
	for _, other := range []string{"csv", "xlsx", "json"} {
		query.Set("format", other)
		served.downloads = append(served.downloads, Download{strings.ToUpper(other), "?" + query.Encode()})
	}
	var body bytes.Buffer
	if err := f.Write(&body, &served); err != nil {
		return fmt.Errorf("writing the report as %s: %w", f.Name, err)
	}
	disposition, styleHash := "attachment", sha256.Sum256([]byte(style))
	if f.Name == "html" || f.Name == "json" {
		disposition = "inline"
	}
	h := w.Header()
	h.Set("Content-Type", f.MediaType)
	h.Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": fmt.Sprintf("%s-comparison-%s.%s", c.Property, c.AsOf, f.Name)}))
	h.Set("Content-Security-Policy", "default-src 'none'; img-src data:; frame-ancestors 'none'; style-src 'sha256-"+base64.StdEncoding.EncodeToString(styleHash[:])+"'")
	_, _ = w.Write(body.Bytes()) // a client that has left needs no answer
	return nil
}

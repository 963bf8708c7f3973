package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"pricer/internal/chart"
	"pricer/internal/report"
	"pricer/pricing"
)

var (
	//go:embed templates static
	files embed.FS

	assets, assetVersion = readAssets()
	templates            = parseTemplates()
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err) // the files are embedded, so any test finds the fault
	}
	return value
}

// readAssets joins the style sheets into one. The version changes with any asset.
func readAssets() (map[string][]byte, string) {
	assets, hash := map[string][]byte{"pricer.css": []byte(chart.CSS)}, sha256.New()
	for _, name := range must(fs.Glob(files, "static/*")) {
		served := path.Base(name)
		if path.Ext(name) == ".css" {
			served = "pricer.css"
		}
		assets[served] = append(assets[served], must(files.ReadFile(name))...)
		hash.Write(assets[served])
	}
	return assets, fmt.Sprintf("%.6x", hash.Sum(nil))
}

func serveAsset(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	if assets[name] == nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Cache-Control", "max-age=31536000, immutable")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(assets[name]))
}

// parseTemplates pairs each page with the layout and the shared parts.
func parseTemplates() map[string]*template.Template {
	layout := must(template.New("layout.html").Funcs(report.Words()).Funcs(template.FuncMap{
		"root":         func() string { return Root },
		"asset":        func(name string) string { return Root + "/static/" + name + "?v=" + assetVersion },
		"propertyLink": propertyLink,
		"policies":     pricing.Names,
		"signed":       func(x float64) string { return chart.Signed(x, 0) },
		"compact":      chart.Compact,
		"goodOrBad":    goodOrBad,
		"plain":        inPageWords,
		"fieldNumber":  fieldNumber,
		"fieldPercent": fieldPercent,
	}).ParseFS(files, "templates/*.html"))
	pages := map[string]*template.Template{}
	for _, name := range must(fs.Glob(files, "templates/pages/*")) {
		pages[strings.TrimSuffix(path.Base(name), ".html")] = must(must(layout.Clone()).ParseFS(files, name))
	}
	return pages
}

// view is what a template is given.
type view[T any] struct {
	*visit
	Name string
	Page T
}

// show answers with a page, or with nothing at all if it cannot be drawn.
func show[T any](v *visit, name string, data T) error {
	var out bytes.Buffer
	if err := templates[name].Execute(&out, view[T]{v, name, data}); err != nil {
		return fmt.Errorf("drawing the %s page: %w", name, err)
	}
	v.send("text/html; charset=utf-8", out.Bytes())
	return nil
}

func (v *visit) send(mediaType string, body []byte) {
	v.w.Header().Set("Content-Type", mediaType)
	v.w.WriteHeader(v.status)
	_, _ = v.w.Write(body) // a visitor who has left needs no answer
}

func (v *visit) attach(name string) {
	v.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// tab is an entry of a property's navigation.
type tab struct {
	Title, Link string
	Current     bool
}

// Tabs lists a property's pages, with the one that page belongs under marked.
func (v *visit) Tabs(page string) []tab {
	tabOf := func(title, path string, pages ...string) tab {
		return tab{title, v.Link(path), slices.Contains(pages, page)}
	}
	today, calendar, models := tabOf("Today", "", "today", "flags"), tabOf("Calendar", "/calendar", "calendar", "night"), tabOf("Models", "/models", "models")
	if v.LookingBack != 0 {
		return []tab{today, calendar, models}
	}
	return []tab{
		today, calendar, tabOf("Performance", "/performance", "performance", "budget"), tabOf("Impact", "/impact", "impact", "shadow"),
		tabOf("Act", "/act", "act", "confirm", "review"), tabOf("Controls", "/controls", "controls"),
		tabOf("Groups", "/groups", "groups"), tabOf("History", "/history", "history", "version"),
		tabOf("Rules", "/rules", "rules", "rulesrow", "rulespreview", "refined"),
		models, tabOf("Segments", "/segments", "segments"), tabOf("Connections", "/connections", "connections", "connection"), tabOf("Rooms and events", "/products", "products"), tabOf("Set-up", "/setup", "setup"),
	}
}

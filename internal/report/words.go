package report

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"pricer/hotel"
	"pricer/internal/chart"
	"pricer/internal/simulate"
	"pricer/models"
	"pricer/models/diagnose"
	"pricer/pricing"
)

// cardTitles name the fixed rate cards that policies are simulated against.
var cardTitles = map[string]string{simulate.BestCard: "Best fixed card", simulate.OwnBAR: "Own BAR"}

// Title returns a policy's name for display.
func Title(policy string) string { return cmp.Or(cardTitles[policy], pricing.Describe(policy).Title) }

// Tone returns the colour that a policy has in every chart.
func Tone(policy string) chart.Tone {
	if i := slices.Index(pricing.Names(), policy); i >= 0 {
		return chart.Nth(i)
	}
	return chart.Muted
}

const unknown = "–"

// Words are the template functions with which the report and the dashboard write
// names, dates and figures alike.
func Words() template.FuncMap {
	dateAs := func(layout string) func(hotel.Date) string {
		return func(d hotel.Date) string { return d.Time().Format(layout) }
	}
	return template.FuncMap{
		"policy": Title, "tone": Tone, "sentence": sentence, "count": count, "daysOut": daysOut, "rmse": rmse, "maybe": maybe,
		"mainRules": mainRules,
		"number":    chart.Number, "percent": chart.Percent, "change": chart.Change,
		"night": dateAs("Mon 2 Jan"), "date": dateAs("2 Jan 2006"), "longDate": dateAs("Monday 2 January 2006"),
		"about":   func(policy string) string { return pricing.Describe(policy).About },
		"verdict": func(v diagnose.Verdict) string { return strings.ReplaceAll(string(v), "-", " ") },
		"whole":   func(n int) string { return chart.Number(float64(n), 0) },
		"gain":    func(n int) string { return chart.Signed(float64(n), 0) },
	}
}

// sentence gives a message its capital letter and full stop.
func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(text[size:], ".") + "."
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return chart.Number(float64(n), 0) + " " + many
}

func daysOut(days int) string {
	switch days {
	case 0:
		return "tonight"
	case 1:
		return "tomorrow"
	}
	return fmt.Sprint(days, " days out")
}

func maybe(x *float64, digits int) string {
	if x == nil {
		return unknown
	}
	return chart.Number(*x, digits)
}

func rmse(share *float64) string {
	if share == nil {
		return unknown
	}
	return chart.Number(100**share, 2) + "%"
}

// mainRules returns as many of a model's first rules as a person will read.
func mainRules(r *diagnose.Report) []models.Rule {
	const shown = 12
	return r.Rules[:min(shown, len(r.Rules))]
}

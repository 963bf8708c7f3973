package rulefile

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/ingest/records"
	"pricer/internal/ingest/tabular"
	"pricer/zakrules"
)

const (
	maxRows       = 10_000
	shownProblems = 10
	buckets       = "0-3, 4-7, 8-14, 15-21, 22-30, 31-50, 51-70, 71-90 and 91+"
)

// reading is one pass over a rule table.
type reading struct {
	layout
	table     *tabular.Table
	fractions Fractions
	// stated is the bucket of rows that name none: the sheet's or a title's, else the first.
	stated   features.Bucket
	edit     zakrules.Edit
	problems []string
}

func readSheet(f *tabular.File, o Options) (zakrules.Edit, error) {
	t, err := f.Table(o.Sheet, func(header []string) int { return layoutOf(header).score() })
	if errors.Is(err, tabular.ErrNoHeader) || err == nil && layoutOf(t.Header).score() <= len(factorNames) {
		err = hotel.Invalidf("a rule table needs the columns pace, price, pickup, forecast, competitor and elastic, " +
			"and either delta or a column for each bucket, such as \"4-7 days\"; download the present table to start from")
	}
	if err != nil {
		return zakrules.Edit{}, err
	}
	r := reading{layout: layoutOf(t.Header), table: t, fractions: o.Fractions}
	if r.odd != "" {
		return r.edit, hotel.Invalidf("column %q is not one of the buckets %s", r.odd, buckets)
	}
	var rows []tabular.Row
	for row, err := range t.Rows() {
		if err == nil && len(rows) == maxRows {
			err = hotel.TooLargef("a rule table has at most %d rows", maxRows)
		}
		if err != nil {
			return r.edit, err
		}
		row.Cells = slices.Clone(row.Cells)
		rows = append(rows, row)
	}
	return r.read(rows)
}

func (r *reading) read(rows []tabular.Row) (zakrules.Edit, error) {
	for _, text := range append([]string{r.table.Sheet()}, r.table.Titles...) {
		if bucket, ok := bucketIn(text); ok {
			r.stated = bucket
		}
	}
	for _, c := range []zakrules.Convention{zakrules.Discount, zakrules.Markup} {
		if strings.Contains(tabular.Key(r.table.Header[r.deltas[0].column]), string(c)) {
			r.edit.Convention = c
		}
	}
	rows = slices.DeleteFunc(rows, r.isNote)
	if err := r.checkUnits(rows); err != nil {
		return r.edit, err
	}
	for _, row := range rows {
		r.readRow(row)
	}
	switch n := len(r.problems); {
	case n > shownProblems:
		r.problems = append(r.problems[:shownProblems], fmt.Sprintf("and %d more", n-shownProblems))
		fallthrough
	case n > 0:
		return r.edit, hotel.Invalidf("the table was not changed:\n  %s", strings.Join(r.problems, "\n  "))
	case len(r.edit.Rules) == 0:
		return r.edit, hotel.Invalidf("the file holds no rule: there is no δ below its header")
	}
	return r.edit, nil
}

// isNote reports whether a row is a total, or has neither a factor nor a δ.
func (r *reading) isNote(row tabular.Row) bool {
	hasFactor := slices.ContainsFunc(r.factors[:], func(column int) bool { return signOf(row.Cell(column)) != 0 })
	return row.IsTotal() || !hasFactor && !strings.ContainsAny(row.Cell(r.deltas[0].column), "0123456789")
}

func (r *reading) readRow(row tabular.Row) {
	if r.table.Overflows(row) {
		r.fail(row, -1, "the row has more cells than the header; put quotes around values that hold a comma")
		return
	}
	rule := zakrules.Rule{Bucket: r.stated}
	for f, column := range r.factors {
		if rule.Factors[f] = signOf(row.Cell(column)); rule.Factors[f] == 0 {
			r.fail(row, column, "a factor is 1 or -1")
		}
	}
	if r.bucket >= 0 && r.deltas[0].bucket < 0 {
		var ok bool
		if rule.Bucket, ok = bucketIn(row.Cell(r.bucket)); !ok {
			r.fail(row, r.bucket, "the buckets are "+buckets+`; write "4-7 days" if a spreadsheet turns it into a date`)
		}
	}
	if c := zakrules.Convention(tabular.Key(row.Cell(r.convention))); c != "" {
		if r.edit.Convention = cmp.Or(r.edit.Convention, c); c != r.edit.Convention || c != zakrules.Discount && c != zakrules.Markup {
			r.fail(row, r.convention, "the convention is discount or markup, and the same in every row")
		}
	}
	for _, d := range r.deltas {
		if d.bucket >= 0 {
			rule.Bucket = d.bucket
		}
		if !tabular.IsBlank(row.Cell(d.column)) {
			rule.Delta = r.delta(row, d.column)
			r.edit.Rules = append(r.edit.Rules, rule)
		}
	}
}

// checkUnits asks what a bare number below 1 means, if the file's other numbers leave
// it in doubt. No δ reaches 1, so a bare 18 is always 18%; beside it, 0.18 may be
// either. Beside 18%, only one that would be half the price or more is doubted.
func (r *reading) checkUnits(rows []tabular.Row) error {
	const half = 0.5
	var points, percentage, fraction, large string // the first of each, and where it stands
	for _, row := range rows {
		for _, d := range r.deltas {
			value, unit, err := amount(row.Cell(d.column))
			if err != nil || value == 0 {
				continue
			}
			here := fmt.Sprintf("%.20s in row %d", row.Cell(d.column), row.Number)
			switch size := math.Abs(value); {
			case unit != "":
				percentage = cmp.Or(percentage, here)
			case size >= 1:
				points = cmp.Or(points, here)
			case size >= half:
				large = cmp.Or(large, here)
				fallthrough
			default:
				fraction = cmp.Or(fraction, here)
			}
		}
	}
	if points == "" {
		points, fraction = percentage, large
	}
	if r.fractions != "" || points == "" || fraction == "" {
		return nil
	}
	return &hotel.Error{Kind: hotel.ErrInvalid, Field: "fractions", Message: fmt.Sprintf(
		"the file has %s but %s. Is a number such as 0.5 half a percent, or 50%%? Set fractions to percent for the first or share for the second, or write every δ with a %% sign. The table was not changed",
		points, fraction)}
}

func (r *reading) delta(row tabular.Row, column int) float64 {
	value, unit, err := amount(row.Cell(column))
	if unit == "%" || math.Abs(value) >= 1 || r.fractions == Percent {
		value /= 100
	}
	if err != nil || unit != "" && unit != "%" || math.Abs(value) > zakrules.MaxDelta {
		r.fail(row, column, fmt.Sprintf("δ is a percentage such as 18%% or -7.5%%, within ±%g%%", 100*zakrules.MaxDelta))
	}
	return value
}

// amount reads a δ, in which any point or comma marks decimals.
func amount(text string) (float64, string, error) {
	return tabular.Amount(strings.ReplaceAll(text, ",", "."), tabular.Point)
}

func signOf(text string) int {
	value, unit, _ := amount(text)
	yes, isWord := tabular.YesNo(text)
	switch {
	case unit == "" && math.Abs(value) == 1:
		return int(value)
	case strings.HasPrefix(text, "0"): // which means unknown elsewhere
		return 0
	case text == "+" || yes:
		return 1
	case text == "-" || isWord:
		return -1
	}
	return 0
}

func (r *reading) fail(row tabular.Row, column int, remedy string) {
	p := records.Problem{Row: row.Number, Column: tabular.Row{Cells: r.table.Header}.Cell(column),
		Value: fmt.Sprintf("%.60s", row.Cell(column)), Message: remedy}
	r.problems = append(r.problems, p.Error())
}

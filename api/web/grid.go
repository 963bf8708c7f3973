package web

import (
	"cmp"

	"pricer/features"
	"pricer/internal/chart"
	"pricer/models/diagnose"
	"pricer/zakrules"
)

// factorWords name each factor and its two signs, +1 first.
var factorWords = [len(features.Factors{})]struct{ name, plus, minus string }{
	features.Pace:        {"Books", "ahead", "behind"},
	features.Price:       {"Price", "higher", "lower"},
	features.Pickup:      {"Pickup", "slower", "faster"},
	features.Outlook:     {"Forecast", "above", "below"},
	features.Competition: {"Competitors", "dearer", "cheaper"},
	features.Elastic:     {"Demand", "elastic", "inelastic"},
}

// grid is a rule table as price changes, whatever its convention.
type grid struct {
	Rows     []gridRow
	Editable bool
	Counted  bool // the cells' Uses are known
	Changed  int
}

type gridRow struct {
	Number int
	State  []sign
	Cells  []gridCell
}

type sign struct {
	Factor, Word string
	Plus         bool
}

type gridCell struct {
	zakrules.Cell
	Bucket      features.Bucket
	Change, Was float64
	Shade       string
	Uses        int
}

// newGrid lays out table. Each cell's Was is against's, or without one its own.
func newGrid(table, against *zakrules.Table, reports []*diagnose.Report) (g grid) {
	const deepest = 0.2
	against = cmp.Or(against, table)
	uses := make([][features.Buckets]int, zakrules.Rows)
	for _, r := range reports {
		if r.Coverage != nil {
			g.Counted = copy(uses, r.Coverage.States) > 0
		}
	}
	for i, cells := range table.Cells {
		row := gridRow{Number: i + 1, State: signs(zakrules.RowFactors(i))}
		for b, cell := range cells {
			change, was := table.CellAdjustment(i, features.Bucket(b)), against.CellAdjustment(i, features.Bucket(b))
			row.Cells = append(row.Cells, gridCell{cell, features.Bucket(b), change, was, chart.Shade(change, deepest), uses[i][b]})
			if change != was {
				g.Changed++
			}
		}
		g.Rows = append(g.Rows, row)
	}
	return g
}

func signs(factors features.Factors) (state []sign) {
	for i, words := range factorWords {
		s := sign{words.name, words.minus, factors[i] > 0}
		if s.Plus {
			s.Word = words.plus
		}
		state = append(state, s)
	}
	return state
}

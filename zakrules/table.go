// Package zakrules holds the lookup table that Zak Ali devised, as Warren
// Powell's lecture gives it: a price change for each state and days-out bucket.
//
// A state is six signs, so there are 64 rows, and rate = BAR × (1 - δ[row][bucket]).
// Where a sign is unknown, δ is the mean over both of its values.
package zakrules

import (
	"math"

	"pricer/features"
	"pricer/hotel"
)

// Rows is the number of states: two values for each of six factors.
const Rows = 64

// Convention says which way a positive δ moves the price.
type Convention string

// The conventions.
const (
	Discount Convention = "discount" // rate = BAR × (1 - δ), the lecture's formula
	Markup   Convention = "markup"   // rate = BAR × (1 + δ)
)

// Source says where a cell's value came from.
type Source string

// The sources. Only Published cells are Zak Ali's.
const (
	Published Source = "published"
	Derived   Source = "derived"
	Uploaded  Source = "uploaded"
	Learned   Source = "learned"
)

// Cell is the δ of one state and bucket: 0.18 is 18%.
type Cell struct {
	Delta  float64 `json:"delta"`
	Source Source  `json:"source"`
}

// Table is a complete table.
type Table struct {
	// Version counts a property's tables from 1; the built-in table is 0.
	Version    int        `json:"version"`
	Convention Convention `json:"convention"`
	// LearnedOn is the morning up to which learned cells have seen the hotel's
	// data. A run as of an earlier morning must not use those cells.
	LearnedOn hotel.Date                   `json:"learned_on,omitzero"`
	Cells     [Rows][features.Buckets]Cell `json:"cells"`
	// Withheld is set in a table made for such a run: the LearnedOn of the cells left out.
	Withheld hotel.Date `json:"-"`
}

// RowFactors returns the state of a row, counted from 0. Rows start at all +1
// and the sixth factor flips fastest.
func RowFactors(row int) features.Factors {
	var f features.Factors
	for i := range f {
		f[i] = 1 - 2*(row>>(len(f)-1-i)&1)
	}
	return f
}

// MatchingRows returns the rows that agree with every known factor.
func MatchingRows(f features.Factors) []int {
	var known, want int
	for _, sign := range f {
		known, want = known<<1, want<<1
		if sign != 0 {
			known |= 1
		}
		if sign < 0 {
			want |= 1
		}
	}
	var rows []int
	for row := range Rows {
		if row&known == want {
			rows = append(rows, row)
		}
	}
	return rows
}

// Delta returns δ for a state. An unknown factor averages over both its values.
func (t *Table) Delta(f features.Factors, b features.Bucket) float64 {
	rows, sum := MatchingRows(f), 0.0
	for _, row := range rows {
		sum += t.Cells[row][b].Delta
	}
	return tidy(sum / float64(len(rows)))
}

// CellAdjustment returns the change to the base BAR that one cell asks for.
func (t *Table) CellAdjustment(row int, b features.Bucket) float64 {
	return t.Convention.Adjustment(t.Cells[row][b].Delta)
}

// Adjustment returns the change to the base BAR that the table asks for in a state.
func (t *Table) Adjustment(s *features.State) float64 {
	return t.Convention.Adjustment(t.Delta(s.Factors(), features.BucketOf(s.DaysOut)))
}

// Adjustment turns δ into an adjustment, and an adjustment back into δ.
func (c Convention) Adjustment(delta float64) float64 {
	if c == Markup {
		return delta
	}
	return 0 - delta // not -delta, which would print as -0
}

// tidy drops the binary dust from a product of decimal percentages.
func tidy(x float64) float64 { return math.Round(x*1e9)/1e9 + 0 }

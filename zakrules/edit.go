package zakrules

import (
	"cmp"
	"math"
	"slices"

	"pricer/features"
	"pricer/hotel"
)

// MaxDelta bounds a cell, so that no table asks for a price near zero.
const MaxDelta = 0.9

// Rule sets one cell.
type Rule struct {
	Factors features.Factors `json:"factors" doc:"Six signs, each 1 or -1."`
	Bucket  features.Bucket  `json:"bucket"`
	Delta   float64          `json:"delta" doc:"0.18 is 18%."`
}

// Edit is a whole table or a part of one, as a hotel supplies it.
type Edit struct {
	// Convention is that of the Rules; empty means the table's own.
	Convention Convention `json:"convention,omitempty"`
	Rules      []Rule     `json:"rules"`
}

// Apply returns t with the edit's cells marked as coming from source, and the
// same Version. A cell given its present value keeps its provenance, so a
// downloaded table uploads unchanged. A new value for 0-3 days out carries over,
// scaled, to the row's cells that are still derived.
//
// The edit's convention says how to read its own rules, and moves no other price.
// The table takes that convention if the edit gives every cell. A convention with
// no rules at all asks for the whole table to be read that way.
func (t *Table) Apply(e Edit, source Source) (*Table, error) {
	next, convention := *t, cmp.Or(e.Convention, t.Convention)
	if convention != Discount && convention != Markup {
		return nil, hotel.Invalidf("convention %q is not discount or markup", e.Convention)
	}
	if len(e.Rules) == 0 {
		next.Convention = convention
		return &next, nil
	}
	given := make(map[place]float64)
	for _, r := range e.Rules {
		if err := r.Validate(); err != nil {
			return nil, err
		}
		at, delta := place{MatchingRows(r.Factors)[0], r.Bucket}, tidy(r.Delta)
		if earlier, ok := given[at]; ok && earlier != delta {
			return nil, hotel.Invalidf("state %v at %s days out is given as both %g and %g; keep one", r.Factors, r.Bucket, earlier, delta)
		}
		given[at] = delta
		if cell, own := &next.Cells[at.row][at.bucket], t.Convention.from(convention, delta); cell.Delta != own {
			*cell = Cell{own, source}
		}
	}
	for row := range Rows {
		cells := &next.Cells[row]
		for b := range features.Bucket(features.Buckets) {
			if _, ok := given[place{row, b}]; !ok && source == Uploaded && cells[0] != t.Cells[row][0] && cells[b].Source == Derived {
				cells[b].Delta = scale(cells[0].Delta, b)
			}
		}
	}
	if len(given) == Rows*features.Buckets {
		return next.in(convention), nil
	}
	return &next, nil
}

// place is where a cell stands.
type place struct {
	row    int
	bucket features.Bucket
}

// from returns the δ under c that asks for the same price as delta does under other.
func (c Convention) from(other Convention, delta float64) float64 {
	return c.Adjustment(other.Adjustment(delta))
}

// in returns the same prices, written in another convention.
func (t *Table) in(c Convention) *Table {
	next := *t
	next.Convention = c
	for row := range next.Cells {
		for b, cell := range next.Cells[row] {
			next.Cells[row][b].Delta = c.from(t.Convention, cell.Delta)
		}
	}
	return &next
}

// Unlearn returns t with earlier's cells in place of those that it has learned.
// Cells that a person set stay as they are.
func (t *Table) Unlearn(earlier *Table) *Table {
	next, was := *t, earlier.in(t.Convention)
	next.LearnedOn, next.Withheld = earlier.LearnedOn, max(t.Withheld, t.LearnedOn)
	for row := range next.Cells {
		for b, cell := range next.Cells[row] {
			if cell.Source == Learned {
				next.Cells[row][b] = was.Cells[row][b]
			}
		}
	}
	return &next
}

// Validate refuses a rule that names no single cell or holds no usable δ.
func (r Rule) Validate() error {
	switch {
	case slices.ContainsFunc(r.Factors[:], func(sign int) bool { return sign != 1 && sign != -1 }):
		return hotel.Invalidf("state %v needs 1 or -1 for each of the six factors", r.Factors)
	case r.Bucket < 0 || r.Bucket >= features.Buckets:
		return hotel.Invalidf("state %v names no bucket", r.Factors)
	case !(math.Abs(r.Delta) <= MaxDelta):
		return hotel.Invalidf("δ of %g for state %v is beyond ±%g; write 18%% as 0.18", r.Delta, r.Factors, MaxDelta)
	}
	return nil
}

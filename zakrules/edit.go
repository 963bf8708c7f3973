package zakrules

import (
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
	Convention Convention
	Rules      []Rule
}

// Apply returns t with the edit's cells marked as coming from source, and the
// same Version. A cell given its present value keeps its provenance, so a
// downloaded table uploads unchanged. A new value for 0-3 days out carries over,
// scaled, to the row's cells that are still derived.
//
// A new convention reads every cell of the table the other way.
func (t *Table) Apply(e Edit, source Source) (*Table, error) {
	next := *t
	switch e.Convention {
	case Discount, Markup:
		next.Convention = e.Convention
	case "":
	default:
		return nil, hotel.Invalidf("convention %q is not discount or markup", e.Convention)
	}
	var given [Rows][features.Buckets]bool
	for _, r := range e.Rules {
		if err := r.Validate(); err != nil {
			return nil, err
		}
		row, delta := MatchingRows(r.Factors)[0], tidy(r.Delta)
		cell := &next.Cells[row][r.Bucket]
		if cell.Delta != delta {
			if given[row][r.Bucket] {
				return nil, hotel.Invalidf("state %v at %s days out is given as both %g and %g; keep one", r.Factors, r.Bucket, cell.Delta, delta)
			}
			*cell = Cell{delta, source}
		}
		given[row][r.Bucket] = true
	}
	for row := range Rows {
		cells := &next.Cells[row]
		for b := range features.Bucket(features.Buckets) {
			if source == Uploaded && cells[0] != t.Cells[row][0] && !given[row][b] && cells[b].Source == Derived {
				cells[b].Delta = scale(cells[0].Delta, b)
			}
		}
	}
	return &next, nil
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

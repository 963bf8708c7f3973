// Package rulefile reads rule tables as a revenue manager keeps them in a
// spreadsheet, or as JSON, and writes them back out.
package rulefile

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"slices"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/ingest/records"
	"pricer/internal/ingest/tabular"
	"pricer/internal/sheet"
	"pricer/zakrules"
)

const maxJSONBytes = 1 << 20

// RuleTable is a table, or a part of one, as JSON.
type RuleTable struct {
	Version    int                 `json:"version" required:"false" readOnly:"true" doc:"0 is the built-in table."`
	Convention zakrules.Convention `json:"convention,omitempty" enum:"discount,markup" doc:"With discount, rate = BAR × (1 - δ); with markup, BAR × (1 + δ). In an upload it says how to read the rules given; with no rules, the whole table."`
	Rules      []RuleCell          `json:"rules" required:"false"`
}

// RuleCell is one cell of a RuleTable.
type RuleCell struct {
	Row     int             `json:"row" required:"false" readOnly:"true" doc:"From 1, all +1, to 64."`
	Factors []int           `json:"factors" minItems:"6" maxItems:"6" example:"[1,1,1,1,1,-1]" doc:"Six signs, each 1 or -1."`
	Bucket  string          `json:"bucket" required:"false" example:"4-7" doc:"Days out; 0-3 if left out."`
	Delta   *float64        `json:"delta" nullable:"false" example:"-0.1" doc:"0.18 is 18%."`
	Source  zakrules.Source `json:"source" required:"false" readOnly:"true" enum:"published,derived,uploaded,learned"`
}

// Document returns every cell of t.
func Document(t *zakrules.Table) RuleTable {
	doc := RuleTable{Version: t.Version, Convention: t.Convention}
	for row, cells := range t.Cells {
		factors := zakrules.RowFactors(row)
		for bucket, cell := range cells {
			doc.Rules = append(doc.Rules, RuleCell{row + 1, factors[:], features.Bucket(bucket).String(), &cell.Delta, cell.Source})
		}
	}
	return doc
}

// Fractions says what a bare number below 1 is, in a file that also holds whole percentages.
type Fractions string

// The two readings of 0.18.
const (
	Percent Fractions = "percent" // 0.18%
	Share   Fractions = "share"   // 18%
)

// Options settle what a file leaves open.
type Options struct {
	// Sheet names the worksheet to read.
	Sheet string
	// Convention is that of a file which does not state its own.
	Convention zakrules.Convention
	Fractions  Fractions
}

// Read takes in a RuleTable, a bare array of its cells, a CSV file or a
// workbook, whichever r holds.
func Read(r io.Reader, o Options) (zakrules.Edit, error) {
	if o.Fractions != "" && o.Fractions != Percent && o.Fractions != Share {
		return zakrules.Edit{}, hotel.Invalidf("fractions %q is not percent or share", o.Fractions)
	}
	edit, err := read(r, o)
	if edit.Convention = cmp.Or(edit.Convention, o.Convention); err == nil && o.Convention != "" && o.Convention != edit.Convention {
		err = hotel.Invalidf("the table says its convention is %s, not %s; change it there", edit.Convention, o.Convention)
	}
	return edit, err
}

func read(r io.Reader, o Options) (zakrules.Edit, error) {
	buffered := bufio.NewReader(r)
	if records.IsJSON(buffered) {
		return readJSON(buffered)
	}
	f, err := tabular.Read(buffered)
	if err != nil {
		return zakrules.Edit{}, err
	}
	defer f.Close()
	return readSheet(f, o)
}

func readJSON(r io.Reader) (zakrules.Edit, error) {
	text, err := io.ReadAll(io.LimitReader(r, maxJSONBytes+1))
	if err != nil {
		return zakrules.Edit{}, err
	}
	if len(text) > maxJSONBytes {
		return zakrules.Edit{}, hotel.TooLargef("a rule table is at most %d MB of JSON", maxJSONBytes>>20)
	}
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")) {
		text = slices.Concat([]byte(`{"rules":`), text, []byte("}"))
	}
	var doc struct {
		RuleTable
		Effect json.RawMessage `json:"effect"` // the answer to an upload holds it, and may be sent back
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&doc); err != nil {
		return zakrules.Edit{}, hotel.Invalidf("this is not a rule table as GET /rules gives it: %v", err)
	}
	return doc.edit()
}

func (doc RuleTable) edit() (zakrules.Edit, error) {
	e := zakrules.Edit{Convention: doc.Convention}
	for i, cell := range doc.Rules {
		if len(cell.Factors) != len(features.Factors{}) || cell.Delta == nil {
			return e, hotel.Invalidf("rule %d needs six factors and a delta", i+1)
		}
		rule := zakrules.Rule{Factors: features.Factors(cell.Factors), Delta: *cell.Delta}
		if cell.Bucket != "" {
			if err := rule.Bucket.UnmarshalText([]byte(cell.Bucket)); err != nil {
				return e, err
			}
		}
		e.Rules = append(e.Rules, rule)
	}
	return e, nil
}

// Page lays t out with a row for each state and a column for each bucket, then
// where each cell came from. Read takes it back unchanged.
func Page(t *zakrules.Table) sheet.Page {
	page := sheet.Page{Name: "Rules", Header: []string{"row"}}
	for _, names := range factorNames {
		page.Header = append(page.Header, names[0])
	}
	var sources []string
	for b := range features.Bucket(features.Buckets) {
		// A spreadsheet would take a bare "4-7" for a date.
		page.Header, sources = append(page.Header, b.String()+" days"), append(sources, "source "+b.String())
	}
	page.Header = slices.Concat(page.Header, []string{"convention"}, sources)
	for row, cells := range t.Cells {
		line := []sheet.Cell{sheet.Int(row + 1)}
		for _, sign := range zakrules.RowFactors(row) {
			line = append(line, sheet.Int(sign))
		}
		var origins []sheet.Cell
		for _, cell := range cells {
			line, origins = append(line, sheet.Percent(cell.Delta)), append(origins, sheet.Text(string(cell.Source)))
		}
		page.Rows = append(page.Rows, slices.Concat(line, []sheet.Cell{sheet.Text(string(t.Convention))}, origins))
	}
	return page
}

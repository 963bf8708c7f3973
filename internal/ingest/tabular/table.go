package tabular

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"strings"

	"pricer/hotel"
)

// headerRows is how far down a header is looked for.
const headerRows = 100

// ErrNoHeader means that no row of a file looks like the header asked for.
var ErrNoHeader = errors.New("no header row")

// Table is a header and the rows below it.
type Table struct {
	Header []string
	// Titles holds the text of each row above the header.
	Titles []string

	grid
	headerAt int
}

// Table finds the table whose header scores highest, trying the top rows of
// every worksheet, or of the text under every usual separator. A score of zero
// is no header. Worksheets that tie are refused unless sheet names one.
func (f *File) Table(sheet string, score func(header []string) int) (*Table, error) {
	var best *Table
	var top int
	var tied, names []string
	var failure error
	for _, g := range f.grids {
		names = append(names, g.sheet)
		if g.IsWorkbook() && (sheet == "" && g.hidden || sheet != "" && !strings.EqualFold(sheet, g.sheet)) {
			continue
		}
		t, points, err := g.findHeader(score)
		failure = cmp.Or(failure, err)
		if points > top {
			best, top, tied = t, points, []string{g.sheet}
		} else if points == top && top > 0 && g.IsWorkbook() && len(t.Sample(1)) > 0 {
			tied = append(tied, g.sheet)
		}
	}
	switch {
	case len(tied) > 1:
		return nil, hotel.Invalidf("the sheets %q all hold such a table; import each in turn with --sheet (sheet= in the API)", tied)
	case best != nil:
		return best, nil
	case sheet != "" && names[0] != "" && !slices.ContainsFunc(names, func(n string) bool { return strings.EqualFold(n, sheet) }):
		return nil, hotel.Invalidf("there is no sheet %q; the workbook has %q", sheet, names)
	}
	return nil, cmp.Or(failure, ErrNoHeader)
}

func (g grid) findHeader(score func([]string) int) (best *Table, top int, _ error) {
	var titles []string
	for row, err := range g.rows {
		if err != nil || len(titles) == headerRows {
			return best, top, err
		}
		if !row.tidy() {
			continue
		}
		if points := score(row.Cells); points > top {
			best, top = &Table{Header: slices.Clone(row.Cells), Titles: slices.Clip(titles), grid: g, headerAt: row.Number}, points
		}
		titles = append(titles, strings.TrimSpace(strings.Join(row.Cells, " ")))
	}
	return best, top, nil
}

// IsWorkbook tells a worksheet from text.
func (g grid) IsWorkbook() bool { return g.separator == 0 }

// Sheet returns the worksheet's name, or "" for text.
func (g grid) Sheet() string { return g.sheet }

// Separator returns what parts the cells of text.
func (g grid) Separator() rune { return g.separator }

// Rows yields the rows below the header that are not empty, with their cells
// trimmed. A Row's Cells are reused by the next. An error ends the rows.
func (t *Table) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		count := 0
		for row, err := range t.rows {
			if err == nil && (row.Number <= t.headerAt || !row.tidy()) {
				continue
			}
			if count++; count > MaxRows {
				err = hotel.TooLargef("the file is over the limit of %d million rows; export it in parts", MaxRows/1_000_000)
			} else if err == nil && t.swallowsRows(row) {
				err = hotel.Invalidf("row %d opens a quote that runs on over the rows below it; close or remove the quote", row.Number)
			}
			if !yield(row, err) || err != nil {
				return
			}
		}
	}
}

// swallowsRows tells a stray quote from a note of several lines: the lines that
// it takes in have the shape of rows.
func (t *Table) swallowsRows(row Row) bool {
	if t.IsWorkbook() || !row.multiline {
		return false
	}
	for _, cell := range row.Cells {
		_, rest, _ := strings.Cut(cell, "\n")
		if rest != "" && strings.Count(cell, string(t.separator)) >= len(t.Header)-1 && rowShaped(cell, t.separator, len(t.Header)) {
			return true
		}
	}
	return false
}

// rowShaped reports whether text has about a row's separators for each line
// break, few of them followed by a space as in prose.
func rowShaped(text string, separator rune, width int) bool {
	bare := strings.Count(text, string(separator)) - strings.Count(text, string(separator)+" ")
	return 2*bare >= (width-1)*strings.Count(text, "\n")
}

// Sample returns up to n of the first rows, to keep. A fault in the file ends
// the sample, and is left for Rows to report.
func (t *Table) Sample(n int) []Row {
	var rows []Row
	for row, err := range t.Rows() {
		if err != nil || len(rows) == n {
			break
		}
		row.Cells = slices.Clone(row.Cells)
		rows = append(rows, row)
	}
	return rows
}

// Overflows reports whether a row of text has more cells than the header, as
// when a decimal comma is taken for a separator. Its cells cannot be trusted.
func (t *Table) Overflows(row Row) bool {
	return !t.IsWorkbook() && len(row.Cells) > len(t.Header) &&
		slices.ContainsFunc(row.Cells[len(t.Header):], func(cell string) bool { return cell != "" })
}

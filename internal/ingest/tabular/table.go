package tabular

import (
	"cmp"
	"errors"
	"fmt"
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
	headerAt, score int
}

// SheetError asks which worksheet, or which file of an archive, is to be read.
type SheetError struct {
	// Reason is a sentence that says why it has to be asked.
	Reason string
	Sheets []string
}

func (e *SheetError) Error() string { return e.Reason + " Choose one with --sheet (sheet= in the API)" }

// Unwrap returns hotel.ErrInvalid.
func (e *SheetError) Unwrap() error { return hotel.ErrInvalid }

// Table finds the table whose header scores highest, trying the top rows of
// every worksheet, or of the text under every usual separator. A score of zero
// is no header. Worksheets that tie are refused unless sheet names one.
func (f *File) Table(sheet string, score func(header []string) int) (*Table, error) {
	tables, err := f.Tables(sheet, score)
	if err != nil {
		return nil, err
	}
	return Only(Best(tables))
}

// Tables returns the best table of each visible worksheet, or of the one named, in the file's order.
func (f *File) Tables(sheet string, score func(header []string) int) (tables []*Table, _ error) {
	var names []string
	var failure error
	for _, g := range f.grids {
		if !slices.Contains(names, g.sheet) {
			names = append(names, g.sheet)
		}
		if g.sheet != "" && (sheet == "" && g.hidden || sheet != "" && !strings.EqualFold(sheet, g.sheet)) {
			continue
		}
		t, err := g.findHeader(score)
		switch last := len(tables) - 1; {
		case t == nil:
			failure = cmp.Or(failure, err)
		case last < 0 || tables[last].sheet != g.sheet:
			tables = append(tables, t)
		case t.score > tables[last].score:
			tables[last] = t
		}
	}
	switch {
	case tables != nil:
		return tables, nil
	case sheet != "" && names[0] != "" && !slices.ContainsFunc(names, func(n string) bool { return strings.EqualFold(n, sheet) }):
		return nil, &SheetError{fmt.Sprintf("There is no sheet %q; the file has \"%s\".", sheet, strings.Join(names, `", "`)), names}
	}
	return nil, cmp.Or(failure, ErrNoHeader)
}

// Best returns the tables whose headers score highest, leaving out those with no rows unless all have none.
func Best(tables []*Table) []*Table {
	top := slices.MaxFunc(tables, func(a, b *Table) int { return a.score - b.score })
	best := slices.DeleteFunc(slices.Clone(tables), func(t *Table) bool { return t.score < top.score || len(tables) > 1 && len(t.Sample(1)) == 0 })
	if len(best) == 0 {
		return []*Table{top}
	}
	return best
}

// Only returns the one table, or asks which.
func Only(tables []*Table) (*Table, error) {
	if len(tables) == 1 {
		return tables[0], nil
	}
	var names []string
	for _, t := range tables {
		names = append(names, t.sheet)
	}
	return nil, &SheetError{fmt.Sprintf("The sheets \"%s\" all hold such a table, and one is imported at a time.", strings.Join(names, `", "`)), names}
}

func (g grid) findHeader(score func([]string) int) (best *Table, _ error) {
	var titles []string
	top := 0
	for row, err := range g.rows {
		if err != nil || len(titles) == headerRows {
			return best, err
		}
		if !row.tidy() || len(row.Cells) > maxColumns {
			continue
		}
		if points := score(row.Cells); points > top {
			best, top = &Table{Header: slices.Clone(row.Cells), Titles: slices.Clip(titles), grid: g, headerAt: row.Number, score: points}, points
		}
		titles = append(titles, fmt.Sprintf("%.1000s", strings.TrimSpace(strings.Join(row.Cells, " "))))
	}
	return best, nil
}

// IsWorkbook tells a worksheet from text.
func (g grid) IsWorkbook() bool { return g.typed }

// Sheet returns the worksheet's name, or "" for text.
func (g grid) Sheet() string { return g.sheet }

// Separator returns what parts the cells of a text, or zero.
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
	if t.separator == 0 || !row.multiline {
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
	size := 0
	for row, err := range t.Rows() {
		if size += row.size(); err != nil || len(rows) == n || size > 16*maxRowBytes {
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
	return t.separator != 0 && len(row.Cells) > len(t.Header) &&
		slices.ContainsFunc(row.Cells[len(t.Header):], func(cell string) bool { return cell != "" })
}

// Rearranged returns a table of the same sheet with another header and other rows.
func (t *Table) Rearranged(header []string, rows []Row) *Table {
	other := *t
	other.Header, other.headerAt, other.rows = header, -1, heldRows(rows)
	return &other
}

package tabular

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Row is one row of a table.
type Row struct {
	Number int // counted from 1 at the top of the file
	Cells  []string

	multiline bool
}

// Cell returns the text in a column, or "" if the row has no such column.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// size returns about how many bytes the row takes.
func (r Row) size() int {
	size := 16 * len(r.Cells)
	for _, cell := range r.Cells {
		size += len(cell)
	}
	return size
}

// heldRows yields copies of rows that are in memory, since readers tidy them.
func heldRows(rows []Row) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for _, row := range rows {
			if row.Cells = slices.Clone(row.Cells); !yield(row, nil) {
				return
			}
		}
	}
}

// IsTotal reports whether the row's first text is a label such as "Total". A
// guest can be called that too, so ask only of a row that is no record.
func (r Row) IsTotal() bool {
	for _, cell := range r.Cells {
		if words := Words(cell); len(words) > 0 && unicode.IsLetter([]rune(words[0])[0]) {
			return totalWords[words[0]] || totalWords[words[len(words)-1]]
		}
	}
	return false
}

var totalWords = map[string]bool{
	"total": true, "totals": true, "subtotal": true, "sum": true, "average": true,
	"summe": true, "gesamt": true, "totale": true, "totaal": true, "totales": true,
}

// tidy trims the cells and reports whether any holds something.
func (r *Row) tidy() (filled bool) {
	for i, cell := range r.Cells {
		if cell == "" {
			continue
		}
		if first, last := cell[0], cell[len(cell)-1]; first <= ' ' || first > '~' || last <= ' ' || last > '~' {
			cell = strings.TrimFunc(cell, isPadding)
		}
		if len(cell) > 2 && cell[0] == '=' && cell[1] == '"' { // ="0123" keeps a spreadsheet from dropping zeros
			cell = strings.Trim(cell[1:], `"`)
		}
		r.Cells[i], filled = cell, filled || cell != ""
		r.multiline = r.multiline || len(cell) > 10 && strings.IndexByte(cell, '\n') >= 0
	}
	return filled
}

func isPadding(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Cf, r)
}

// Words splits text into its runs of letters and digits, in lower case and
// without accents.
func Words(text string) []string {
	plain := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
	return strings.FieldsFunc(plain, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Key reduces a name to what tells it from others, so that "Check-in Date",
// "CHECK_IN_DATE" and "CheckInDate" are one.
func Key(name string) string { return strings.Join(Words(name), "") }

// IsBlank reports whether a cell is empty or holds a usual mark for "nothing".
func IsBlank(cell string) bool {
	switch cell {
	case "", "-", "--", "---", "–", "—", "NULL", "null", "Null", "None", "none", "N/A", "n/a", "NA", "NaN", "nan", "NaT", `\N`:
		return true
	}
	return false
}

// YesNo reads a cell that says yes or no.
func YesNo(cell string) (yes, ok bool) {
	switch strings.ToLower(cell) {
	case "1", "1.0", "y", "yes", "true", "t", "x", "ja", "oui", "si", "sí", "sì", "sim", "wahr", "vrai", "verdadero":
		return true, true
	case "0", "0.0", "n", "no", "false", "f", "nein", "non", "não", "nee", "falsch", "faux", "falso":
		return false, true
	}
	return false, false
}

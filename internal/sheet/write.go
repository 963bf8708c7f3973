// Package sheet writes tables, as CSV or XLSX, that are safe to open in a spreadsheet.
package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"pricer/hotel"
)

// The media types of what WriteCSV and WriteXLSX write.
const (
	CSVType  = "text/csv; charset=utf-8"
	XLSXType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
)

// Page is a table to write. Name is its worksheet's.
type Page struct {
	Name   string
	Header []string
	Rows   [][]Cell
}

// Cell is a value to write. The zero Cell is empty.
type Cell struct {
	text   string
	number float64
	format string // the workbook's number format; empty for text
}

// String returns the cell as a reader sees it.
func (c Cell) String() string { return c.text }

// Text is a cell that no spreadsheet takes for a formula.
func Text(text string) Cell { return Cell{text: text} }

// Decimal is a number with that many digits after the point, or with as many as
// it needs if digits is negative. NaN and infinity are empty cells.
func Decimal(value float64, digits int) Cell {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return Cell{}
	}
	c := Cell{strconv.FormatFloat(value, 'f', digits, 64), value, "General"}
	if digits >= 0 {
		c.format = strconv.FormatFloat(0, 'f', digits, 64)
	}
	return c
}

// Optional is Decimal, or an empty cell for nil.
func Optional(value *float64, digits int) Cell {
	if value == nil {
		return Cell{}
	}
	return Decimal(*value, digits)
}

// Int is a whole number.
func Int(n int) Cell { return Decimal(float64(n), 0) }

// Percent is a share, shown as a percentage: 0.125 is 12.5%.
func Percent(share float64) Cell {
	c := Decimal(math.Round(share*1e12)/1e10, -1)
	if c.text == "" {
		return c
	}
	return Cell{c.text + "%", share, "0.0#%"}
}

// unixEpoch is 1970-01-01 in a workbook's count of days.
const unixEpoch = 25569

// Day is a date, or an empty cell for no date.
func Day(date hotel.Date) Cell {
	if date == 0 {
		return Cell{}
	}
	return Cell{date.String(), float64(date + unixEpoch), "yyyy-mm-dd"}
}

func (p Page) withHeader() [][]Cell {
	header := make([]Cell, len(p.Header))
	for i, name := range p.Header {
		header[i] = Text(name)
	}
	return append([][]Cell{header}, p.Rows...)
}

// WriteCSV writes a page. Text that a spreadsheet would run as a formula gets
// an apostrophe before it.
func WriteCSV(w io.Writer, page Page) error {
	out := csv.NewWriter(w)
	var record []string
	for _, row := range page.withHeader() {
		record = record[:0]
		for _, c := range row {
			if c.format == "" && strings.IndexAny(strings.TrimLeft(c.text, " \n"), "=+-@\t\r") == 0 {
				c.text = "'" + c.text
			}
			record = append(record, c.text)
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// WriteXLSX writes a workbook with a worksheet for each page, its header frozen.
func WriteXLSX(w io.Writer, pages ...Page) (err error) {
	book := workbookWriter{excelize.NewFile(), map[string]int{}}
	defer func() { err = errors.Join(err, book.Close()) }()
	for i, page := range pages {
		if i == 0 {
			err = book.SetSheetName(book.GetSheetName(0), page.Name)
		} else {
			_, err = book.NewSheet(page.Name)
		}
		if err != nil {
			return err
		}
		if err := book.writePage(page); err != nil {
			return err
		}
	}
	return book.Write(w)
}

type workbookWriter struct {
	*excelize.File
	styles map[string]int
}

func (b workbookWriter) writePage(page Page) error {
	out, err := b.NewStreamWriter(page.Name)
	if err != nil {
		return err
	}
	rows := page.withHeader()
	for i := range page.Header {
		err = errors.Join(err, out.SetColWidth(i+1, i+1, columnWidth(rows, i)))
	}
	if err := errors.Join(err, out.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"})); err != nil {
		return err
	}
	for i, row := range rows {
		values := make([]any, len(row))
		for j, c := range row {
			if values[j], err = b.value(c); err != nil {
				return err
			}
		}
		if err := out.SetRow("A"+strconv.Itoa(i+1), values); err != nil {
			return err
		}
	}
	return out.Flush()
}

func (b workbookWriter) value(c Cell) (_ excelize.Cell, err error) {
	switch {
	case c.text == "":
		return excelize.Cell{}, nil
	case c.format == "":
		return excelize.Cell{Value: c.text}, nil
	case b.styles[c.format] == 0:
		b.styles[c.format], err = b.NewStyle(&excelize.Style{CustomNumFmt: &c.format})
	}
	return excelize.Cell{StyleID: b.styles[c.format], Value: c.number}, err
}

func columnWidth(rows [][]Cell, column int) float64 {
	const margin, widest = 2, 60
	width := 0
	for _, row := range rows {
		if column < len(row) {
			width = max(width, utf8.RuneCountInString(row[column].text))
		}
	}
	return float64(min(width, widest) + margin)
}

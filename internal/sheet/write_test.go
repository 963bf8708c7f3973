package sheet_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/xuri/excelize/v2"

	"pricer/hotel"
	"pricer/internal/sheet"
)

func TestWrittenTextIsNeverAFormula(t *testing.T) {
	page := sheet.Page{Name: "P", Header: []string{"=name", "change", "share", "none", "date"}, Rows: [][]sheet.Cell{
		{sheet.Text("=1+1"), sheet.Decimal(-2.5, 2), sheet.Percent(-0.07), sheet.Decimal(math.NaN(), 2), sheet.Day(hotel.NewDate(2026, 3, 2))},
	}}
	var text, workbook bytes.Buffer
	if err := errors.Join(sheet.WriteCSV(&text, page), sheet.WriteXLSX(&workbook, page)); err != nil {
		t.Fatal(err)
	}
	if want := "'=name,change,share,none,date\n'=1+1,-2.50,-7%,,2026-03-02\n"; text.String() != want {
		t.Errorf("got %q", &text)
	}
	book, err := excelize.OpenReader(&workbook)
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	formula, _ := book.GetCellFormula("P", "A2")
	rows, _ := book.GetRows("P", excelize.Options{RawCellValue: true})
	if got := fmt.Sprint(rows[1]); formula != "" || got != "[=1+1 -2.5 -0.07  46083]" {
		t.Errorf("got %s, formula %q", got, formula)
	}
}

package tabular_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
	"pricer/internal/sheet"
)

func TestNumber(t *testing.T) {
	for text, want := range map[string]float64{
		"15.01": 15.01, "15,01": 15.01, "1,234.56": 1234.56, "1.234,56": 1234.56, "1\u00a0234,5": 1234.5, "1'234.50": 1234.5,
		"1.234.567": 1234567, "12,34,567": 1234567, "0.125": 0.125, "1234.567": 1234.567, ".5": 0.5, "1.2e+02": 120,
		"-7.5": -7.5, "−7,5": -7.5, "(20)": -20, "20-": -20, "120,-": 120, "12.5 %": 0.125, "１２０": 120,
	} {
		if got, err := tabular.Number(text, 0); err != nil || got != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "NaN", "Inf", "1e999", "0x1p3", "1_000", "1.2.3", "12 34", "1,2.5", "10-20", "about 5", "#DIV/0!"} {
		if got, err := tabular.Number(text, tabular.Point); !errors.Is(err, tabular.ErrNumber) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	point, _ := tabular.Number("1.234", tabular.Point)
	comma, _ := tabular.Number("1.234", tabular.Comma)
	if _, err := tabular.Number("1.234", 0); !errors.Is(err, tabular.ErrMark) || point != 1.234 || comma != 1234 {
		t.Errorf("1.234: got %v, %v and %v", err, point, comma)
	}
}

func TestDates(t *testing.T) {
	zone, _ := time.LoadLocation("America/New_York")
	dates := tabular.Dates{Order: tabular.DayFirst, Zone: zone}
	for _, text := range []string{
		"2026-03-02", "2026/3/2", "20260302", "46083", "46083.75", "02.03.2026", "2/3/26", "02-MAR-26", "2Mar2026", "March 2nd, 2026",
		"Mon, 2 March 2026", "2. März 2026", "2 de marzo de 2026", "2026年3月2日", "2026-03-02 23:59:59.5", "02/03/2026 11:30 PM",
		"2026-03-03T03:00:00Z", "2026-03-03 09:00 +0530", "2026-03-02T23:30:00-05:00", "2026-03-02T00:00:00.000Z", "3 Mar 2026 2:00 am UTC",
	} {
		if got, err := dates.Parse(text); err != nil || got.String() != "2026-03-02" {
			t.Errorf("%q: got %s, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "2026-02-29", "2026-13-01", "1989-12-31", "13/13/2026", "March 2026", "2 Foo 2026", "12", "1-2-3-4", "2026-+3-02"} {
		if got, err := dates.Parse(text); !errors.Is(err, tabular.ErrDate) {
			t.Errorf("%q: got %s, %v", text, got, err)
		}
	}
}

func table(t *testing.T, data []byte, worksheet string) (*tabular.Table, error) {
	t.Helper()
	f, err := tabular.Read(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	t.Cleanup(func() { f.Close() })
	return f.Table(worksheet, func(header []string) int { return slices.Index(header, "date") + 1 })
}

func TestWorksheetsThatTieAreAskedAbout(t *testing.T) {
	page := func(name string) sheet.Page {
		return sheet.Page{Name: name, Header: []string{"date"}, Rows: [][]sheet.Cell{{sheet.Text(name)}}}
	}
	var workbook bytes.Buffer
	if err := sheet.WriteXLSX(&workbook, sheet.Page{Name: "Notes"}, page("2025"), page("2026")); err != nil {
		t.Fatal(err)
	}
	if _, err := table(t, workbook.Bytes(), ""); err == nil || !strings.Contains(err.Error(), `"2025", "2026"`) {
		t.Errorf("got %v", err)
	}
	if chosen, err := table(t, workbook.Bytes(), "2026"); err != nil || chosen.Sample(1)[0].Cell(0) != "2026" {
		t.Errorf("got %v", err)
	}
}

func TestWorkbookOfThe1904System(t *testing.T) {
	book := excelize.NewFile()
	defer book.Close()
	err := errors.Join(book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(true)}),
		book.SetCellValue("Sheet1", "A1", "date"), book.SetCellValue("Sheet1", "A2", time.Date(2026, 3, 2, 0, 0, 0, 0, time.UTC)))
	data, _ := book.WriteToBuffer()
	found, readErr := table(t, data.Bytes(), "")
	if err != nil || readErr != nil {
		t.Fatal(err, readErr)
	}
	if got, err := found.Dates(nil).Parse(found.Sample(1)[0].Cell(0)); err != nil || got.String() != "2026-03-02" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestWorksheetCutShortIsNotTakenForWhole(t *testing.T) {
	var whole, cut bytes.Buffer
	if err := sheet.WriteXLSX(&whole, sheet.Page{Name: "P", Header: []string{"date"}, Rows: [][]sheet.Cell{{sheet.Int(1)}, {sheet.Int(2)}}}); err != nil {
		t.Fatal(err)
	}
	from, _ := zip.NewReader(bytes.NewReader(whole.Bytes()), int64(whole.Len()))
	to := zip.NewWriter(&cut)
	for _, part := range from.File {
		text, _ := fs.ReadFile(from, part.Name)
		kept, _, _ := bytes.Cut(text, []byte(`<row r="3"`))
		w, _ := to.Create(part.Name)
		_, _ = w.Write(kept)
	}
	to.Close()
	if _, err := table(t, cut.Bytes(), ""); !errors.Is(err, hotel.ErrInvalid) {
		t.Errorf("got %v", err)
	}
}

func TestWorkbookPastTheUnzipLimitIsRefusedUnopened(t *testing.T) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, UncompressedSize64: tabular.MaxUnzipped + 1})
	if err := errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	if _, err := table(t, data.Bytes(), ""); !errors.Is(err, hotel.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

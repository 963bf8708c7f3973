package tabular

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"path"
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"

	"pricer/hotel"
)

// Limits on a workbook. Its large sheets are streamed; the rest is held in
// memory, where XML takes several times its size.
const (
	maxWorkbook = 128 << 20
	maxHeld     = 96 << 20
	maxHeldXML  = 16 << 20
	maxCellText = 128 << 10 // Excel allows 32,767 characters
	streamAbove = 4 << 20
)

func (f *File) openWorkbook(content *io.SectionReader, archive *zip.Reader) (grids []grid, _ error) {
	if err := checkWorkbook(content.Size(), archive); err != nil {
		return nil, err
	}
	dir, err := f.tempDir()
	if err != nil {
		return nil, fmt.Errorf("unpacking the workbook: %w", err)
	}
	book, err := excelize.OpenReader(fromStart(content),
		excelize.Options{RawCellValue: true, UnzipSizeLimit: MaxUnzipped, UnzipXMLSizeLimit: streamAbove, TmpDir: dir})
	if book != nil {
		f.closers = append(f.closers, book.Close)
	}
	if err != nil {
		return nil, damaged(err)
	}
	props, err := book.GetWorkbookProps()
	if err != nil {
		return nil, damaged(err)
	}
	var turn sync.Mutex
	for _, name := range book.GetSheetList() {
		visible, err := book.GetSheetVisible(name)
		if err != nil {
			return nil, damaged(err)
		}
		grids = append(grids, grid{sheet: name, hidden: !visible, typed: true,
			from1904: props.Date1904 != nil && *props.Date1904, rows: sheetRows(book, name, &turn)})
	}
	if grids == nil {
		return nil, hotel.Invalidf("this workbook holds no worksheet; save it as .xlsx or CSV")
	}
	return grids, nil
}

// holdsCells reports whether a part is a worksheet or their texts, which excelize streams if large.
func holdsCells(part *zip.File) bool {
	name := strings.ToLower(part.Name)
	return strings.HasPrefix(name, "xl/worksheets/sheet") || name == "xl/sharedstrings.xml"
}

// checkWorkbook refuses, before any of it is held, a workbook that is too large to read.
func checkWorkbook(size int64, archive *zip.Reader) error {
	var held, heldXML uint64
	for _, part := range archive.File {
		if !holdsCells(part) || part.UncompressedSize64 <= streamAbove {
			held += part.UncompressedSize64
		}
		if !holdsCells(part) && path.Dir(part.Name) != "xl/media" && !strings.Contains(part.Name, "pivotCache") && !strings.Contains(part.Name, "calcChain") {
			heldXML += part.UncompressedSize64
		}
	}
	if size > maxWorkbook || held > maxHeld || heldXML > maxHeldXML {
		return hotel.TooLargef("the workbook is over the limit of %d MB, or holds too much besides its cells; save the sheet as CSV", maxWorkbook>>20)
	}
	for _, part := range archive.File {
		if holdsCells(part) {
			if err := checkCells(part); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkCells looks for an endless row or text, which excelize would hold whole,
// and for XML that breaks off, at which it ends a sheet without an error.
func checkCells(part *zip.File) error {
	r, err := part.Open()
	if err != nil {
		return damaged(err)
	}
	defer r.Close()
	metered := &meter{r: r}
	decoder := xml.NewDecoder(metered)
	for depth, cells, rows := 0, 0, 0; ; {
		token, err := decoder.RawToken()
		switch {
		case errors.Is(err, errLongRow), cells > maxColumns:
			return rowTooLong(rows + 1)
		case errors.Is(err, io.EOF) && depth == 0:
			return nil
		case err != nil:
			return damaged(err)
		}
		switch t := token.(type) {
		case xml.StartElement:
			if depth++; t.Name.Local == "v" {
				cells++
			}
		case xml.EndElement:
			if depth--; t.Name.Local == "si" && metered.sinceRow > maxCellText {
				return hotel.TooLargef("a cell holds more than %d kB of text; remove it, or save the sheet as CSV", maxCellText>>10)
			}
			if t.Name.Local == "row" {
				rows++
			}
			if t.Name.Local == "row" || t.Name.Local == "si" || cells == 0 && depth <= 2 {
				metered.sinceRow, cells = 0, 0
			}
		}
	}
}

// sheetRows lets several readers go through a workbook at once. They take turns at
// excelize, which keeps its texts in a way that is not safe to share.
func sheetRows(book *excelize.File, name string, turn *sync.Mutex) iter.Seq2[Row, error] {
	return func(out func(Row, error) bool) {
		turn.Lock()
		defer turn.Unlock()
		yield := func(row Row, err error) bool {
			turn.Unlock()
			defer turn.Lock()
			return out(row, err)
		}
		rows, err := book.Rows(name)
		if err != nil {
			yield(Row{}, damaged(err))
			return
		}
		defer rows.Close()
		for number := 1; err == nil && rows.Next(); number++ {
			row := Row{Number: number}
			if row.Cells, err = rows.Columns(excelize.Options{RawCellValue: true}); row.size() > maxRowBytes {
				yield(Row{}, rowTooLong(number))
				return
			}
			if err == nil && !yield(row, nil) {
				return
			}
		}
		if err = cmp.Or(err, rows.Error()); err != nil {
			yield(Row{}, damaged(err))
		}
	}
}

func damaged(err error) error {
	return hotel.Invalidf("the workbook cannot be read (%v); save it again as .xlsx or CSV", err)
}

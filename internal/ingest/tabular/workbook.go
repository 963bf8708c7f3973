package tabular

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"os"
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"

	"pricer/hotel"
)

// maxInMemory bounds the parts of a workbook that are not streamed, such as pictures.
const maxInMemory = 128 << 20

func (f *File) openWorkbook(file *os.File, size int64) error {
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return damaged(err)
	}
	if err := checkUnzipped(archive); err != nil {
		return err
	}
	whole := sync.OnceValue(func() error { return checkWhole(archive) })
	go whole() //nolint:errcheck // a head start; the rows ask for the result, and closing the file ends it
	book, err := excelize.OpenFile(file.Name(), excelize.Options{RawCellValue: true, UnzipSizeLimit: MaxUnzipped})
	if book != nil {
		f.closers = append(f.closers, book.Close)
	}
	if err != nil {
		return damaged(err)
	}
	props, err := book.GetWorkbookProps()
	if err != nil {
		return damaged(err)
	}
	for _, name := range book.GetSheetList() {
		visible, err := book.GetSheetVisible(name)
		if err != nil {
			return damaged(err)
		}
		f.grids = append(f.grids, grid{sheet: name, hidden: !visible,
			from1904: props.Date1904 != nil && *props.Date1904, rows: sheetRows(book, name, whole)})
	}
	if len(f.grids) == 0 {
		return hotel.Invalidf("this archive holds no worksheet; unpack it, or save it as .xlsx or CSV")
	}
	return nil
}

// holdsCells reports whether a part is a worksheet or their texts, which excelize streams if large.
func holdsCells(part *zip.File) bool {
	name := strings.ToLower(part.Name)
	return strings.HasPrefix(name, "xl/worksheets/sheet") || name == "xl/sharedstrings.xml"
}

// checkWhole looks for broken XML, at which excelize ends a sheet without an error.
func checkWhole(archive *zip.Reader) error {
	for _, part := range archive.File {
		if !holdsCells(part) {
			continue
		}
		r, err := part.Open()
		if err != nil {
			return err
		}
		for decoder := xml.NewDecoder(r); err == nil; {
			_, err = decoder.Token()
		}
		if r.Close(); !errors.Is(err, io.EOF) {
			return err
		}
	}
	return nil
}

func checkUnzipped(archive *zip.Reader) error {
	var all, inMemory uint64
	for _, part := range archive.File {
		n := min(part.UncompressedSize64, MaxUnzipped+1)
		all += n
		if !holdsCells(part) || n <= excelize.StreamChunkSize {
			inMemory += n
		}
	}
	if all > MaxUnzipped || inMemory > maxInMemory {
		return hotel.TooLargef("the workbook unzips to more than the limit of %d MB, or %d MB besides its large sheets; save the sheet as CSV",
			MaxUnzipped>>20, maxInMemory>>20)
	}
	return nil
}

func sheetRows(book *excelize.File, name string, whole func() error) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		rows, err := book.Rows(name)
		if err != nil {
			yield(Row{}, damaged(err))
			return
		}
		defer rows.Close()
		for number := 1; err == nil && rows.Next(); number++ {
			var cells []string
			if cells, err = rows.Columns(excelize.Options{RawCellValue: true}); err == nil && !yield(Row{Number: number, Cells: cells}, nil) {
				return
			}
		}
		if err == nil {
			err = cmp.Or(rows.Error(), whole())
		}
		if err != nil {
			yield(Row{}, damaged(err))
		}
	}
}

func damaged(err error) error {
	return hotel.Invalidf("the workbook cannot be read (%v); save it again as .xlsx or CSV", err)
}

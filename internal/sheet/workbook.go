package sheet

import (
	"archive/zip"
	"iter"
	"os"
	"strings"

	"github.com/xuri/excelize/v2"

	"pricer/hotel"
)

// maxInMemory bounds the parts of a workbook that are not streamed, such as pictures.
const maxInMemory = 128 << 20

func (f *File) openWorkbook(file *os.File, size int64) error {
	if err := checkUnzipped(file, size); err != nil {
		return err
	}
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
			from1904: props.Date1904 != nil && *props.Date1904, rows: sheetRows(book, name)})
	}
	if len(f.grids) == 0 {
		return hotel.Invalidf("this archive holds no worksheet; unpack it, or save it as .xlsx or CSV")
	}
	return nil
}

func checkUnzipped(file *os.File, size int64) error {
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return damaged(err)
	}
	var all, inMemory uint64
	for _, part := range archive.File {
		n, name := min(part.UncompressedSize64, MaxUnzipped+1), strings.ToLower(part.Name)
		all += n
		streamed := strings.HasPrefix(name, "xl/worksheets/sheet") || name == "xl/sharedstrings.xml"
		if !streamed || n <= excelize.StreamChunkSize {
			inMemory += n
		}
	}
	if all > MaxUnzipped || inMemory > maxInMemory {
		return hotel.TooLargef("the workbook unzips to more than the limit of %d MB, or %d MB besides its large sheets; save the sheet as CSV",
			MaxUnzipped>>20, maxInMemory>>20)
	}
	return nil
}

func sheetRows(book *excelize.File, name string) iter.Seq2[Row, error] {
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
			err = rows.Error()
		}
		if err != nil {
			yield(Row{}, damaged(err))
		}
	}
}

func damaged(err error) error {
	return hotel.Invalidf("the workbook cannot be read (%v); save it again as .xlsx or CSV", err)
}

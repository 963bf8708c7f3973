package tabular

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/richardlehane/mscfb"
	"github.com/shakinm/xlsReader/xls"
	"github.com/shakinm/xlsReader/xls/record"
	"github.com/shakinm/xlsReader/xls/structure"
	"golang.org/x/text/encoding/charmap"

	"pricer/hotel"
)

// maxOldWorkbook bounds an .xls file, which is read whole and takes many times its size in memory.
const maxOldWorkbook = 16 << 20

// openOldWorkbook reads Excel's format of 1997 to 2003.
func openOldWorkbook(content *io.SectionReader) (grids []grid, err error) {
	if content.Size() > maxOldWorkbook {
		return nil, hotel.TooLargef("an .xls workbook is over the limit of %d MB; save it as .xlsx or CSV", maxOldWorkbook>>20)
	}
	defer func() { // the library trusts the lengths and offsets in the file
		if fault := recover(); fault != nil {
			grids, err = nil, damaged(fmt.Errorf("%v", fault))
		}
	}()
	if err := checkStreams(content); err != nil {
		return nil, err
	}
	book, err := xls.OpenReader(fromStart(content))
	if err != nil {
		return nil, damaged(err)
	}
	for _, sheet := range book.GetSheets() {
		var rows []Row
		for i, row := range sheet.GetRows() {
			r := Row{Number: i + 1}
			for _, cell := range row.GetCols() {
				if r.Cells = append(r.Cells, oldText(cell)); len(r.Cells) > 256 {
					return nil, damaged(fmt.Errorf("row %d has more columns than the format allows", r.Number))
				}
			}
			rows = append(rows, r)
		}
		grids = append(grids, grid{sheet: sheet.GetName(), typed: true, rows: heldRows(rows)})
	}
	if grids == nil {
		return nil, hotel.Invalidf("this file has a password or is no workbook; save it as .xlsx without a password, or as CSV")
	}
	return grids, nil
}

// oldText returns a cell as text. The library leaves the format's one-byte strings in
// Latin-1, and reads its short numbers, 30 bits of units or hundredths, as if none were negative.
func oldText(cell structure.CellData) string {
	if short, ok := cell.(*record.Rk); ok {
		const wrap, lowest = 1 << 30, -1 << 24
		value, scale := short.GetFloat64(), 1.0
		if value != math.Trunc(value) {
			scale = 100
		}
		if below := math.Round(value*scale) - wrap; lowest < below && below < 0 {
			return strconv.FormatFloat(below/scale, 'f', -1, 64)
		}
	}
	text := cell.GetString()
	if !utf8.ValidString(text) {
		text, _ = charmap.ISO8859_1.NewDecoder().String(text) // every byte has a letter
	}
	return text
}

// checkStreams refuses a file whose streams are not as long as it says, before room is made for them.
func checkStreams(content *io.SectionReader) error {
	streams, err := mscfb.New(content)
	for i := 0; err == nil && i < len(streams.File); i++ {
		if stream := streams.File[i]; stream.Size > content.Size() {
			err = io.ErrUnexpectedEOF
		} else if stream.Name == "Workbook" || stream.Name == "Book" {
			_, err = io.Copy(io.Discard, stream)
		}
	}
	if err != nil {
		return damaged(err)
	}
	return nil
}

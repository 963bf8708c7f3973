package tabular

import (
	"errors"
	"io"
	"iter"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"pricer/hotel"
)

// markupRows reads the tables of a web page as one. Many systems export such a
// page under the name .xls, or else Excel's XML of 2003, whose rows are much the same.
func markupRows(text func() io.Reader) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		tokens, r := html.NewTokenizer(text()), markupRow{spans: map[int]int{}}
		tokens.SetMaxBuf(maxRowBytes)
		for {
			kind := tokens.Next()
			if r.size > maxRowBytes || len(r.Cells) > maxColumns || errors.Is(tokens.Err(), html.ErrBufferExceeded) {
				yield(Row{}, rowTooLong(r.Number+1))
				return
			}
			if kind == html.ErrorToken {
				if !errors.Is(tokens.Err(), io.EOF) {
					yield(Row{}, tokens.Err())
				} else if r.tables > 0 {
					yield(Row{}, hotel.Invalidf("the file ends in the middle of its table; export it again"))
				}
				return
			}
			if ended := r.take(tokens.Token()); ended != nil && !yield(*ended, nil) {
				return
			}
		}
	}
}

// markupRow is the row being read.
type markupRow struct {
	Row
	text         *strings.Builder // of the open cell, if any
	column, size int
	spans        map[int]int // the number of the last row that a cell above covers, by column
	tables       int         // that are open
}

// take returns the row that a token ends, or nil.
func (r *markupRow) take(t html.Token) (ended *Row) {
	opens := t.Type != html.EndTagToken
	if t.Type == html.TextToken && r.text != nil {
		r.text.WriteString(t.Data)
		r.size += len(t.Data)
		return nil
	}
	switch strings.TrimPrefix(t.Data, "ss:") {
	case "br", "p", "div":
		if r.text != nil {
			r.text.WriteByte(' ')
			r.size++
		}
	case "td", "th", "cell":
		if r.closeCell(); opens {
			r.openCell(t.Attr)
		}
	case "table":
		if t.Type == html.StartTagToken {
			r.tables++
		} else if !opens {
			r.tables--
		}
		fallthrough
	case "tr", "row":
		if r.closeCell(); r.Cells != nil {
			r.Number++
			ended, r.Cells, r.size = new(r.Row), nil, 0
		}
	}
	return ended
}

func (r *markupRow) openCell(attributes []html.Attribute) {
	for r.spans[len(r.Cells)] > r.Number {
		r.Cells = append(r.Cells, "")
	}
	r.column, r.text = len(r.Cells), &strings.Builder{}
	width, height := 1, 1
	for _, a := range attributes {
		n, _ := strconv.Atoi(a.Val)
		switch n = min(max(n, 0), maxColumns); a.Key {
		case "colspan":
			width = max(n, 1)
		case "rowspan":
			height = n
		case "ss:mergeacross":
			width = n + 1
		case "ss:index":
			r.column = max(r.column, n-1)
		}
	}
	r.Cells = append(r.Cells, make([]string, r.column+width-len(r.Cells))...)
	for i := 0; i < width && height > 1; i++ {
		r.spans[r.column+i] = r.Number + height
	}
}

func (r *markupRow) closeCell() {
	if r.text != nil {
		r.Cells[r.column], r.text = strings.Join(strings.Fields(r.text.String()), " "), nil
	}
}

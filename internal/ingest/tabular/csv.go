package tabular

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"slices"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pricer/hotel"
)

// decoded returns a way to read a text from its start as UTF-8. The library that
// tells encodings apart reads only a kilobyte, so it is handed the first that is not plain ASCII.
func decoded(content *io.SectionReader) (func() io.Reader, error) {
	var telling []byte
	for r := bufio.NewReaderSize(fromStart(content), 64<<10); telling == nil; {
		chunk, err := r.Peek(r.Size())
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		i := slices.IndexFunc(chunk, func(c byte) bool { return c >= utf8.RuneSelf })
		switch {
		case i >= 0:
			_, _ = r.Discard(i)
			chunk, _ = r.Peek(1024)
			telling = append(slices.Clone(chunk), '\n')
		case len(chunk) < r.Size():
			return func() io.Reader { return fromStart(content) }, nil
		default:
			_, _ = r.Discard(len(chunk))
		}
	}
	encoding, _, _ := charset.DetermineEncoding(telling, "")
	return func() io.Reader {
		return transform.NewReader(fromStart(content), unicode.BOMOverride(encoding.NewDecoder()))
	}, nil
}

// textRows splits a text at a separator.
func textRows(open func() io.Reader, separator rune) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		text := &lines{meter: meter{r: bufio.NewReaderSize(open(), 64<<10)}}
		r := csv.NewReader(text)
		r.Comma, r.FieldsPerRecord, r.ReuseRecord = separator, -1, true
		r.LazyQuotes, r.TrimLeadingSpace = true, separator != '\t'
		for line := 0; ; text.sinceRow = 0 {
			cells, err := r.Read()
			switch {
			case errors.Is(err, io.EOF):
				return
			case errors.Is(err, errLongRow):
				err = hotel.TooLargef("row %d is longer than %d MB; look for a quote that is never closed", line+1, maxRowBytes>>20)
			case err == nil:
				line, _ = r.FieldPos(0)
			}
			if !yield(Row{Number: line, Cells: cells}, err) || err != nil {
				return
			}
		}
	}
}

var errLongRow = errors.New("row too long")

func rowTooLong(number int) error {
	return hotel.TooLargef("row %d is longer than %d MB or %d cells; remove what does not belong in it", number, maxRowBytes>>20, maxColumns)
}

// meter stops a row that never ends. Its reader sets sinceRow to zero after each.
type meter struct {
	r        io.Reader
	sinceRow int
}

func (m *meter) Read(p []byte) (int, error) {
	if m.sinceRow > maxRowBytes {
		return 0, errLongRow
	}
	n, err := m.r.Read(p)
	m.sinceRow += n
	return n, err
}

// lines ends every line with "\n" alone, and drops the padding after a quote,
// which encoding/csv would take for more of the cell.
type lines struct {
	meter
	last byte
}

func (l *lines) Read(p []byte) (int, error) {
	n, err := l.meter.Read(p)
	if l.last != '\r' && l.last != '"' && bytes.IndexByte(p[:n], '\r') < 0 && bytes.IndexByte(p[:n], '"') < 0 {
		return n, err
	}
	kept := p[:0]
	for _, c := range p[:n] {
		switch {
		case c == ' ' && l.last == '"':
			continue
		case c == '\r':
			kept = append(kept, '\n')
		case c != '\n' || l.last != '\r':
			kept = append(kept, c)
		}
		l.last = c
	}
	return len(kept), err
}

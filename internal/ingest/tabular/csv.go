package tabular

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"iter"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pricer/hotel"
)

var errLongRow = errors.New("row too long")

// textRows splits text, which is UTF-8 unless a byte-order mark says otherwise.
func textRows(file io.ReaderAt, size int64, separator rune) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		raw := bufio.NewReaderSize(io.NewSectionReader(file, 0, size), 64<<10)
		text := &lines{r: transform.NewReader(raw, unicode.BOMOverride(transform.Nop))}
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

// lines ends every line with "\n" alone, drops the padding after a quote, which
// encoding/csv would take for more of the cell, and stops a row that never ends.
type lines struct {
	r        io.Reader
	last     byte
	sinceRow int
}

func (l *lines) Read(p []byte) (int, error) {
	if l.sinceRow > maxRowBytes {
		return 0, errLongRow
	}
	n, err := l.r.Read(p)
	l.sinceRow += n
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

// Package tabular turns bytes into tables: it reads text files, workbooks, web
// pages and archives of them as people really save them, a row at a time.
package tabular

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"regexp"
	"slices"

	"pricer/hotel"
)

// Limits on what is read.
const (
	MaxBytes    = 1 << 30    // a file
	MaxRows     = 10_000_000 // a table
	MaxUnzipped = 1 << 30    // the contents of a workbook or archive
	maxRowBytes = 1 << 20
	maxColumns  = 2048
)

// ErrTooLarge refuses a file of more than MaxBytes.
var ErrTooLarge = hotel.TooLargef("the file is over the limit of %d MB; export it in parts", MaxBytes>>20)

// File is an open file of tables. Its rows can be read any number of times.
type File struct {
	content *io.SectionReader
	grids   []grid
	closers []func() error
}

// grid is one way to read a file: a worksheet, or a text split at one separator.
type grid struct {
	sheet     string // of a worksheet, or of a file in an archive
	hidden    bool
	from1904  bool
	typed     bool // a worksheet, whose numbers are not text
	separator rune // zero unless the rows are lines of text
	rows      iter.Seq2[Row, error]
}

// Open opens the file at path, whose content decides its format.
func Open(path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		defer file.Close()
		return Read(file)
	}
	f := &File{content: io.NewSectionReader(file, 0, info.Size()), closers: []func() error{file.Close}}
	return f.opened(nil)
}

// Read takes in a stream, keeping it in a temporary file until Close.
func Read(r io.Reader) (_ *File, err error) {
	f := &File{}
	f.content, err = f.keep(r)
	return f.opened(err)
}

func (f *File) opened(err error) (*File, error) {
	if err == nil {
		f.grids, err = f.recognise(f.content, true)
	}
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// keep copies a stream, up to just past the limit, to a temporary file.
func (f *File) keep(r io.Reader) (*io.SectionReader, error) {
	file, err := CreateTemp()
	if err != nil {
		return nil, fmt.Errorf("keeping the upload: %w", err)
	}
	f.closers = append(f.closers, file.Close)
	size, err := io.Copy(file, io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return nil, fmt.Errorf("reading the file: %w", err)
	}
	return io.NewSectionReader(file, 0, size), nil
}

var markup = regexp.MustCompile(`(?i)^(\x{feff}|\s)*<(\?xml|!doctype|!--|html|head|body|meta|style|div|table)`)

// recognise returns the grids of a file. Only an outer one may be an archive.
func (f *File) recognise(content *io.SectionReader, outer bool) ([]grid, error) {
	head := make([]byte, min(content.Size(), 8))
	if _, err := content.ReadAt(head, 0); err != nil && len(head) > 0 {
		return nil, fmt.Errorf("reading the file: %w", err)
	}
	starts := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	switch {
	case content.Size() == 0:
		return nil, hotel.Invalidf("the file is empty; export it again")
	case content.Size() > MaxBytes:
		return nil, ErrTooLarge
	case starts("PK\x03\x04"):
		return f.openZip(content, outer)
	case starts("\x1f\x8b") && outer:
		unpacked, err := gzip.NewReader(fromStart(content))
		if err != nil {
			return nil, damagedArchive(err)
		}
		return f.unpack(unpacked)
	case starts("\xd0\xcf\x11\xe0"):
		return openOldWorkbook(content)
	case starts("%PDF"):
		return nil, hotel.Invalidf("this is a PDF; export the report as CSV or a workbook")
	}
	text, err := decoded(content)
	if err != nil {
		return nil, fmt.Errorf("reading the file: %w", err)
	}
	if opening, _ := io.ReadAll(io.LimitReader(text(), 1024)); markup.Match(opening) {
		return []grid{{rows: markupRows(text)}}, nil
	}
	var grids []grid
	for _, separator := range ",;\t|" {
		grids = append(grids, grid{separator: separator, rows: textRows(text, separator)})
	}
	return grids, nil
}

func fromStart(content *io.SectionReader) *io.SectionReader {
	return io.NewSectionReader(content, 0, content.Size())
}

// Digest returns a hash of the file's bytes.
func (f *File) Digest() ([]byte, error) {
	hash := sha256.New()
	_, err := io.Copy(hash, fromStart(f.content))
	return hash.Sum(nil), err
}

// Close releases the file and removes any temporary copy.
func (f *File) Close() error {
	var err error
	for _, release := range slices.Backward(f.closers) {
		err = errors.Join(err, release())
	}
	return err
}

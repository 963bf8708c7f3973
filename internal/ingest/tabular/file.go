// Package tabular turns bytes into tables: it reads text files and workbooks as
// people really save them, a row at a time.
package tabular

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"

	"pricer/hotel"
)

// Limits on what is read.
const (
	MaxBytes    = 1 << 30    // a file
	MaxRows     = 10_000_000 // a table
	MaxUnzipped = 1 << 30    // a workbook's contents
	maxRowBytes = 1 << 20
)

// File is an open CSV file or workbook. Its rows can be read any number of times.
type File struct {
	grids   []grid
	closers []func() error
}

// grid is one way to read a file: a worksheet, or the text split at one separator.
type grid struct {
	sheet     string
	hidden    bool
	from1904  bool
	separator rune // zero for a worksheet
	rows      iter.Seq2[Row, error]
}

// Open opens the file at path, whose content decides its format.
func Open(path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err == nil && info.Mode().IsRegular() {
		return open(file, info.Size(), file.Close)
	}
	defer file.Close()
	return Read(file)
}

// Read takes in a stream, keeping it in a temporary file until Close.
func Read(r io.Reader) (*File, error) {
	file, err := os.CreateTemp("", "pricer-upload-*")
	if err != nil {
		return nil, fmt.Errorf("keeping the upload: %w", err)
	}
	remove := func() error { return errors.Join(file.Close(), os.Remove(file.Name())) }
	size, err := io.Copy(file, io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return nil, errors.Join(fmt.Errorf("reading the file: %w", err), remove())
	}
	return open(file, size, remove)
}

func open(file *os.File, size int64, release func() error) (*File, error) {
	f := &File{closers: []func() error{release}}
	if err := f.recognise(file, size); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func (f *File) recognise(file *os.File, size int64) error {
	head := make([]byte, min(size, 8))
	if _, err := file.ReadAt(head, 0); err != nil {
		return fmt.Errorf("reading the file: %w", err)
	}
	starts := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	switch {
	case size == 0:
		return hotel.Invalidf("the file is empty; export it again")
	case size > MaxBytes:
		return ErrTooLarge
	case starts("PK\x03\x04"):
		return f.openWorkbook(file, size)
	case starts("\xd0\xcf\x11\xe0"):
		return hotel.Invalidf("this is an old .xls workbook or one with a password; save it as .xlsx without a password, or as CSV")
	case starts("%PDF"), starts("\x1f\x8b"), starts("<?xml"), starts("<html"), starts("<!DOC"), starts("<table"):
		return hotel.Invalidf("this is a PDF, compressed, XML or HTML file; export or save it as CSV or .xlsx")
	}
	for _, separator := range ",;\t|" {
		f.grids = append(f.grids, grid{separator: separator, rows: textRows(file, size, separator)})
	}
	return nil
}

// ErrTooLarge refuses a file of more than MaxBytes.
var ErrTooLarge = hotel.TooLargef("the file is over the limit of %d MB; export it in parts", MaxBytes>>20)

// Close releases the file and removes any temporary copy.
func (f *File) Close() error {
	var err error
	for _, release := range f.closers {
		err = errors.Join(err, release())
	}
	return err
}

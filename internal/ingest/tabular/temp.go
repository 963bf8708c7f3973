package tabular

import (
	"errors"
	"os"
	"path/filepath"
	"time"
)

// Temp is a temporary file that is gone once it is closed.
type Temp struct {
	*os.File
	unlinked bool
}

// CreateTemp makes a temporary file. Where the system allows, it has no name
// from the start, so that not even a killed process leaves it behind.
func CreateTemp() (*Temp, error) {
	file, err := os.CreateTemp("", "pricer-upload-*")
	if err != nil {
		return nil, err
	}
	return &Temp{file, os.Remove(file.Name()) == nil}, nil
}

// Close closes and removes the file.
func (t *Temp) Close() error {
	if t.unlinked {
		return t.File.Close()
	}
	return errors.Join(t.File.Close(), os.Remove(t.Name()))
}

// tempDir makes a folder for a library that needs its files to have names, and
// removes those that killed processes left an hour or more ago.
func (f *File) tempDir() (string, error) {
	const pattern = "pricer-workbook-*"
	left, _ := filepath.Glob(filepath.Join(os.TempDir(), pattern))
	for _, dir := range left {
		if info, err := os.Lstat(dir); err == nil && time.Since(info.ModTime()) > time.Hour {
			_ = os.RemoveAll(dir) // it may be another user's
		}
	}
	dir, err := os.MkdirTemp("", pattern)
	if err == nil {
		f.closers = append(f.closers, func() error { return os.RemoveAll(dir) })
	}
	return dir, err
}

package pairsfile

import (
	"errors"
	"fmt"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/ingest/tabular"
	"pricer/models"
)

// MaxRows is the most rows in a file.
const MaxRows = 1_000_000

// Read reads the pairs in a CSV file or workbook. Without a source column they
// are all the manager's.
func Read(path string) ([]models.Pair, error) {
	pairs, err := read(path, (*reader).pair, date, daysOut, hotelType, baseBAR, adjustment)
	if err == nil && len(pairs) == 0 {
		err = hotel.Invalidf("%s has no pairs below its header", path)
	}
	return pairs, err
}

// ReadStates reads the states in a pairs file, in order. They need no date and
// no adjustment.
func ReadStates(path string) ([]features.State, error) {
	return read(path, (*reader).state, daysOut, hotelType, baseBAR)
}

func read[T any](path string, parse func(*reader) T, required ...int) ([]T, error) {
	file, err := tabular.Open(path)
	if errors.As(err, new(*hotel.Error)) {
		return nil, fmt.Errorf("%s: %w", path, err)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	r, err := newReader(file, required)
	if err != nil {
		return nil, fmt.Errorf("%s %w", path, err)
	}
	var records []T
	for row, err := range r.table.Rows() {
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		} else if len(records) == MaxRows {
			return nil, hotel.TooLargef("%s is over the limit of %d rows; use a sample of it", path, MaxRows)
		}
		r.start(row)
		if record := parse(r); r.fault == nil {
			records = append(records, record)
		} else if !row.IsTotal() {
			return nil, fmt.Errorf("%s row %d%w", path, row.Number, r.fault)
		}
	}
	return records, nil
}

func newReader(file *tabular.File, required []int) (*reader, error) {
	table, err := file.Table("", countColumns)
	if errors.Is(err, tabular.ErrNoHeader) {
		return nil, hotel.Invalidf("has no header row; %s", columnHelp)
	} else if err != nil {
		return nil, fmt.Errorf("cannot be read: %w", err)
	}
	at, err := findLayout(table.Header, required...)
	if err != nil {
		return nil, err
	}
	return &reader{table: table, at: at, mark: table.DecimalMark(at[baseBAR:source]...), dates: table.Dates(nil)}, nil
}

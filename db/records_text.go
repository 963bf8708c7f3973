package db

import (
	"unique"

	"github.com/jackc/pgx/v5/pgtype"
)

// optionalText is NULL when empty.
type optionalText string

func (s optionalText) TextValue() (pgtype.Text, error) {
	return pgtype.Text{String: string(s), Valid: s != ""}, nil
}

func (s *optionalText) ScanBytes(text []byte) error {
	*s = optionalText(text)
	return nil
}

// word is an optionalText that repeats from row to row, and is read into one copy.
type word string

func (w word) TextValue() (pgtype.Text, error) { return optionalText(w).TextValue() }

func (w *word) ScanBytes(text []byte) error {
	if *w = ""; len(text) > 0 {
		*w = word(unique.Make(string(text)).Value())
	}
	return nil
}

package records

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"pricer/hotel"
)

// Survey shows a person how a file is read. It holds values of every column, and is never stored.
type Survey struct {
	Columns []SurveyColumn
	Words   []StatusWord
}

// SurveyColumn is one of a file's columns.
type SurveyColumn struct {
	Header  string
	Samples []string
	// Field is the name of what it is read as: Ignore if the hotel has left it out, and empty if Pricer has.
	Field string
}

// StatusWord is a value of the column of statuses or of row types.
type StatusWord struct {
	Word string
	Rows int
	// Meaning is a status or Ignore, or empty if it is not known.
	Meaning hotel.Status
}

// Field is something that a column can be said to hold.
type Field struct{ Name, Title string }

// Fields lists the fields of a kind of record.
func Fields(kind hotel.RecordKind) (list []Field) {
	for _, s := range layouts[kind] {
		if s.title != "" {
			list = append(list, Field{s.name, s.title})
		}
	}
	return list
}

// describe says in the report how the table is read.
func (s *scan) describe() {
	r, survey := &s.Report, &Survey{Words: s.words.list()}
	r.Sheet, r.Mapping, r.Unread, r.Survey = s.table.Sheet(), nil, nil, survey
	read := map[int]string{}
	for _, spec := range layouts[s.options.Kind] {
		if s.has(spec.field) && spec.title != "" {
			r.Mapping, read[s.columns[spec.field]] = append(r.Mapping, Column{spec.name, s.header(spec.field)}), spec.name
		}
	}
	for _, w := range s.wide {
		r.Mapping, read[w.column] = append(r.Mapping, Column{w.field, s.all[w.column].header}), w.field
	}
	for _, c := range s.all {
		column := SurveyColumn{Header: c.header, Samples: c.samples(3), Field: read[c.index]}
		if column.Field == "" && c.claimed {
			column.Field = Ignore
		}
		if read[c.index] == "" && c.filled > 0 {
			r.Unread = append(r.Unread, c.header)
		}
		if c.filled > 0 || headerKey(s.table.Header[c.index]) != "" {
			survey.Columns = append(survey.Columns, column)
		}
	}
}

// fingerprint sets the hashes by which later imports know this file, its layout and how it was read.
func (s *scan) fingerprint(digest []byte) {
	hash := func(text string) string { return fmt.Sprintf("%.12x", sha256.Sum256([]byte(text))) }
	var keys []string
	for _, header := range s.table.Header {
		if key := headerKey(header); key != "" {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	s.Layout = hash(fmt.Sprintf("%q %q", keys, s.options.Hotel))
	s.Digest = hash(fmt.Sprintf("%x %q %q %d", digest, s.Report.Sheet, s.options.Hotel, s.options.Dated))
	s.Reading = hash(fmt.Sprintf("%q %v %q %d", s.Report.Mapping, s.Report.Survey.Words, s.dates.Order, s.mark))
}

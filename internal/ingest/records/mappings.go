package records

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

// Ignore is the meaning of a column or a status that is not to be read.
const Ignore = "ignore"

// mappings checks and returns what Map and Status say.
func (o *Options) mappings() ([]hotel.Mapping, error) {
	known := []string{Ignore}
	for _, f := range Fields(o.Kind) {
		known = append(known, f.Name)
	}
	var mappings []hotel.Mapping
	for _, pair := range o.Map {
		name, header, _ := strings.Cut(pair, "=")
		i := slices.IndexFunc(known, func(k string) bool { return tabular.Key(k) == tabular.Key(name) })
		if i < 0 || headerKey(header) == "" {
			return nil, invalid("map", "%q is not field=Header; the fields are %s", pair, strings.Join(known, ", "))
		}
		mappings = append(mappings, hotel.Mapping{Topic: hotel.ColumnMapping, Key: headerKey(header), Subject: printable(header), Meaning: known[i]})
	}
	for _, pair := range o.Status {
		cut := max(0, strings.LastIndex(pair, "="))
		word, status := pair[:cut], statusOf(pair[cut:])
		if status == "" || strings.TrimSpace(word) == "" {
			return nil, invalid("status", "%q is not Word=confirmed, cancelled, no_show or ignore", pair)
		}
		mappings = append(mappings, hotel.Mapping{Topic: hotel.StatusMapping, Key: statusKey(word), Subject: printable(word), Meaning: string(status)})
	}
	return mappings, nil
}

// statusKey is tabular.Key, but keeps marks such as "*" apart.
func statusKey(word string) string {
	if key := tabular.Key(word); key != "" {
		return key
	}
	return printable(word)
}

// checkMappings asks about a mapping that the file cannot follow, and about two
// columns of one name that differ: either could be the one meant.
func (s *scan) checkMappings() {
	for i, m := range s.Mappings {
		if m.Topic != hotel.ColumnMapping {
			continue
		}
		rival := slices.IndexFunc(s.Mappings[:i], func(other hotel.Mapping) bool {
			return other.Topic == m.Topic && other.Meaning == m.Meaning && other.Key != m.Key && m.Meaning != Ignore
		})
		if !slices.ContainsFunc(s.all, func(c *column) bool { return headerKey(c.header) == m.Key }) {
			s.ask(Question{Text: fmt.Sprintf("The file has no column %q; it has %s.", m.Subject, listed(s.table.Header[:min(len(s.all), 80)], "and"))})
		} else if rival >= 0 {
			s.ask(Question{Column: m.Subject, Text: fmt.Sprintf("The columns %q and %q are given the same meaning; only one can have it.",
				s.Mappings[rival].Subject, m.Subject)})
		}
	}
	for f := range fields {
		for i := s.columns[f] + 1; s.has(f) && i < len(s.all); i++ {
			differ := func(row tabular.Row) bool { return row.Cell(i) != row.Cell(s.columns[f]) }
			if s.isFree(s.all[i]) && strings.EqualFold(s.all[i].header, s.header(f)) && slices.ContainsFunc(s.sample, differ) {
				s.ask(Question{Column: s.header(f), Text: fmt.Sprintf("Two columns are called %q; rename or remove one.", s.header(f))})
			}
		}
	}
}

// Completeness says whether an upload lists everything that stands in its span.
type Completeness struct {
	// Given marks an answer that came with the upload, and Remembered one given for an earlier file of its layout.
	Given, Remembered bool
	// Span is the nights that the upload was said to cover. If zero, its own records show them.
	Span hotel.Span

	complete bool
}

// Is reports whether the hotel has given that answer.
func (c Completeness) Is(complete bool) bool {
	return (c.Given || c.Remembered) && c.complete == complete
}

// settleCompleteness takes the answer that is given or remembered. An answer
// holds for files of one layout, since a hotel may send both full lists and changes.
func (u *Upload) settleCompleteness() {
	o := &u.options
	if o.Complete != nil {
		u.Complete = Completeness{Given: true, Span: o.Span, complete: *o.Complete}
		if u.Layout != "" && o.Span == (hotel.Span{}) {
			u.Mappings = append(u.Mappings,
				hotel.Mapping{Topic: hotel.CompleteMapping, Key: u.Layout, Subject: u.Name, Meaning: strconv.FormatBool(*o.Complete)})
		}
	} else if i := slices.IndexFunc(o.Remembered, func(m hotel.Mapping) bool { return m.Topic == hotel.CompleteMapping && m.Key == u.Layout }); i >= 0 {
		u.Complete = Completeness{Remembered: true, complete: o.Remembered[i].Meaning == "true"}
		u.Recalled = append(u.Recalled, o.Remembered[i])
	}
}

package records

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

// Alias is a hotel's own word for something: a header for a field, or a status
// word for a status.
type Alias struct {
	IsStatus bool
	Word     string // as tabular.Key gives it
	Meaning  string
}

// ignore is the meaning of a column or a status that is not to be read.
const ignore = "ignore"

// aliases checks and returns the aliases in Map and Status.
func (o *Options) aliases() ([]Alias, error) {
	known := []string{ignore}
	for _, n := range layouts[o.Kind] {
		known = append(known, n.name)
	}
	var aliases []Alias
	for _, pair := range o.Map {
		name, header, _ := strings.Cut(pair, "=")
		i := slices.IndexFunc(known, func(k string) bool { return tabular.Key(k) == tabular.Key(name) })
		if i < 0 || headerKey(header) == "" {
			return nil, ask("map", "%q is not field=Header; the fields are %s", pair, strings.Join(known, ", "))
		}
		aliases = append(aliases, Alias{Word: headerKey(header), Meaning: known[i]})
	}
	for _, pair := range o.Status {
		word, meaning, _ := strings.Cut(pair, "=")
		status, ok := statusWords[tabular.Key(meaning)]
		if !ok || tabular.Key(word) == "" {
			return nil, ask("status", "%q is not Word=confirmed, cancelled, no_show or ignore", pair)
		}
		aliases = append(aliases, Alias{IsStatus: true, Word: tabular.Key(word), Meaning: string(status)})
	}
	return aliases, nil
}

// headerKey is tabular.Key, but keeps "Reservation #" apart from "Reservation".
func headerKey(header string) string { return tabular.Key(strings.ReplaceAll(header, "#", "no")) }

// unitSuffix is the unit in "Rate (EUR)", "Arrival [dd/mm/yyyy]", "Total in USD" or "rate_gbp".
var unitSuffix = regexp.MustCompile(`\s*[(\[]([^)\]]*)[)\]]$|(?:\s+in)?[\s_,]+([A-Z]{3}|eur|usd|gbp|chf|jpy)$|\s*(\pS+)$`)

// splitUnit parts a header from its unit.
func splitUnit(header string) (name, unit string) {
	m := unitSuffix.FindStringSubmatch(header)
	if m == nil || m[2] != "" && !isCurrency(m[2]) {
		return header, ""
	}
	return strings.TrimSuffix(header, m[0]), m[1] + m[2] + m[3]
}

func isCurrency(code string) bool {
	_, err := hotel.ParseCurrency(code)
	return err == nil
}

// columns says which column holds each field, or -1.
type columns [fields]int

func (c *columns) has(f field) bool { return c[f] >= 0 }

// bind finds each field's column: by an alias, the earliest first, else by the
// best name in the layout. It also returns the columns that an alias claimed.
func bind(header []string, layout []names, aliases []Alias) (c columns, claimed []bool) {
	keys, bare := make([]string, len(header)), make([]string, len(header))
	for i, h := range header {
		if len(h) <= hotel.MaxText {
			name, _ := splitUnit(h)
			keys[i], bare[i] = headerKey(h), headerKey(name)
		}
	}
	for f := range c {
		c[f] = -1
	}
	claimed = make([]bool, len(header))
	for _, a := range aliases {
		i, n := slices.Index(keys, a.Word), slices.IndexFunc(layout, func(n names) bool { return n.name == a.Meaning })
		if a.IsStatus || i < 0 || n >= 0 && c.has(layout[n].field) {
			continue
		}
		if keys[i], bare[i], claimed[i] = "", "", true; n >= 0 {
			c[layout[n].field] = i
		}
	}
	for _, n := range layout {
		for k := 0; k < len(n.keys) && !c.has(n.field); k++ {
			i := slices.Index(keys, n.keys[k])
			if i < 0 {
				i = slices.Index(bare, n.keys[k])
			}
			if i >= 0 {
				c[n.field], keys[i], bare[i] = i, "", ""
			}
		}
	}
	return c, claimed
}

// findTable finds the table whose header names the most fields. Among headers
// that name as many, the fuller wins: "Date, 2026-03-01" may be only a title.
func findTable(f *tabular.File, o *Options, aliases []Alias) (*tabular.Table, error) {
	t, err := f.Table(o.Sheet, func(header []string) int {
		c, _ := bind(header, layouts[o.Kind], aliases)
		found, words := 0, 0
		for f := range fields {
			if c.has(f) {
				found++
			}
		}
		for _, h := range header {
			if _, err := (tabular.Dates{Order: tabular.DayFirst}).Parse(h); h != "" && err != nil {
				words++
			}
		}
		if found == 0 || words < 2 {
			return 0
		}
		return 100*found + min(words, 3)
	})
	if errors.Is(err, tabular.ErrNoHeader) {
		return nil, ask("map", "no row near the top names the columns of %s; add a header row, name the columns with "+
			"--map field=Header (map= in the API), or say what the file holds with --kind", o.Kind)
	}
	return t, err
}

// require refuses the file unless it has a column for one of the fields.
func (s *scan) require(alternatives ...field) error {
	if slices.ContainsFunc(alternatives, s.has) {
		return nil
	}
	var wanted []string
	for _, n := range layouts[s.options.Kind] {
		if slices.Contains(alternatives, n.field) {
			wanted = append(wanted, n.name)
		}
	}
	return ask("map", "no column for %s among %.40q; name it with --map %s=Header (map= in the API), or use --kind if the file does not hold %s",
		strings.Join(wanted, " or "), s.table.Header[:min(len(s.table.Header), 80)], wanted[0], s.options.Kind)
}

// checkColumns refuses an alias for a column that is not there, and two columns
// of one name that differ: either could be the one meant.
func (s *scan) checkColumns() error {
	header := s.table.Header
	for _, pair := range s.options.Map {
		_, name, _ := strings.Cut(pair, "=")
		if !slices.ContainsFunc(header, func(h string) bool { return headerKey(h) == headerKey(name) }) {
			return ask("map", "the file has no column %q; it has %.40q", name, header)
		}
	}
	for f := range fields {
		for i := s.columns[f] + 1; s.has(f) && i < len(header); i++ {
			differ := func(row tabular.Row) bool { return row.Cell(i) != row.Cell(s.columns[f]) }
			if strings.EqualFold(header[i], s.header(f)) && slices.ContainsFunc(s.sample, differ) {
				return ask("map", "two columns are called %q; rename or remove one", header[i])
			}
		}
	}
	return nil
}

func (s *scan) header(f field) string { return tabular.Row{Cells: s.table.Header}.Cell(s.columns[f]) }

// headed reports whether a field's column was found under one of the names in list.
func (s *scan) headed(f field, list string) bool {
	return s.has(f) && !s.claimed[s.columns[f]] && isNamed(s.header(f), list)
}

func isNamed(header, list string) bool {
	name, _ := splitUnit(header)
	return slices.Contains(named(0, list).keys, headerKey(name))
}

func (s *scan) mapping() []Column {
	var mapping []Column
	for _, n := range layouts[s.options.Kind] {
		if s.has(n.field) {
			mapping = append(mapping, Column{n.name, s.header(n.field)})
		}
	}
	for _, w := range s.wide {
		mapping = append(mapping, Column{w.field, s.table.Header[w.column]})
	}
	return mapping
}

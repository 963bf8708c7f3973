package records

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

// column is one of a table's columns.
type column struct {
	index int
	// header is never empty: a column without one is called "column 3".
	header string
	// whole is what all of the header says, and bare what it says without its unit.
	whole, bare heading
	profile
	// claimed marks a column of which the hotel has said what it holds.
	claimed bool
}

func newColumn(index int, header string) *column {
	c := &column{index: index, header: header}
	if headerKey(header) == "" {
		c.header = strings.TrimSpace(fmt.Sprintf("column %d %s", index+1, header))
	} else if len(header) <= hotel.MaxText {
		c.whole = readHeading(header)
		if name, unit := splitUnit(header); unit != "" {
			c.bare = readHeading(name)
		} else {
			c.bare = c.whole
		}
	}
	return c
}

// rank returns how well the header says one of the phrases, from 0, or -1.
func (c *column) rank(p phrases, optional []string) int {
	if rank := p.rank(c.whole, optional); rank >= 0 {
		return 2 * rank
	}
	// What is in brackets is dropped as a unit, unless it makes the column another: "Rate (guest)".
	if rank := p.rank(c.bare, optional); rank >= 0 && !c.whole.has("bed", "guest", "person", "night", "nights") {
		return 2*rank + 1
	}
	return -1
}

// says reports whether the header is one of a list of phrases.
func (c *column) says(list string) bool { return c.rank(parsePhrases(list), []string{"booking"}) >= 0 }

// isCalled reports whether the header is Pricer's own name for a field.
func (c *column) isCalled(name string) bool {
	bare, _ := splitUnit(c.header)
	return tabular.Key(bare) == tabular.Key(name)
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

// binding says which of a table's columns holds each field.
type binding struct {
	all []*column
	// columns holds an index into all, or -1.
	columns [fields]int
}

func (b *binding) has(f field) bool { return b.columns[f] >= 0 }

// column returns a field's column, or an empty one.
func (b *binding) column(f field) *column {
	if !b.has(f) {
		return &column{index: -1}
	}
	return b.all[b.columns[f]]
}

func (b *binding) header(f field) string { return b.column(f).header }

// isFree reports whether a column is not read, and the hotel has said nothing of it.
func (b *binding) isFree(c *column) bool {
	return !c.claimed && !slices.Contains(b.columns[:], c.index)
}

// headed reports whether a field's column was found under one of the phrases in list.
func (b *binding) headed(f field, list string) bool {
	return !b.column(f).claimed && b.column(f).says(list)
}

// bind finds each field's column: by a mapping, the earliest first, or else by the
// header that says it best, among the columns whose values fit. It returns the mappings that it used.
func bind(all []*column, layout []fieldSpec, mappings []hotel.Mapping, rooms int) (b binding, used []hotel.Mapping) {
	b.all = all
	for f := range b.columns {
		b.columns[f] = -1
	}
	for _, m := range mappings {
		n := slices.IndexFunc(layout, func(s fieldSpec) bool { return s.name == m.Meaning })
		if m.Topic != hotel.ColumnMapping || n >= 0 && b.has(layout[n].field) {
			continue
		}
		for _, c := range all {
			if !c.claimed && headerKey(c.header) == m.Key {
				if c.claimed, used = true, append(used, m); n >= 0 {
					b.columns[layout[n].field] = c.index
					break
				}
			}
		}
	}
	for _, s := range layout {
		b.choose(s, func(c *column) bool { return c.fits(s.values, rooms) })
	}
	// A column that is surely a field's is read even if its values are odd, so that they are reported as bad.
	for _, s := range layout {
		b.choose(s, func(c *column) bool {
			switch s.field {
			case fArrival, fDeparture, fBookedOn:
				return c.isCalled(s.name) || c.mostly(oddDate.MatchString) && c.rank(s.phrases[:2], s.optional) >= 0
			case fRate, fTotal:
				return c.isCalled(s.name) && !b.has(fRate) && !b.has(fTotal)
			case fRooms:
				return c.isCalled(s.name) && (c.filled < 3 || !c.fits(countValues, rooms))
			}
			return c.isCalled(s.name) && s.field != fDeposit && s.field != fHotel
		})
	}
	return b, used
}

// oddDate matches what could be a date in a spelling that is not known, unlike a time of day.
var oddDate = regexp.MustCompile(`^[^:]*\d[^:]{4}`)

// choose gives a field that has none the free column that says it best, among those allowed.
func (b *binding) choose(s fieldSpec, allowed func(*column) bool) {
	if b.has(s.field) {
		return
	}
	const unfilled = 1 << 20 // an empty column loses to one with values
	best, chosen := 2*unfilled, -1
	for _, c := range b.all {
		rank := c.rank(s.phrases, s.optional)
		if rank >= 0 && c.filled == 0 && c.rows > 0 && s.field != fCancelledOn {
			rank += unfilled
		}
		if rank >= 0 && rank < best && b.isFree(c) && allowed(c) {
			best, chosen = rank, c.index
		}
	}
	b.columns[s.field] = chosen
}

package records

import (
	"errors"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

// The methods in this file read a cell of the current row. One that cannot
// marks the row as bad and returns zero, so that a row is read straight through.

// cell returns a field's text, or "" if it is blank or has no column.
func (s *scan) cell(f field) string {
	if text := s.row.Cell(s.columns[f]); !tabular.IsBlank(text) {
		return text
	}
	return ""
}

func (s *scan) date(f field) hotel.Date {
	if s.cell(f) == "" {
		s.fail(s.columns[f], "the date is missing; write it as 2026-03-01")
		return 0
	}
	return s.parseDate(s.columns[f], s.cell(f))
}

func (s *scan) optionalDate(f field) hotel.Date {
	if text := s.cell(f); text != "" && !isNoDate(text) {
		return s.parseDate(s.columns[f], text)
	}
	return 0
}

func (s *scan) parseDate(column int, text string) hotel.Date {
	date, err := s.dates.Parse(text)
	if errors.Is(err, tabular.ErrOrder) && s.fault == nil {
		if s.fault = s.settleOrder(); s.fault == nil {
			date, err = s.dates.Parse(text)
		}
	}
	if err != nil && s.dates.Order != "" {
		s.fail(column, "this %v (the file is read %s)", err, s.dates.Order)
	} else if err != nil {
		s.fail(column, "this %v", err)
	}
	return date
}

// count reads a whole number.
func (s *scan) count(f field) int {
	n, ok := wholeNumber(s.cell(f))
	if !ok {
		s.fail(s.columns[f], "a whole number is needed, such as 2")
		return 0
	}
	return n
}

// amount reads a number and its unit.
func (s *scan) amount(column int, text string) (float64, string) {
	value, unit, err := tabular.Amount(text, s.mark)
	if errors.Is(err, tabular.ErrMark) && s.fault == nil {
		if s.fault = s.settleMark(column, text); s.fault == nil {
			value, unit, err = tabular.Amount(text, s.mark)
		}
	}
	if text == "" {
		s.fail(column, "the amount is missing; write it as 1234.50")
	} else if err != nil {
		s.fail(column, "this %v", err)
	}
	return value, unit
}

// price reads an amount of the property's currency, in major units.
func (s *scan) price(column int, text string) float64 {
	value, unit := s.amount(column, text)
	if s.fault == nil && s.mayBeGroupedText(text, value) {
		s.fault = s.askMark(column, text)
	}
	if unit != "" && s.fault == nil && !s.isOwnCurrency(unit) {
		s.failCurrency(column, unit)
	}
	return value
}

func (s *scan) money(f field) hotel.Money {
	return s.property.Currency.Money(s.price(s.columns[f], s.cell(f)))
}

// name reads a competitor's name or an id, in which every character counts.
func (s *scan) name(column int) string {
	text := s.row.Cell(column)
	if strings.ContainsRune(text, unicode.ReplacementChar) {
		s.fail(column, "some of its letters cannot be read; save the file as CSV UTF-8")
	}
	return norm.NFC.String(text)
}

// trait reads a word of the hotel's. Rows share one copy of each.
func (s *scan) trait(f field) string {
	const mostKept = 10_000
	text := s.cell(f)
	word, known := s.texts[text]
	if known || text == "" {
		return word
	}
	if word = printable(text); len(s.texts) < mostKept && len(text) <= hotel.MaxText {
		s.texts[strings.Clone(text)] = word
	}
	return word
}

// printable returns text as one short line.
func printable(text string) string {
	const longest = 100
	runes := []rune(norm.NFC.String(strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "?"), isSpaceOrControl), " ")))
	return string(runes[:min(len(runes), longest)])
}

func isSpaceOrControl(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }

func (s *scan) flag(f field) bool {
	yes, ok := tabular.YesNo(s.cell(f))
	if !ok && s.cell(f) != "" {
		s.fail(s.columns[f], "write yes or no")
	}
	return yes
}

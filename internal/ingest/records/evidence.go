package records

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

var dateFields = []field{fBookedOn, fArrival, fDeparture, fLastNight, fCancelledOn, fStatusDate, fModifiedOn, fDate, fFrom, fTo, fDated}

// settleOrder reads ahead for rows that make sense day-first or month-first but
// not both. It goes by the majority, so that one mistyped date is a bad row and
// does not turn the whole file round.
func (s *scan) settleOrder() error {
	const decisive = 25
	dayFirst, monthFirst := s.dates, s.dates
	dayFirst.Order, monthFirst.Order = tabular.DayFirst, tabular.MonthFirst
	var lead int
	var open []string
	var example string
	for row, err := range s.table.Rows() {
		if err != nil {
			return err
		}
		if s.possible(row, dayFirst, monthFirst) {
			lead++
		}
		if s.possible(row, monthFirst, dayFirst) {
			lead--
		}
		if lead >= decisive || lead <= -decisive {
			break
		}
		for _, f := range dateFields {
			for _, text := range s.datesIn(row, f) {
				a, _ := dayFirst.Parse(text)
				if b, _ := monthFirst.Parse(text); a != b && !slices.Contains(open, s.header(f)) {
					open, example = append(open, s.header(f)), text
				}
			}
		}
	}
	if lead == 0 && len(open) > 0 {
		return s.Ask(Question{Option: "date_order", Answers: []string{string(tabular.DayFirst), string(tabular.MonthFirst)},
			Text: fmt.Sprintf("The dates in %s, such as %.40s, could be day-first or month-first, and nothing in the file settles it. Which are they?", listed(open, "and"), example)})
	}
	if s.dates = dayFirst; lead < 0 {
		s.dates = monthFirst
	}
	s.Report.DateOrder = string(s.dates.Order)
	return nil
}

// datesIn returns a cell's date, or both ends of its range.
func (s *scan) datesIn(row tabular.Row, f field) []string {
	switch text := row.Cell(s.columns[f]); {
	case text == "":
		return nil
	case f == fDate && s.options.Kind == hotel.BARRecords:
		return rangeMark.Split(text, 2)
	default:
		return []string{text}
	}
}

// possible reports whether a row can be true when it is read with dates. It
// cannot with a 13th month, a stay that ends before it starts or disagrees with
// its nights, or a weekday that is not the date's.
func (s *scan) possible(row tabular.Row, dates, other tabular.Dates) bool {
	var day [fields]hotel.Date
	for _, f := range dateFields {
		for _, text := range s.datesIn(row, f) {
			day[f], _ = dates.Parse(text)
			if _, err := other.Parse(text); day[f] == 0 && err == nil {
				return false
			}
		}
	}
	if day[fLastNight] != 0 {
		day[fDeparture] = day[fLastNight] + 1
	}
	if stay := day[fDeparture].Sub(day[fArrival]); day[fArrival] != 0 && day[fDeparture] != 0 {
		nights, _, err := tabular.Amount(row.Cell(s.columns[fNights]), tabular.Point)
		outside := day[fDate] != 0 && (day[fDate] < day[fArrival] || day[fDate] > day[fDeparture])
		if stay < 0 || outside || err == nil && stay > 0 && float64(stay) != nights {
			return false
		}
	}
	firstWord, _, _ := strings.Cut(row.Cell(s.columns[fDate]), " ")
	weekday, stated := tabular.Weekday(cmp.Or(row.Cell(s.columns[fWeekday]), firstWord))
	if stated && day[fDate] != 0 && len(s.datesIn(row, fDate)) == 1 && weekday != day[fDate].Weekday() {
		return false
	}
	return day[fTo] == 0 || day[fFrom] <= day[fTo]
}

// settleMark decides whether a value such as 1.234 has decimals or thousands:
// by the file's other amounts, else by what the currency allows.
func (s *scan) settleMark(column int, text string) error {
	s.mark = s.table.DecimalMark(append(s.moneyColumns(), column)...)
	comma, digits := strings.Contains(text, ","), s.property.Currency.Digits
	switch {
	case s.mark != 0:
	case comma && (digits == 0 || digits == 2 && s.table.Separator() == ','):
		s.mark = tabular.Point
	case !comma && digits == 0:
		s.mark = tabular.Comma
	case !comma && digits == 3:
		s.mark = tabular.Point
	default:
		return s.askMark(column, text)
	}
	return nil
}

// mayBeGroupedText reports whether a workbook's 1.104, read as value, is more
// likely text with a thousands point than one of the workbook's own numbers.
func (s *scan) mayBeGroupedText(text string, value float64) bool {
	digits := s.property.Currency.Digits
	if !s.table.IsWorkbook() || s.options.Decimal != "" || s.mark != tabular.Point || digits == 3 || !strings.Contains(text, ".") {
		return false
	}
	_, _, err := tabular.Amount(text, 0)
	return errors.Is(err, tabular.ErrMark) && (value < 10 || digits == 0 || strings.HasSuffix(text, "0"))
}

func (s *scan) askMark(column int, text string) error {
	return s.Ask(Question{Option: "decimal", Answers: []string{"point", "comma"}, Text: fmt.Sprintf(
		"In row %d of the column %q, %.40s could have decimals or thousands, and nothing in the file settles it. Which is the decimal mark?",
		s.row.Number, s.table.Header[column], text)})
}

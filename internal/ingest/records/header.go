package records

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

// findTable finds the table to read, and turns it if its dates run across the page.
func (s *scan) findTable(f *tabular.File) (*tabular.Table, error) {
	tables, err := f.Tables(s.options.Sheet, s.headerScore)
	for i := 0; i < len(tables) && err == nil; i++ {
		if s.options.Kind != hotel.ReservationRecords && nightsAcross(tables[i].Header, tabular.Dates{}) != nil {
			tables[i], err = s.turn(tables[i])
		}
	}
	var chosen *tabular.Table
	if err == nil && s.options.Kind == hotel.CompetitorRateRecords && len(tables) > 1 {
		chosen, err = tabular.Only(s.rateViews(tables))
	} else if err == nil {
		chosen, err = tabular.Only(tabular.Best(tables))
	}
	if choice, ok := errors.AsType[*tabular.SheetError](err); ok {
		return nil, s.Ask(Question{Text: choice.Reason + " Which is to be read?", Option: "sheet", Answers: choice.Sheets})
	} else if errors.Is(err, tabular.ErrNoHeader) {
		return nil, s.Ask(Question{Text: "No row near the top of the file names its columns. Add a header row, or export the file with one."})
	}
	return chosen, err
}

// headerScore is highest for the row that names the most fields. A row of words
// is a header even if none is known; among those that name as many, the fuller
// wins, for "Date, 2026-03-01" may be only a title.
func (s *scan) headerScore(cells []string) int {
	const perField, fullRow = 100, 5
	if s.options.Kind != hotel.ReservationRecords && nightsAcross(cells, tabular.Dates{}) != nil {
		return 4 * perField
	}
	var words, values, dates int
	for _, cell := range cells {
		switch {
		case cell == "":
		case len(cell) < 40 && hasDigit(cell) && isDate(cell):
			dates++
		case len(cell) < 40 && hasDigit(cell) && isAmount(cell):
			values++
		default:
			words++
		}
	}
	if words < 2 || dates >= 2 || values+dates >= words {
		return 0
	}
	all := make([]*column, len(cells))
	for i, cell := range cells {
		all[i] = newColumn(i, cell)
	}
	b, _ := bind(all, layouts[s.options.Kind], s.mappings, 0)
	score := min(words, 3)
	for f := range fields {
		if b.has(f) {
			score += perField
		}
	}
	if score < perField && dates+values > 0 {
		return 0
	} else if words >= fullRow && dates+values == 0 && s.options.Kind == hotel.ReservationRecords {
		score += 5 * perField / 2
	}
	return score
}

// nightsAcross returns the date in each cell, if the row holds at least three days
// in a row and no other number. A run of prices that could be a workbook's dates does not count up.
func nightsAcross(cells []string, dates tabular.Dates) []hotel.Date {
	const fewest = 3
	if len(cells) < fewest {
		return nil
	}
	for _, dates.Order = range []tabular.Order{tabular.DayFirst, tabular.MonthFirst} {
		nights, count, last := make([]hotel.Date, len(cells)), 0, hotel.Date(0)
		for i, cell := range cells {
			if night, err := dates.Parse(cell); err == nil && (last == 0 || night == last+1) {
				nights[i], last, count = night, night, count+1
			} else if err == nil || count > 0 && isAmount(cell) {
				count = 0
				break
			}
		}
		if count >= fewest {
			return nights
		}
	}
	return nil
}

// turn makes a row of each date and a column of each row, headed by the words at
// its left. Further rows of dates start further blocks, such as a month each.
func (s *scan) turn(t *tabular.Table) (*tabular.Table, error) {
	const mostRows, mostNights = 500, 4 * hotel.MaxNights
	header, turned := []string{"date"}, []tabular.Row(nil)
	var nights []hotel.Date
	var block []tabular.Row // the turned row of each cell
	var seen map[string]bool
	begin := func(cells []string) bool {
		across := nightsAcross(cells, t.Dates(nil))
		if across != nil {
			turned, block, nights, seen = append(turned, block...), make([]tabular.Row, len(cells)), across, map[string]bool{}
			for i, night := range nights {
				block[i] = tabular.Row{Number: i + 1, Cells: []string{night.String()}}
			}
		}
		return across != nil
	}
	begin(t.Header)
	for row, err := range t.Rows() {
		switch {
		case err != nil:
			return nil, err
		case len(header) > mostRows || len(turned) > mostNights:
			return nil, hotel.TooLargef("a calendar with its dates across the page may have %d rows and %d nights; keep only those that are needed", mostRows, mostNights)
		case begin(row.Cells):
			continue
		}
		first := slices.IndexFunc(nights, func(night hotel.Date) bool { return night != 0 })
		label := strings.Join(strings.Fields(strings.Join(row.Cells[:min(max(first, 0), len(row.Cells))], " ")), " ")
		if label == "" || seen[label] {
			label = strings.TrimSpace(fmt.Sprintf("row %d %s", row.Number, label))
		}
		if seen[label] = true; !slices.Contains(header[1:], label) {
			header = append(header, label)
		}
		at := 1 + slices.Index(header[1:], label)
		for i := range block {
			if block[i].Cells = append(block[i].Cells, make([]string, len(header)-len(block[i].Cells))...); nights[i] != 0 {
				block[i].Cells[at] = row.Cell(i)
			}
		}
	}
	s.turned = true
	return t.Rearranged(header, append(turned, block...)), nil
}

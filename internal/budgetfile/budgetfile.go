// Package budgetfile reads a hotel's monthly budget from JSON, a text file or a workbook.
package budgetfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"pricer/hotel"
	"pricer/internal/ingest/records"
	"pricer/internal/ingest/tabular"
)

const maxBytes = 16 << 20

// Month is one month's budget, in major units.
type Month struct {
	Month   string   `json:"month" example:"2027-03"`
	Rooms   *float64 `json:"rooms,omitempty" example:"4200" doc:"Room nights."`
	Revenue *float64 `json:"revenue,omitempty" example:"315000" doc:"Room revenue."`
}

// Options settle what a file leaves open.
type Options struct {
	Sheet   string
	Decimal tabular.Mark
}

// Read returns the months of a budget for p, or an error that names the first row at fault.
func Read(body io.Reader, p *hotel.Property, o Options) ([]hotel.Budget, error) {
	data, err := io.ReadAll(io.LimitReader(body, maxBytes+1))
	if err != nil {
		return nil, err
	} else if len(data) > maxBytes {
		return nil, hotel.TooLargef("a budget is at most %d MB", maxBytes>>20)
	}
	b := &budget{property: p}
	if text := bytes.TrimLeft(data, "\ufeff \t\r\n"); bytes.HasPrefix(text, []byte("[")) || bytes.HasPrefix(text, []byte("{")) {
		err = b.readJSON(text)
	} else {
		err = b.readTable(data, o)
	}
	if err == nil && len(b.months) == 0 {
		err = hotel.Invalidf("the budget holds no month with rooms or revenue")
	}
	return b.months, err
}

type budget struct {
	property *hotel.Property
	dates    tabular.Dates
	months   []hotel.Budget
}

func (b *budget) readJSON(text []byte) error {
	var months []Month
	in := json.NewDecoder(bytes.NewReader(text))
	if in.DisallowUnknownFields(); in.Decode(&months) != nil || in.More() {
		return hotel.Invalidf(`a budget in JSON is a list such as [{"month": "2027-03", "rooms": 4200, "revenue": 315000}]`)
	}
	for i, m := range months {
		if err := b.add(m); err != nil {
			return hotel.Invalidf("item %d: %v", i+1, err)
		}
	}
	return nil
}

func (b *budget) add(m Month) error {
	first, known := b.month(m.Month)
	if !known {
		return fmt.Errorf("%.40q is not a month; write it as 2027-03", m.Month)
	}
	if slices.ContainsFunc(b.months, func(other hotel.Budget) bool { return other.Month == first }) {
		return fmt.Errorf("%s is there twice; give each month's total once", first.Time().Format("January 2006"))
	}
	month, money := hotel.Budget{Month: first}, b.property.Currency
	if m.Rooms != nil {
		if most := float64(2 * 31 * b.property.Rooms); *m.Rooms < 0 || *m.Rooms > most {
			return fmt.Errorf("a hotel of %d rooms cannot sell %g room nights in a month", b.property.Rooms, *m.Rooms)
		}
		month.Rooms = new(int(math.Round(*m.Rooms)))
	}
	if m.Revenue != nil {
		if *m.Revenue < 0 || *m.Revenue > money.Major(hotel.MaxMoney) {
			return fmt.Errorf("the revenue must be between 0 and %.0f", money.Major(hotel.MaxMoney))
		}
		month.Revenue = new(money.Money(*m.Revenue))
	}
	if m.Rooms != nil || m.Revenue != nil {
		b.months = append(b.months, month)
	}
	return nil
}

// month reads a month and its year in either order, or the date of its first or last day.
func (b *budget) month(text string) (first hotel.Date, ok bool) {
	if words := tabular.Words(text); len(words) == 2 {
		if _, err := strconv.Atoi(words[1]); err != nil || len(words[0]) == 4 && len(words[1]) < 4 && words[0][0] <= '9' {
			slices.Reverse(words)
		}
		month, isMonth := tabular.Month(words[0])
		year, err := strconv.Atoi(words[1])
		if _, digits := strconv.Atoi(words[0]); len(words[1]) == 2 && digits != nil { // Mar-27
			year += 2000
		}
		first = hotel.NewDate(year, month, 1)
		return first, isMonth && err == nil && len(words[1]) <= 4 && first.Valid()
	}
	for _, b.dates.Order = range []tabular.Order{tabular.DayFirst, tabular.MonthFirst} {
		if day, err := b.dates.Parse(text); err == nil && (day.Time().Day() == 1 || day.Add(1).Time().Day() == 1) {
			return day.Add(1 - day.Time().Day()), true
		}
	}
	return 0, false
}

// columns lists those that could hold each field.
type columns struct{ month, year, rooms, revenue []int }

func columnsOf(header []string, money hotel.Currency) (c columns) {
	for i, name := range header {
		words := slices.DeleteFunc(tabular.Words(name), func(w string) bool {
			return slices.Contains([]string{"budget", "budgeted", "target", "plan", "total", "in", strings.ToLower(money.Code)}, w)
		})
		switch strings.Join(words, "") {
		case "month", "period", "date", "staymonth":
			c.month = append(c.month, i)
		case "year":
			c.year = append(c.year, i)
		case "rooms", "roomnights", "roomssold", "roomnightssold", "nights", "rn", "rns":
			c.rooms = append(c.rooms, i)
		case "revenue", "roomrevenue", "roomsrevenue", "rev":
			c.revenue = append(c.revenue, i)
		}
	}
	return c
}

func (b *budget) readTable(data []byte, o Options) error {
	file, err := tabular.Read(bytes.NewReader(data))
	if err != nil {
		return err
	}
	defer file.Close()
	money := b.property.Currency
	table, err := file.Table(o.Sheet, func(header []string) int {
		c := columnsOf(header, money)
		return min(1, len(c.month)) * (len(c.rooms) + len(c.revenue))
	})
	if errors.Is(err, tabular.ErrNoHeader) {
		return hotel.Invalidf("a budget has a row for each month, and the columns month, rooms and revenue")
	} else if err != nil {
		return err
	}
	c := columnsOf(table.Header, money)
	for _, same := range [][]int{c.month, c.year, c.rooms, c.revenue} {
		if len(same) > 1 {
			return hotel.Invalidf("the columns %q and %q say the same thing; remove one", table.Header[same[0]], table.Header[same[1]])
		}
	}
	b.dates = table.Dates(nil)
	mark := cmp.Or(o.Decimal, table.DecimalMark(slices.Concat(c.rooms, c.revenue)...))
	for row, err := range table.Rows() {
		if err != nil {
			return err
		}
		if err := b.readRow(table, row, c, mark); err != nil {
			return hotel.Invalidf("row %d: %v", row.Number, err)
		}
	}
	return nil
}

func (b *budget) readRow(table *tabular.Table, row tabular.Row, c columns, mark tabular.Mark) error {
	cell := func(columns []int) string {
		if len(columns) == 0 {
			return ""
		}
		return row.Cell(columns[0])
	}
	if row.IsTotal() || tabular.IsBlank(cell(c.rooms)) && tabular.IsBlank(cell(c.revenue)) {
		return nil
	} else if table.Overflows(row) {
		return errors.New("the row has more cells than the header; put quotes around values that hold a comma")
	}
	m := Month{Month: cell(c.month)}
	if _, alone := tabular.Month(m.Month); alone {
		m.Month = strings.TrimSpace(m.Month + " " + cell(c.year))
	}
	var roomsErr, revenueErr error
	m.Rooms, roomsErr = b.figure(cell(c.rooms), mark, 0)
	m.Revenue, revenueErr = b.figure(cell(c.revenue), mark, b.property.Currency.Digits)
	if err := cmp.Or(roomsErr, revenueErr); err != nil {
		return err
	}
	return b.add(m)
}

// figure reads a number that has at most that many decimals, so that 4,200 rooms can only be thousands.
func (b *budget) figure(text string, mark tabular.Mark, digits int) (*float64, error) {
	if tabular.IsBlank(text) {
		return nil, nil
	}
	value, unit, err := tabular.Amount(text, mark)
	if errors.Is(err, tabular.ErrMark) && digits < 3 {
		value, unit, err = tabular.Amount(strings.NewReplacer(",", "", ".", "").Replace(text), mark)
	}
	if err != nil {
		return nil, fmt.Errorf("%.40q %w", text, err)
	}
	if unit != "" && !records.Spells(unit, b.property.Currency) {
		return nil, fmt.Errorf("%.40q is not a plain number or an amount in %s", text, b.property.Currency)
	}
	return &value, nil
}

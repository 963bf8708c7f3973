package pairsfile

import (
	"errors"
	"math"
	"regexp"
	"strings"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/ingest/tabular"
	"pricer/models"
)

// reader parses one row at a time and keeps the row's first fault.
type reader struct {
	table *tabular.Table
	at    layout
	mark  tabular.Mark
	dates tabular.Dates

	row   tabular.Row
	fault error
}

func (r *reader) start(row tabular.Row) {
	r.row, r.fault = row, nil
	if r.table.Overflows(row) {
		r.fault = hotel.Invalidf(" has more cells than the header; put quotes round any number with a comma")
	}
}

func (r *reader) cell(column int) string { return r.row.Cell(r.at[column]) }

// check records that the column's cell has the problem, unless it is ok.
func (r *reader) check(ok bool, column int, problem string) {
	if !ok && r.fault == nil {
		r.fault = hotel.Invalidf(", column %q: %q %s", header[column], r.cell(column), problem)
	}
}

func (r *reader) pair() models.Pair {
	night := r.night()
	p := models.Pair{State: r.state(), Adjustment: r.number(adjustment), Source: models.Manager}
	p.Date = night
	r.check(p.Adjustment > -1, adjustment, "would make the room free; write -10% as -0.1")
	if name := r.cell(source); strings.EqualFold(name, string(models.Table)) {
		p.Source = models.Table
	} else {
		r.check(name == "" || strings.EqualFold(name, string(models.Manager)), source, "is not table or manager")
	}
	return p
}

func (r *reader) state() features.State {
	days := r.number(daysOut)
	r.check(days >= 0 && days < math.MaxInt16 && days == math.Trunc(days), daysOut, "is not a whole number of days, from 0 up")
	s := features.State{DaysOut: int(days), HotelType: hotel.City, BaseBAR: r.number(baseBAR)}
	r.check(s.BaseBAR > 0, baseBAR, "is not a room price above zero")
	if name := r.cell(hotelType); strings.EqualFold(name, string(hotel.Resort)) {
		s.HotelType = hotel.Resort
	} else {
		r.check(strings.EqualFold(name, string(hotel.City)), hotelType, "is not city or resort")
	}
	values := new([inputCount]float64)
	for i, input := range inputs(&s.Inputs) {
		if !tabular.IsBlank(r.cell(firstInput + i)) {
			values[i], *input = r.number(firstInput+i), &values[i]
		}
	}
	r.check(s.Elasticity == nil || *s.Elasticity >= 0, elasticity, "is negative; give the absolute value")
	return s
}

var currency = regexp.MustCompile(`^([A-Z]{3}|[A-Z]{0,2}\p{Sc})$`)

// number reads a cell. A price may carry its currency's symbol or code.
func (r *reader) number(column int) float64 {
	value, unit, err := tabular.Amount(r.cell(column), r.mark)
	if unit != "" && (!isPrice(column) || !currency.MatchString(unit)) {
		value, err = tabular.Number(r.cell(column), r.mark)
	}
	if err != nil {
		r.check(false, column, err.Error())
	}
	return value
}

func (r *reader) night() hotel.Date {
	night, err := r.dates.Parse(r.cell(date))
	if errors.Is(err, tabular.ErrOrder) {
		r.dates.Order = r.dateOrder()
		night, err = r.dates.Parse(r.cell(date))
	}
	if errors.Is(err, tabular.ErrOrder) {
		r.check(false, date, err.Error()+"; write the dates as 2026-03-01")
	} else if err != nil {
		r.check(false, date, err.Error())
	}
	return night
}

// dateOrder returns the order shown by the first date that reads only one way.
func (r *reader) dateOrder() tabular.Order {
	for row, err := range r.table.Rows() {
		if err != nil {
			break // the main reading reports it
		}
		_, dayFirst := tabular.Dates{Order: tabular.DayFirst}.Parse(row.Cell(r.at[date]))
		_, monthFirst := tabular.Dates{Order: tabular.MonthFirst}.Parse(row.Cell(r.at[date]))
		if dayFirst == nil && monthFirst != nil {
			return tabular.DayFirst
		} else if monthFirst == nil && dayFirst != nil {
			return tabular.MonthFirst
		}
	}
	return ""
}

package records

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

// mostValues is how many different values of a column are told apart.
const mostValues = 64

// profile is what a column's values are like.
type profile struct {
	rows, filled int
	// gone counts the rows of cancellations, and filledGone those of them that are filled.
	gone, filledGone int
	// values holds the first of them, in the order in which they came.
	values []*value
	byText map[string]*value
}

type value struct {
	text string
	// Of its rows, standing counts those that hold a room, and unpaid those that do so for nothing.
	rows, standing, unpaid int
}

// add takes in a cell. r is its row's reservation, or nil if that is not known.
func (p *profile) add(text string, r *hotel.Reservation) {
	gone := r != nil && r.Status != hotel.Confirmed
	if p.rows++; gone {
		p.gone++
	}
	if tabular.IsBlank(text) {
		return
	}
	if p.filled++; gone {
		p.filledGone++
	}
	v := p.byText[text]
	if v == nil && len(p.values) == mostValues {
		return
	} else if v == nil {
		if v = (&value{text: strings.Clone(text[:min(len(text), hotel.MaxText)])}); p.byText == nil {
			p.byText = map[string]*value{}
		}
		p.values, p.byText[v.text] = append(p.values, v), v
	}
	if v.rows++; !gone {
		v.standing++
	}
	if r != nil && !gone && r.Total == 0 {
		v.unpaid++
	}
}

// share returns the part of the filled cells that pass a test, or zero if there are none.
func (p *profile) share(test func(text string) bool) float64 {
	var passed, all int
	for _, v := range p.values {
		if all += v.rows; test(v.text) {
			passed += v.rows
		}
	}
	return float64(passed) / float64(max(all, 1))
}

func (p *profile) mostly(test func(text string) bool) bool { return p.share(test) >= 0.5 }

// find returns the first value that passes a test, or nil.
func (p *profile) find(test func(*value) bool) *value {
	for _, v := range p.values {
		if test(v) {
			return v
		}
	}
	return nil
}

func (p *profile) samples(n int) (texts []string) {
	for _, v := range p.values[:min(n, len(p.values))] {
		texts = append(texts, strings.ToValidUTF8(string([]rune(v.text)[:min(40, len([]rune(v.text)))]), "?"))
	}
	return texts
}

// valueKind is what the values of a field look like.
type valueKind int

const (
	anyValues valueKind = iota
	dateValues
	rangeValues     // dates, or two in a cell
	countValues     // whole numbers
	roomCountValues // whole numbers that are no more than the hotel's rooms
	amountValues
	flagValues    // yes and no
	codeValues    // ids
	nameValues    // anything but dates
	wordValues    // neither dates nor numbers
	rowTypeValues // "Reservation", "Payout"
)

// fits reports whether a column's values could be of a kind. An empty column could be anything.
func (p *profile) fits(kind valueKind, rooms int) bool {
	switch {
	case p.filled == 0:
		return kind != rowTypeValues
	case kind == dateValues:
		return p.share(isDate) > 0 && p.mostly(func(text string) bool { return isDate(text) || isNoDate(text) }) || p.share(isNoDate) == 1
	case kind == rangeValues:
		return p.mostly(func(text string) bool { return isDate(rangeMark.Split(text, 2)[0]) })
	case kind == countValues:
		return p.mostly(isCount(hotel.MaxRooms))
	case kind == roomCountValues:
		return p.mostly(isCount(rooms))
	case kind == amountValues:
		return p.share(isAmount) > 0
	case kind == flagValues:
		return p.mostly(isFlag)
	case kind == codeValues:
		return !p.mostly(isWrittenDate) && (p.mostly(hasDigit) || p.filled > 2 && len(p.values) == min(p.filled, mostValues))
	case kind == nameValues:
		return !p.mostly(isWrittenDate) && (!p.mostly(isDate) || len(p.values) == 1)
	case kind == wordValues:
		return !p.mostly(isDate) && !p.mostly(isAmount)
	case kind == rowTypeValues:
		return p.mostly(func(text string) bool { return rowTypeOf(text) != "" })
	}
	return true
}

func isDate(text string) bool {
	_, dayFirst := tabular.Dates{Order: tabular.DayFirst}.Parse(text)
	if dayFirst == nil {
		return true
	}
	_, monthFirst := tabular.Dates{Order: tabular.MonthFirst}.Parse(text)
	return monthFirst == nil
}

// isWrittenDate leaves out a workbook's count of days, which could be any number.
func isWrittenDate(text string) bool {
	_, err := tabular.Number(text, tabular.Point)
	return err != nil && isDate(text)
}

// isNoDate knows the dates that databases write for "none".
func isNoDate(text string) bool {
	for _, none := range []string{"0000", "0001-", "1899", "1900", "1970", "9999"} {
		if strings.HasPrefix(text, none) || strings.HasSuffix(text, "/"+none) || strings.HasSuffix(text, "."+none) {
			return true
		}
	}
	return text == "0"
}

// wholeNumber reads "2", "2.0" and "2 nights".
func wholeNumber(text string) (n int, ok bool) {
	const most = 100_000
	if n, err := strconv.Atoi(text); err == nil {
		return min(max(n, -most), most), true
	}
	value, unit, err := tabular.Amount(text, tabular.Point)
	return int(min(max(value, -most), most)), err == nil && value == math.Trunc(value) && isCountUnit(unit)
}

func isCountUnit(unit string) bool {
	switch headerTerms[tabular.Key(unit)] {
	case "night", "nights", "room", "rooms", "day", "days":
		return true
	}
	return unit == ""
}

func isCount(most int) func(string) bool {
	return func(text string) bool {
		n, ok := wholeNumber(text)
		return ok && 0 <= n && n <= most
	}
}

// isAmount reports whether text is a number, with at most a currency's code or sign.
func isAmount(text string) bool {
	_, unit, err := tabular.Amount(text, tabular.Point)
	return err == nil && (unit == "" || moneyUnits()[plainUnit(unit)] || strings.ContainsFunc(unit, func(r rune) bool { return unicode.Is(unicode.Sc, r) }))
}

func isFlag(text string) bool {
	_, ok := tabular.YesNo(text)
	return ok
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

package tabular

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/width"

	"pricer/hotel"
)

// Order says how to read a date such as 03/04/2026.
type Order string

// The orders. The zero Order is one that is not known.
const (
	DayFirst   Order = "day-first"
	MonthFirst Order = "month-first"
)

// Errors of Dates.Parse. They read on from the value: `"x" is not a date`.
var (
	ErrDate  = errors.New("is not a date from 1990 to 2099; write it as 2026-03-01")
	ErrOrder = errors.New("could be day-first or month-first")
)

// Dates reads the dates of one table.
type Dates struct {
	Order Order
	// Zone is where a time with an offset is turned into a day; nil keeps the day as written.
	Zone *time.Location

	from1904 bool
}

// Dates returns a reader for the table's dates, with no Order yet.
func (t *Table) Dates(zone *time.Location) Dates { return Dates{Zone: zone, from1904: t.from1904} }

// Parse reads a date in ISO form, in numbers, with a month's name or as a
// workbook's serial number, with or without a time. A date in numbers that ends
// with its year gives ErrOrder until Order is set.
func (d Dates) Parse(text string) (hotel.Date, error) {
	if len(text) == 10 && text[4] == '-' && text[7] == '-' {
		return civil(atoi(text[:4]), atoi(text[5:7]), atoi(text[8:]))
	}
	if !isASCII(text) {
		text = width.Fold.String(text)
	}
	if isPlain(strings.Replace(text, ",", ".", 1)) || len(text) == 9 && text[5] == '.' && atoi(text[:5]) > 0 {
		return d.serial(text)
	}
	day, clock := splitClock(text)
	date, err := d.calendarDay(day)
	if err != nil || d.Zone == nil || !hasOffset(clock) {
		return date, err
	}
	if moment, ok := d.moment(date, clock); ok && hotel.DateOf(moment).Valid() {
		return hotel.DateOf(moment), nil
	}
	return 0, ErrDate
}

// Second returns the second of the day in a text that Parse reads, or zero if it has no time.
func (d Dates) Second(text string) int {
	const secondsPerDay = 24 * 60 * 60
	if serial, err := strconv.ParseFloat(text, 64); err == nil {
		return int(math.Round(math.Mod(serial, 1) * secondsPerDay))
	}
	day, clock := splitClock(text)
	if clock == "" {
		return 0
	}
	date, _ := d.calendarDay(day)
	moment, _ := d.moment(date, clock)
	return (moment.Hour()*60+moment.Minute())*60 + moment.Second()
}

func splitClock(text string) (day, clock string) {
	colon := strings.IndexByte(text, ':')
	if colon <= 0 {
		return text, ""
	}
	day = strings.TrimRight(text[:colon], "0123456789")
	return day, text[len(day):]
}

func hasOffset(clock string) bool { return strings.ContainsAny(clock, "+-ZzUG") }

// A workbook counts days from 1900, or from 1904 on old Macs.
const unixEpoch, shift1904 = 25569, 1462

// serial reads 20260301, or a workbook's count of days.
func (d Dates) serial(text string) (hotel.Date, error) {
	whole := text
	if i := strings.IndexAny(text, ".,"); i >= 0 {
		whole = text[:i]
	}
	n := atoi(whole)
	if len(whole) == 8 {
		return civil(n/10000, n/100%100, n%100)
	}
	if d.from1904 {
		n += shift1904
	}
	if date := hotel.Date(n - unixEpoch); date.Valid() {
		return date, nil
	}
	return 0, ErrDate
}

func (d Dates) calendarDay(text string) (hotel.Date, error) {
	var buffer [4]string
	numbers, month, written := buffer[:0], 0, text
	for text != "" && len(numbers) < len(buffer) {
		digits := isDigit(text[0])
		end := strings.IndexFunc(text, func(r rune) bool { return ('0' <= r && r <= '9') != digits })
		if end < 0 {
			end = len(text)
		}
		if digits {
			numbers = append(numbers, text[:end])
		} else if !readWords(text[:end], &month) {
			return 0, ErrDate
		}
		text = text[end:]
	}
	if len(numbers) == 3 && strings.HasPrefix(strings.ToLower(written), "mar") && month == int(time.March) && strings.Count(written, " ") == 1 {
		month = 0 // "mar." is also Tuesday
	}
	switch n := numbers; {
	case month != 0 && len(n) == 2 && len(n[0]) == 4:
		return civil(atoi(n[0]), month, atoi(n[1]))
	case month != 0 && len(n) == 2:
		return civil(year(n[1]), month, atoi(n[0]))
	case month != 0 || len(n) != 3:
		return 0, ErrDate
	case len(n[0]) == 4:
		return civil(atoi(n[0]), atoi(n[1]), atoi(n[2]))
	case d.Order == DayFirst:
		return civil(year(n[2]), atoi(n[1]), atoi(n[0]))
	case d.Order == MonthFirst:
		return civil(year(n[2]), atoi(n[0]), atoi(n[1]))
	}
	return 0, ErrOrder
}

// readWords reports whether text, which lies between a date's numbers, belongs
// in a date, and sets month if it names one.
func readWords(text string, month *int) bool {
	if !strings.ContainsFunc(text, unicode.IsLetter) {
		return true
	}
	for _, word := range Words(text) {
		_, weekday := weekdays[word]
		if m, ok := months[word]; ok {
			*month = int(m)
		} else if !weekday && !fillers[word] {
			return false
		}
	}
	return true
}

var zonedClock = regexp.MustCompile(
	`^(?i)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*([ap]m)?\s*(?:Z|UTC|GMT)?\s*(?:([+-])(\d{1,2}):?(\d\d)?)?(?:\s*\(?[a-z ]+\)?)?$`)

// moment returns a time as the hotel's clock shows it. Midnight is how systems
// write a plain date, so it keeps its day whatever its offset.
func (d Dates) moment(date hotel.Date, clock string) (time.Time, bool) {
	m := zonedClock.FindStringSubmatch(clock)
	if m == nil {
		return time.Time{}, false
	}
	hour := atoi(m[1])
	if m[4] != "" {
		hour %= 12
	}
	if strings.EqualFold(m[4], "pm") {
		hour += 12
	}
	written := date.Time().Add(time.Duration((60*hour+atoi(m[2]))*60+max(0, atoi(m[3]))) * time.Second)
	if d.Zone == nil || !hasOffset(clock) || written.Equal(date.Time()) {
		return written, true
	}
	offset := time.Duration(60*max(0, atoi(m[6]))+max(0, atoi(m[7]))) * time.Minute
	if m[5] == "-" {
		offset = -offset
	}
	return written.Add(-offset).In(d.Zone), true
}

// monthStarts holds the first day of each month from January 1990 to January 2100.
var monthStarts = func() (starts [110*12 + 1]hotel.Date) {
	for i := range starts {
		starts[i] = hotel.NewDate(1990, time.Month(i+1), 1)
	}
	return starts
}()

func civil(year, month, day int) (hotel.Date, error) {
	i := (year-1990)*12 + month - 1
	if month < 1 || month > 12 || i < 0 || i >= len(monthStarts)-1 || day < 1 || day > monthStarts[i+1].Sub(monthStarts[i]) {
		return 0, ErrDate
	}
	return monthStarts[i].Add(day - 1), nil
}

func year(digits string) int {
	switch n := atoi(digits); {
	case len(digits) != 2:
		return n
	case n >= 90:
		return 1900 + n
	default:
		return 2000 + n
	}
}

// atoi returns the value of up to eight digits, or -1.
func atoi(digits string) int {
	n, err := strconv.Atoi(digits)
	if err != nil || len(digits) > 8 || !isDigit(digits[0]) {
		return -1
	}
	return n
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}

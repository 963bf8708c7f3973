package hotel

import (
	"time"
)

// Date is a calendar day in a property's time zone, counted from 1970-01-01.
// The zero Date means "no date".
type Date int32

const (
	// Year is the step to the same weekday a year away.
	Year = 364
	// Horizon is the number of nights that a run prices.
	Horizon = 365

	secondsPerDay = 24 * 60 * 60
)

// MinDate and MaxDate, 1990-01-01 and 2099-12-31, bound the dates of records.
const (
	MinDate Date = 7305
	MaxDate Date = 47481
)

// NewDate returns the given day. Like time.Date it carries overflow, so
// 32 January is 1 February.
func NewDate(year int, month time.Month, day int) Date {
	return Date(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

// DateOf returns the day that a wall clock in t's location shows at t.
func DateOf(t time.Time) Date { return NewDate(t.Date()) }

// ParseDate reads a date written as 2026-03-01.
func ParseDate(s string) (Date, error) {
	t, err := time.Parse(time.DateOnly, s)
	if err != nil {
		return 0, Invalidf("%q is not a date; write it as 2026-03-01", s)
	}
	d := DateOf(t)
	if !d.Valid() {
		return 0, Invalidf("%s is not between %s and %s", s, MinDate, MaxDate)
	}
	return d, nil
}

// Valid reports whether d lies between MinDate and MaxDate.
func (d Date) Valid() bool { return MinDate <= d && d <= MaxDate }

// Add returns the date that many days later.
func (d Date) Add(days int) Date { return d + Date(days) }

// Sub returns the days from earlier to d.
func (d Date) Sub(earlier Date) int { return int(d - earlier) }

// LastYear returns the same weekday a year earlier.
func (d Date) LastYear() Date { return d - Year }

// Weekday returns the day of the week.
func (d Date) Weekday() time.Weekday { return time.Weekday((d%7 + 11) % 7) }

// Time returns midnight UTC of d, for formatting and calendar arithmetic.
func (d Date) Time() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// Midnight returns the instant at which d starts in zone, also where a clock change skips 00:00.
func (d Date) Midnight(zone *time.Location) time.Time {
	year, month, day := d.Time().Date()
	t := time.Date(year, month, day, 0, 0, 0, 0, zone)
	if DateOf(t) < d {
		_, t = t.ZoneBounds()
	}
	return t
}

// String returns d as 2026-03-01, or "" for no date.
func (d Date) String() string { return string(d.text()) }

// text cuts the date from RFC 3339, the one layout that package time has a fast path for.
func (d Date) text() []byte {
	if d == 0 {
		return nil
	}
	text := d.Time().AppendFormat(make([]byte, 0, len(time.RFC3339)), time.RFC3339)
	return text[:len(text)-len("T00:00:00Z")]
}

// MarshalText writes d as String does.
func (d Date) MarshalText() ([]byte, error) { return d.text(), nil }

// UnmarshalText reads what MarshalText writes.
func (d *Date) UnmarshalText(text []byte) (err error) {
	if len(text) == 0 {
		*d = 0
		return nil
	}
	*d, err = ParseDate(string(text))
	return err
}

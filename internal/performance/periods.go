package performance

import (
	"cmp"

	"pricer/hotel"
)

// Grain is the length of a report's periods.
type Grain string

// The grains. Weeks start on Monday.
const (
	Day   Grain = "day"
	Week  Grain = "week"
	Month Grain = "month"
)

// maxNights is the longest span of one report.
const maxNights = 3660

// start returns the first night of the period that lies that many after the one holding night.
func (g Grain) start(night hotel.Date, later int) hotel.Date {
	switch g {
	case Day:
		return night.Add(later)
	case Week:
		return night.Add(7*later - (int(night.Weekday())+6)%7)
	default:
		return hotel.DateOf(night.Time().AddDate(0, later, 1-night.Time().Day()))
	}
}

// cut splits span into periods. The first and the last may be parts of one.
func (g Grain) cut(span hotel.Span) (periods []hotel.Span) {
	for from := span.From; from <= span.To; from = g.start(from, 1) {
		periods = append(periods, hotel.Span{From: from, To: min(span.To, g.start(from, 1)-1)})
	}
	return periods
}

// lastYear returns the same day a year before: by date for months, and else by weekday.
func (g Grain) lastYear(day hotel.Date) hotel.Date {
	if g == Month {
		return hotel.DateOf(day.Time().AddDate(-1, 0, 0))
	}
	return day.LastYear()
}

// Label names a period to a reader.
func (g Grain) Label(from, to hotel.Date) string {
	switch {
	case g == Month && from == g.start(from, 0) && to+1 == g.start(from, 1):
		return from.Time().Format("Jan 2006")
	case from == to:
		return from.Time().Format("Mon 2 Jan 2006")
	}
	return from.Time().Format("2 Jan") + " – " + to.Time().Format("2 Jan 2006")
}

// Query chooses a report. The zero value of each field is its default.
type Query struct {
	By Grain
	hotel.Span
	// Since is the morning from which pickup is counted, by default a week ago.
	Since hotel.Date
}

// Complete fills in the defaults for a morning: 12 months, 13 weeks or 31 days from the present one.
func (q Query) Complete(asOf hotel.Date) (Query, error) {
	q.By, q.Since = cmp.Or(q.By, Month), cmp.Or(q.Since, asOf-7)
	periods, known := map[Grain]int{Day: 31, Week: 13, Month: 12}[q.By]
	if !known {
		return q, hotel.Invalidf("by %q is not day, week or month", q.By)
	}
	if q.From == 0 {
		if q.From = q.By.start(asOf, 0); q.To != 0 && q.To < q.From {
			q.From = q.By.start(q.To, 1-periods)
		}
	}
	switch q.To = cmp.Or(q.To, q.By.start(q.From, periods)-1); {
	case q.To.Sub(q.From) >= maxNights:
		return q, hotel.Invalidf("a report covers at most %d nights; narrow from and to", maxNights)
	case q.Since > asOf:
		return q, hotel.Invalidf("since, %s, is after the morning of the report, %s", q.Since, asOf)
	}
	return q, q.Check()
}

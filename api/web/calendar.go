package web

import (
	"fmt"
	"math"
	"slices"

	"pricer/features"
	"pricer/internal/chart"
	"pricer/internal/serving"
)

// lens is something that the heat map can be coloured by.
type lens struct {
	Name, Title string
	Low, High   string
	// read gives a night's place from -1 to 1, and the figure in its cell.
	read func(n calendarNight, rooms float64) (float64, string)
}

// leastScale is the smallest change of price that gets the deepest colour, so that
// in a quiet calendar a few per cent do not look extreme.
const leastScale = 0.3

// priceLens gives the deepest colour to the policy's largest change. A price test adds no colour.
func priceLens(rates []serving.Rate) lens {
	widest := leastScale
	for _, r := range rates {
		if !r.Override {
			widest = max(widest, math.Ceil(20*math.Abs(r.Adjustment))/20)
		}
	}
	end := chart.RoundPercent(widest)
	return lens{"price", "Price", end + " below base BAR", end + " above", func(n calendarNight, _ float64) (float64, string) {
		return ((1+n.Adjustment)/(1+n.PriceTest) - 1) / widest, chart.Compact(math.Round(n.Rate.Rate))
	}}
}

var demandLenses = []lens{
	{"forecast", "Forecast", "20% full", "Sold out", func(n calendarNight, rooms float64) (float64, string) {
		if n.Inputs.ForecastTY == nil {
			return 0, "–"
		}
		full := *n.Inputs.ForecastTY / rooms
		return (full - 0.6) / 0.4, fmt.Sprintf("%.0f%%", 100*full)
	}},
	{"pace", "Pace", "Far behind last year", "Far ahead", func(n calendarNight, rooms float64) (float64, string) {
		if n.Inputs.RoomsLY == nil {
			return 0, "–"
		}
		ahead := orZero(n.Inputs.RoomsTY) - *n.Inputs.RoomsLY
		return ahead / rooms / 0.25, chart.Signed(ahead, 0)
	}},
}

type calendarNight struct {
	serving.Rate
	Inputs        *features.Inputs
	Booked        int
	Policies      []float64 // beside the calendar's sheets
	Shade, Figure string
}

type month struct {
	Name, Title string
	Blanks      int // days before its first night in a week that starts on Monday
	Nights      []calendarNight
}

type calendarView struct {
	serving.RatesHeader
	Lenses []lens
	Lens   lens
	Months []month
	// Shown is the name of the month in the table, "all", or empty for the first weeks.
	Shown, Title string
	Rows         []calendarNight
}

func calendarPage(v *visit) error {
	s := v.Snapshot
	if s.Calendar == nil {
		return show(v, "calendar", calendarView{})
	}
	rates, err := s.Rates("", v.desk.Now())
	if err != nil {
		return err
	}
	lenses := append([]lens{priceLens(rates.Rates)}, demandLenses...)
	page := calendarView{RatesHeader: rates.RatesHeader, Lenses: lenses}
	page.Lens = lenses[max(0, slices.IndexFunc(lenses, func(l lens) bool { return l.Name == v.Query("by") }))]
	nights := calendarNights(s, rates.Rates, page.Lens)
	page.Months = months(nights)
	page.choose(v.Query("month"), nights)
	return show(v, "calendar", page)
}

func calendarNights(s *serving.Snapshot, rates []serving.Rate, by lens) []calendarNight {
	nights := make([]calendarNight, len(rates))
	for i, rate := range rates {
		n := calendarNight{Rate: rate, Inputs: &s.Calendar.Nights[i].State.Inputs, Booked: s.Inventory(i).Booked}
		for _, sheet := range s.Calendar.Policies {
			n.Policies = append(n.Policies, s.Calendar.Currency.Major(sheet.Prices[i].Rate))
		}
		place, figure := by.read(n, float64(max(1, s.Capacity(i))))
		n.Shade, n.Figure = chart.Shade(place, 1), figure
		nights[i] = n
	}
	return nights
}

func months(nights []calendarNight) (all []month) {
	for _, n := range nights {
		if day := n.Date.Time(); all == nil || day.Day() == 1 {
			all = append(all, month{Name: day.Format("2006-01"), Title: day.Format("January 2006"), Blanks: int(day.Weekday()+6) % 7})
		}
		m := &all[len(all)-1]
		m.Nights = append(m.Nights, n)
	}
	return all
}

func (c *calendarView) choose(name string, nights []calendarNight) {
	const firstWeeks = 28
	c.Title, c.Rows = "The next four weeks", nights[:firstWeeks]
	if name == "all" {
		c.Shown, c.Title, c.Rows = name, "The whole year", nights
	}
	for _, m := range c.Months {
		if m.Name == name {
			c.Shown, c.Title, c.Rows = name, m.Title, m.Nights
		}
	}
}

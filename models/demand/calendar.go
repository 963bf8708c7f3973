package demand

import (
	"math"
	"slices"
	"time"

	"pricer/features"
	"pricer/hotel"
)

// The prior standard deviation of each input's effect on log demand.
const (
	constantPrior        = 3.0
	broadSeasonPrior     = 0.2   // waves of a year and of half a year
	middleSeasonPrior    = 0.03  // down to a fifth
	fineSeasonPrior      = 0.012 // down to a tenth
	weekdayPrior         = 0.3
	weekdayBySeasonPrior = 0.04
	levelPrior           = 0.04 // its change over levelStep nights
	openingPrior         = 0.2
	holidayPrior         = 0.3
	eventPrior           = 0.6
)

const (
	// levelStep is the number of nights over which the level moves in a straight line.
	levelStep = 56
	// maxEvents is the number of event names, the latest first, that are learned.
	maxEvents = 24
	// seasonWidth is the number of nights over which one season gives way to another.
	seasonWidth = 45
)

// A calendar turns a night into the inputs of the regression of usual demand.
type calendar struct {
	// First is the hotel's first night. The model learned from the nights from
	// Since up to, not including, Until.
	First hotel.Date `json:"first"`
	Since hotel.Date `json:"since"`
	Until hotel.Date `json:"until"`
	// Events names those that the hotel has been through.
	Events []string `json:"events"`
}

func newCalendar(m *features.Morning, since, until hotel.Date) calendar {
	c := calendar{First: m.FirstNight(), Since: since, Until: until}
	past := slices.DeleteFunc(slices.Clone(m.Property.Events), func(e hotel.Event) bool { return e.From >= until || e.To < since })
	slices.SortStableFunc(past, func(a, b hotel.Event) int { return b.From.Sub(a.From) })
	for _, e := range past {
		if len(c.Events) < maxEvents && !slices.Contains(c.Events, e.Name) {
			c.Events = append(c.Events, e.Name)
		}
	}
	return c
}

// inputs are a row of the regression, each value scaled by its prior's standard deviation.
type inputs []float64

func (in *inputs) add(prior float64, values ...float64) {
	for _, v := range values {
		*in = append(*in, prior*v)
	}
}

func flag(set bool) float64 {
	if set {
		return 1
	}
	return 0
}

func ramp(x float64) float64 { return max(0, min(1, x)) }

func (c *calendar) inputs(night hotel.Date, events []hotel.Event) inputs {
	in := make(inputs, 0, 64)
	in.add(constantPrior, 1)
	in.addSeason(night)
	c.addLevel(&in, min(night, c.Until))
	c.addEvents(&in, night, events)
	return in
}

func (in *inputs) addSeason(night hotel.Date) {
	year, week := 2*math.Pi*float64(night)/365.25, 2*math.Pi*float64(night%7)/7
	for k := 1.0; k <= 10; k++ {
		prior := fineSeasonPrior
		if k <= 2 {
			prior = broadSeasonPrior
		} else if k <= 5 {
			prior = middleSeasonPrior
		}
		sin, cos := math.Sincos(k * year)
		in.add(prior, sin, cos)
	}
	for day := range time.Weekday(7) {
		in.add(weekdayPrior, flag(night.Weekday() == day))
	}
	spring, winter := math.Sincos(year)
	for k := 1.0; k <= 2; k++ {
		sin, cos := math.Sincos(k * week)
		in.add(weekdayBySeasonPrior, sin*spring, sin*winter, cos*spring, cos*winter)
	}
}

// addLevel lets demand wander as a random walk, and climb through a hotel's first
// months, so that a weak first season is not taken for a low season. Both stay
// where history left them.
func (c *calendar) addLevel(in *inputs, night hotel.Date) {
	for step := c.Until; step > c.Since; step -= levelStep {
		in.add(levelPrior, ramp(float64(step-night)/levelStep))
	}
	for _, nights := range []float64{120, 240, 360} {
		in.add(openingPrior, ramp(1-float64(night-c.First)/nights))
	}
}

// addEvents gives each event a lift that follows it from year to year. The holidays
// that keep their date rather than their weekday need no listing.
func (c *calendar) addEvents(in *inputs, night hotel.Date, events []hotel.Event) {
	_, month, day := night.Time().Date()
	in.add(holidayPrior, flag(month == time.December && day >= 23 && day <= 25), flag(month == time.December && day >= 30))
	for _, name := range c.Events {
		in.add(eventPrior, flag(slices.ContainsFunc(events, func(e hotel.Event) bool { return e.Name == name && e.From <= night && night <= e.To })))
	}
}

// newEvent returns the expected uplift of the night's events that the hotel has not been through, and whether it has any.
func (c *calendar) newEvent(night hotel.Date, events []hotel.Event) (uplift float64, found bool) {
	for _, e := range events {
		if e.From <= night && night <= e.To && !slices.Contains(c.Events, e.Name) {
			uplift, found = (1+uplift)*(1+e.Uplift)-1, true
		}
	}
	return uplift, found
}

// novelty is 0 for a night at a time of year that the model has been through, and
// rises to 1 for one that is seasonWidth nights from any that it has.
func (c *calendar) novelty(night hotel.Date) float64 {
	if c.Until-c.Since < leastNights {
		return 1
	}
	return ramp(float64(min(night-c.Until, c.Since-night.LastYear())) / seasonWidth)
}

// listed reports whether an event lies within that many nights of night.
func listed(events []hotel.Event, night, within hotel.Date) bool {
	return slices.ContainsFunc(events, func(e hotel.Event) bool { return e.From-within <= night && night <= e.To+within })
}

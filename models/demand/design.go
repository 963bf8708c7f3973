package demand

import (
	"math"
	"slices"
	"time"

	"pricer/features"
	"pricer/hotel"
)

// A family is a set of inputs whose coefficients share one prior variance.
type family int

const (
	constant family = iota
	broadSeason
	middleSeason
	level
	opening
	fineSeason
	weekday
	weekdayBySeason
	holiday
	event
	fullness
	signal   // the first of one family for each signal
	families = signal + signals
)

// startingVariance is each family's prior variance, as a multiple of the noise's,
// before the hotel's own history revises it.
var startingVariance = [signal + 1]float64{
	constant: 40, broadSeason: 0.11, middleSeason: 0.08, fineSeason: 0.002, weekday: 0.12, weekdayBySeason: 0.01,
	level: 0.01, opening: 0.12, holiday: 1, event: 8, fullness: 2, signal: 0.04,
}

// harmonics holds the family of the waves that repeat once, twice and so on in a year.
var harmonics = []family{broadSeason, broadSeason, middleSeason, middleSeason, middleSeason,
	fineSeason, fineSeason, fineSeason, fineSeason, fineSeason}

const (
	// levelStep is the number of nights over which the level moves in a straight line.
	levelStep = 56
	// fullnessSteps is the number of straight pieces in the effect of free rooms.
	fullnessSteps = 8
	// maxEvents is the number of event names, the latest first, that are learned.
	maxEvents = 24
)

// A design turns a night and its position into the inputs of the regression.
type design struct {
	// First is the hotel's first night. The model learned from the nights from
	// Since up to, not including, Until.
	First hotel.Date `json:"first"`
	Since hotel.Date `json:"since"`
	Until hotel.Date `json:"until"`
	// Events names those that the hotel has been through.
	Events []string `json:"events"`
}

func newDesign(m *features.Morning) design {
	d := design{First: m.FirstNight(), Since: max(m.FirstNight(), m.AsOf-memory), Until: m.AsOf}
	past := slices.DeleteFunc(slices.Clone(m.Property.Events), func(e hotel.Event) bool { return e.From >= d.Until || e.To < d.Since })
	slices.SortStableFunc(past, func(a, b hotel.Event) int { return b.From.Sub(a.From) })
	for _, e := range past {
		if len(d.Events) < maxEvents && !slices.Contains(d.Events, e.Name) {
			d.Events = append(d.Events, e.Name)
		}
	}
	return d
}

// inputs are a row of the regression, and the family of each of its values.
type inputs struct {
	values   []float64
	families []family
}

func (in *inputs) add(f family, values ...float64) {
	for _, v := range values {
		in.values, in.families = append(in.values, v), append(in.families, f)
	}
}

func (in *inputs) addFlag(f family, set bool) {
	if set {
		in.add(f, 1)
	} else {
		in.add(f, 0)
	}
}

// calendar sets in to the inputs that depend on the night alone.
func (d *design) calendar(in *inputs, night hotel.Date, events []hotel.Event) {
	in.truncate(0)
	in.add(constant, 1)
	addSeason(in, night)
	d.addLevel(in, min(night, d.Until))
	d.addEvents(in, night, events)
}

func (in *inputs) truncate(n int) { in.values, in.families = in.values[:n], in.families[:n] }

func addSeason(in *inputs, night hotel.Date) {
	year, week := 2*math.Pi*float64(night)/365.25, 2*math.Pi*float64(night%7)/7
	for k, f := range harmonics {
		sin, cos := math.Sincos(float64(k+1) * year)
		in.add(f, sin, cos)
	}
	for day := range time.Weekday(7) {
		in.addFlag(weekday, night.Weekday() == day)
	}
	spring, winter := math.Sincos(year)
	for k := range 2 {
		sin, cos := math.Sincos(float64(k+1) * week)
		in.add(weekdayBySeason, sin*spring, sin*winter, cos*spring, cos*winter)
	}
}

// addLevel lets demand wander as a random walk, and climb through a hotel's first
// months, so that a weak first season is not taken for a low season. Both stay
// where history left them.
func (d *design) addLevel(in *inputs, night hotel.Date) {
	for step := d.Until; step > d.Since; step -= levelStep {
		in.add(level, ramp(float64(step-night)/levelStep))
	}
	for _, nights := range []float64{120, 240, 360} {
		in.add(opening, ramp(1-float64(night-d.First)/nights))
	}
}

// addEvents gives each event a lift and a slope from its first night to its last,
// which follow it from year to year. The holidays that keep their date rather
// than their weekday need no listing.
func (d *design) addEvents(in *inputs, night hotel.Date, events []hotel.Event) {
	_, month, day := night.Time().Date()
	in.addFlag(holiday, month == time.December && day >= 23 && day <= 25)
	in.addFlag(holiday, month == time.December && day >= 30)
	for _, name := range d.Events {
		i := slices.IndexFunc(events, func(e hotel.Event) bool { return e.From <= night && night <= e.To && e.Name == name })
		if i < 0 {
			in.add(event, 0, 0)
			continue
		}
		e := events[i]
		in.add(event, 1, float64(2*night-e.From-e.To)/float64(e.To-e.From+1))
	}
}

func ramp(x float64) float64 { return max(0, min(1, x)) }

// scale brings a signal to mean zero and variance one.
type scale struct {
	Mean   float64 `json:"mean"`
	Spread float64 `json:"spread"`
}

// addPosition adds the inputs that depend on the books. A signal counts for at
// most four standard deviations, since history says nothing of what lies beyond.
func (in *inputs) addPosition(p *position, scales *[signals]scale) {
	free := math.Sqrt(p.free() / p.capacity)
	for step := range fullnessSteps {
		in.add(fullness, ramp(free*fullnessSteps-float64(step)))
	}
	for i, s := range scales {
		in.add(signal+family(i), max(-4, min(4, (p.signals[i]-s.Mean)/s.Spread)))
	}
}

package demand

import (
	"gonum.org/v1/gonum/floats"

	"pricer/hotel"
)

// seasons is the number of four-week parts of the year with a booking curve of their own.
const seasons, seasonNights = 13, hotel.Year / seasons

// Curves are the booking curves: the share of a night's demand in each stage.
// Weekday and Season are factors on Overall.
type Curves struct {
	Overall ByStage          `json:"overall"`
	Weekday [7]ByStage       `json:"weekday"`
	Season  [seasons]ByStage `json:"season"`
}

func guessedCurves() Curves {
	c := Curves{Overall: guessedCurve()}
	for i := range c.Weekday {
		floats.AddConst(1, c.Weekday[i][:])
	}
	for i := range c.Season {
		floats.AddConst(1, c.Season[i][:])
	}
	return c
}

func dayOfYear(night hotel.Date) int { return int(night) % hotel.Year }

// seasonsOf returns the two seasons that night lies between, and the weight of the second.
func seasonsOf(night hotel.Date) (first, second int, weight float64) {
	first = dayOfYear(night) / seasonNights
	return first, (first + 1) % seasons, float64(dayOfYear(night)%seasonNights) / seasonNights
}

// BySeason holds a number for the start of each season.
type BySeason [seasons]float64

func (b *BySeason) on(night hotel.Date) float64 {
	first, second, weight := seasonsOf(night)
	return (1-weight)*b[first] + weight*b[second]
}

// shares returns the booking curve of night, which sums to 1.
func (c *Curves) shares(night hotel.Date) *ByStage {
	first, second, weight := seasonsOf(night)
	var shares ByStage
	for stage, overall := range c.Overall {
		season := (1-weight)*c.Season[first][stage] + weight*c.Season[second][stage]
		shares[stage] = overall * c.Weekday[night.Weekday()][stage] * season
	}
	floats.Scale(1/floats.Sum(shares[:]), shares[:])
	return &shares
}

// toCome returns the share of demand that is still to come halfway through each stage.
func (c *Curves) toCome() (shares ByStage) {
	floats.CumSum(shares[:], c.Overall[:])
	floats.AddScaled(shares[:], -0.5, c.Overall[:])
	return shares
}

// tally sets the rooms booked in each stage against those that the curves predict.
type tally struct{ booked, predicted ByStage }

func (t *tally) add(weight float64, other *tally) {
	floats.AddScaled(t.booked[:], weight, other.booked[:])
	floats.AddScaled(t.predicted[:], weight, other.predicted[:])
}

// refit scales factors to match the tally, under a gamma prior that is worth
// that many rooms and has a mean of 1.
func (t *tally) refit(factors *ByStage, priorRooms float64) {
	for stage, factor := range factors {
		factors[stage] = (t.booked[stage] + priorRooms) / (t.predicted[stage]/factor + priorRooms)
	}
}

// fitCurves fits booked = night's level × share × exposure by iterative
// proportional fitting, which is Poisson maximum likelihood. Each night has a
// level of its own, so a stage that is mostly sold out on busy nights does not
// pass for a quiet one.
func fitCurves(entries []entry, kind hotel.Kind) Curves {
	const rounds, guessRooms, priorRooms = 4, 30, 10
	c := guessedCurves()
	for range rounds {
		var overall tally
		c.eachTally(entries, kind, func(_ hotel.Date, t *tally) { overall.add(1, t) })
		for stage, guess := range guessedCurve() {
			c.Overall[stage] = (overall.booked[stage] + guessRooms*guess) / (overall.predicted[stage]/c.Overall[stage] + guessRooms)
		}
		floats.Scale(1/floats.Sum(c.Overall[:]), c.Overall[:])
	}
	dispersion := c.dispersion(entries, kind) // the more rooms come at once, the less each says
	for range rounds / 2 {
		var weekday [7]tally
		c.eachTally(entries, kind, func(night hotel.Date, t *tally) { weekday[night.Weekday()].add(1, t) })
		for i := range weekday {
			weekday[i].refit(&c.Weekday[i], dispersion*priorRooms)
		}
		var season [seasons]tally
		c.eachTally(entries, kind, func(night hotel.Date, t *tally) {
			first, second, weight := seasonsOf(night)
			season[first].add(1-weight, t)
			season[second].add(weight, t)
		})
		for i := range season {
			season[i].refit(&c.Season[i], dispersion*priorRooms)
		}
	}
	return c
}

// eachTally visits every night that was on sale, predicted at its own level.
func (c *Curves) eachTally(entries []entry, kind hotel.Kind, visit func(hotel.Date, *tally)) {
	for i := range entries {
		e := &entries[i]
		shares := c.shares(e.night)
		if seen := e.seen(kind, shares); seen > 0 && e.rooms(kind) > 0 {
			t := tally{booked: e.booked[kind]}
			floats.MulTo(t.predicted[:], shares[:], e.exposure[kind][:])
			floats.Scale(e.rooms(kind)/seen, t.predicted[:])
			visit(e.night, &t)
		}
	}
}

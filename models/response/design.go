package response

import (
	"pricer/models/poisson"
	"pricer/models/recursive"
)

// A cause is a kind of thing that moves bookings. Each has several numbered effects.
type cause int

const (
	// price has the coefficients of the late and the early curve.
	price cause = iota
	// foresight is whatever the prices knew of demand that the other causes do not.
	// It goes with the part of a price that was not random, above base BAR, below it
	// and on both sides, so that only tests can narrow the belief past its doubt.
	foresight
	overall
	rivals
	weekday
	lead
	// fullness is how bookings slow as a night fills, for want of the right room or
	// through a manager's own limits. The time before Pricer tells it from the price.
	fullness
	// takeover and period are changes in bookings at large, since Pricer's rates
	// went on sale and from one period to the next.
	takeover
	period
)

// doubts holds the prior standard deviation of each cause's effects on log bookings.
var doubts = [...]float64{price: 2, foresight: 0.2, overall: 1, rivals: 3, weekday: 0.2, lead: 0.2, fullness: 0.3, takeover: 0.04, period: 0.03}

type effect struct {
	cause
	number int
}

// design numbers the effects as they are met, those of price first.
type design struct {
	index  map[effect]int
	priors []recursive.Normal
}

func newDesign() *design {
	d := &design{index: make(map[effect]int)}
	for i, mean := range both(shape{Usual, Usual / 2}, shape{Usual, Usual / 2}) {
		d.term(price, i, 0)
		d.priors[i].Mean = mean
	}
	return d
}

func (d *design) term(c cause, number int, value float64) poisson.Term {
	i, known := d.index[effect{c, number}]
	if !known {
		i = len(d.priors)
		d.index[effect{c, number}], d.priors = i, append(d.priors, recursive.Normal{Precision: 1 / (doubts[c] * doubts[c])})
	}
	return poisson.Term{Index: i, Value: value}
}

func (d *design) count(a *Arrival, t *Trial) poisson.Count {
	const bands, leads, mostTerms = 4, 20, 16
	band := min(bands-1, int(bands*t.ToCome))
	terms := append(make([]poisson.Term, 0, mostTerms), d.term(overall, 0, 1), d.term(rivals, 0, a.Premium),
		d.term(weekday, bands*int(a.Date.Weekday())+band, 1), d.term(lead, int(leads*t.ToCome), 1),
		d.term(fullness, 0, t.Full), d.term(fullness, 1, 2*max(0, t.Full-0.6)), d.term(fullness, 2, max(0, min(1.5, t.Heading-0.85))))
	if t.Period != 0 {
		x, early, move := climb(t.Price), earliness(t.ToCome), t.Untested-1
		for i, value := range both(x.times(early-1), x.times(-early)) {
			terms = append(terms, poisson.Term{Index: i, Value: value})
		}
		terms = append(terms, d.term(foresight, 0, max(0, move)), d.term(foresight, 1, min(0, move)), d.term(foresight, 2, move),
			d.term(takeover, band, 1), d.term(period, t.Period, 1))
	}
	return poisson.Count{Terms: terms, Position: 2*t.ToCome - 1, Exposure: t.Expected, Count: t.Booked}
}

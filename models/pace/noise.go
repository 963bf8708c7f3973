package pace

import (
	"math"

	"pricer/hotel"
)

// Noise says how far nights stray from their usual demand, and why.
type Noise struct {
	// Lump is the variance of a count of rooms over its mean, given the night's
	// true demand: 1 if rooms are booked one by one, more where groups book.
	Lump float64 `json:"lump"`
	// Surge is the variance of a night's true demand over that expected of it, within a few weeks.
	Surge float64 `json:"surge"`
	// Decay is β in exp(-β × nights), the correlation of two nights' surges.
	Decay float64 `json:"decay"`
}

var guessedNoise = Noise{Lump: 1.5, Surge: 0.06, Decay: 0.25}

// half is the earlier or the later part of a night's bookings.
type half struct{ booked, expected float64 }

// fitNoise tells surges from chance by splitting each night's bookings in two.
// Chance in the earlier half says nothing about the later, so their covariance
// is the variance of the surge; across nights, it gives the correlation.
func (d *Model) fitNoise(entries []entry, events []hotel.Event) Noise {
	const (
		guessNights = 30
		apart       = 3
		// unfitted allows for the season having been fitted to these same nights.
		unfitted = 1.3
	)
	lump := d.fitLump(entries)
	halves := make([][2]half, len(entries))
	for i := range entries {
		halves[i] = d.split(&entries[i], events)
	}
	covariance := func(lag int, guess float64) float64 {
		var r ratio
		for i := lag; i < len(halves); i++ {
			addProduct(&r, halves[i][0], halves[i-lag][1], lump)
			addProduct(&r, halves[i][1], halves[i-lag][0], lump)
		}
		return r.toward(guess, guessNights)
	}
	g := guessedNoise
	surge := max(0.01, min(0.5, covariance(0, g.Surge)))
	correlation := max(0.15, min(0.8, covariance(apart, g.Surge*math.Exp(-apart*g.Decay))/surge))
	return Noise{Lump: lump, Surge: unfitted * surge, Decay: -math.Log(correlation) / apart}
}

// addProduct adds the product of two halves' relative misses, weighted by how well each is measured.
func addProduct(r *ratio, a, b half, lump float64) {
	vague := lump / guessedNoise.Surge / 4
	scale := (a.expected + vague) * (b.expected + vague)
	r.add(1/scale, ratio{(a.booked - a.expected) * (b.booked - b.expected), a.expected * b.expected})
}

// split halves the demand that could have booked, so that a night that sold out early has two halves too.
func (d *Model) split(e *entry, events []hotel.Event) (halves [2]half) {
	shares, usual := d.Curves.shares(e.night), d.expected(e, events)
	seen, sum := e.seen(shares), 0.0
	for stage, share := range shares {
		part, h := share*e.exposure[stage], &halves[0]
		if sum+part/2 > seen/2 {
			h = &halves[1]
		}
		h.booked, h.expected, sum = h.booked+e.booked[stage], h.expected+usual*part, sum+part
	}
	return halves
}

// fitLump is Pearson's dispersion of the stages around each night's own level.
func (d *Model) fitLump(entries []entry) float64 {
	const guessStages, fewestRooms = 50, 0.5
	var r ratio
	d.Curves.eachTally(entries, func(_ hotel.Date, t *tally) {
		night := ratio{0, -1}
		for stage, predicted := range t.predicted {
			if miss := t.booked[stage] - predicted; predicted > fewestRooms {
				night.add(1, ratio{miss * miss / predicted, 1})
			}
		}
		if night.under > 0 {
			r.add(1, night)
		}
	})
	return max(1, r.toward(guessedNoise.Lump, guessStages))
}

package demand

import (
	"pricer/features"
	"pricer/hotel"
)

// Noise says how far nights stray from their usual demand, and why.
type Noise struct {
	// Dispersion is the variance of a count of rooms over its mean, given the night's
	// true demand: about 1 if rooms are booked one by one, and more where groups book.
	Dispersion float64 `json:"dispersion"`
	// Surge is the variance of the quick swing in a night's true demand.
	Surge float64 `json:"surge"`
	// Early and Late are the variances of the swings that only the earlier or the later half of its guests share.
	Early float64 `json:"early"`
	Late  float64 `json:"late"`
}

const guessedSurge = 0.03

// half is the earlier or the later part of a night's bookings.
type half struct{ booked, expected float64 }

// fitNoise splits each night's bookings in two. Chance in the earlier half says nothing
// about the later, so their covariance is the variance of the surge. What each half varies
// by beyond that and chance is its own.
func (d *Model) fitNoise(m *features.Morning, kind hotel.Kind, past []entry) Noise {
	const guessNights, least, most = 30, 0.005, 0.5
	b := &d.Kinds[kind]
	vague := b.Noise.Dispersion / guessedSurge / 8 // a half this large is measured as well as not
	add := func(r *ratio, x, y half, chance float64) {
		r.add(1/(x.expected+vague)/(y.expected+vague), ratio{(x.booked-x.expected)*(y.booked-y.expected) - chance, x.expected * y.expected})
	}
	var shared, earlier, later ratio
	for i := 0; i < len(past) && b.Season != nil; i++ {
		early, late := split(&past[i], kind, b.Curves.shares(past[i].night), d.usual(&past[i], m.Property.Events)[kind])
		add(&shared, early, late, 0)
		add(&earlier, early, early, b.Noise.Dispersion*early.expected)
		add(&later, late, late, b.Noise.Dispersion*late.expected)
	}
	surge := max(least, min(most, shared.toward(guessedSurge, guessNights)))
	own := func(r ratio) float64 { return max(0, min(most, r.toward(guessedSurge, guessNights)-surge)) }
	return Noise{Dispersion: b.Noise.Dispersion, Surge: surge, Early: own(earlier), Late: own(later)}
}

// split halves the demand that could have booked, so that a night that sold out early has two halves too.
func split(e *entry, kind hotel.Kind, shares *ByStage, usual float64) (early, late half) {
	seen, sum := e.seen(kind, shares), 0.0
	for stage, share := range shares {
		part, h := share*e.exposure[kind][stage], &late
		if sum+part/2 > seen/2 {
			h = &early
		}
		h.booked, h.expected, sum = h.booked+e.booked[kind][stage], h.expected+usual*part, sum+part
	}
	return early, late
}

// dispersion is Pearson's, of the stages around each night's own level.
func (c *Curves) dispersion(past []entry, kind hotel.Kind) float64 {
	const guess, guessStages, least = 1.2, 50, 0.5
	var r ratio
	c.eachTally(past, kind, func(_ hotel.Date, t *tally) {
		night := ratio{0, -1}
		for stage, predicted := range t.predicted {
			// A stage that was hardly expected weighs less, or one stray would outweigh a thousand.
			miss := t.booked[stage] - predicted
			night.add(1, ratio{miss * miss / max(1, predicted), min(1, predicted)})
		}
		if night.under > 0 {
			r.add(1, night)
		}
	})
	return max(least, r.toward(guess, guessStages))
}

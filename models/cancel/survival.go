package cancel

import (
	"iter"
	"math"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/regress"
)

// Risk is one hold under a model. It is not safe to share.
type Risk struct {
	*features.Hold
	hazards *hazards
}

// hazards are those of one profile, worked out as they are needed.
type hazards struct {
	weights []float64
	layout  *layout
	profile profile
	odds    float64               // the factor by which outcomes correct the odds of staying
	logKeep [stages][ages]float64 // log(1 - hazard)
}

func (z *hazards) at(s spell) float64 {
	cell := &z.logKeep[s.stage][s.age]
	if *cell == 0 {
		logOdds := sumOf(z.weights, z.layout.inputs(make([]int32, 0, maxInputs), z.profile, s.stage, s.age))
		*cell = math.Log(regress.Sigmoid(-logOdds))
	}
	return *cell
}

func sumOf(weights []float64, inputs []int32) (sum float64) {
	for _, i := range inputs {
		sum += weights[i]
	}
	return sum
}

// Chance returns the probability that the hold is stayed, given that it was on
// the books on the morning of day.
func (r Risk) Chance(day hotel.Date) float64 { return r.corrected(r.lasting(day), day) }

// corrected scales the odds of a stay that has not begun.
func (r Risk) corrected(chance float64, day hotel.Date) float64 {
	if day > r.Arrival {
		return chance
	}
	return r.hazards.odds * chance / (r.hazards.odds*chance + 1 - chance)
}

// lasting returns the chance to get through every day from day to the departure.
func (r Risk) lasting(day hotel.Date) float64 {
	logChance := 0.0
	for s := range spells(r.Hold, day, r.Departure-1) {
		logChance += float64(s.days) * r.hazards.at(s)
	}
	return math.Exp(logChance)
}

// Chances fills into with Chance(first), Chance(first+1) and so on, for mornings
// before the departure.
func (r Risk) Chances(first hotel.Date, into []float64) {
	chance, day := r.lasting(first), first
	for s := range spells(r.Hold, first, first.Add(len(into)-1)) {
		rise := math.Exp(-r.hazards.at(s))
		for range s.days {
			into[day-first] = r.corrected(min(chance, 1), day)
			chance, day = chance*rise, day+1
		}
	}
}

// Risks yields the holds of b, ended or not, that depart after the given night.
func (m *Model) Risks(b *features.Books, after hotel.Date) iter.Seq[Risk] {
	return m.risks(b.Holds, m.Words.bookings(b.Holds, after))
}

func (m *Model) risks(holds []features.Hold, bookings []booking) iter.Seq[Risk] {
	return func(yield func(Risk) bool) {
		l := newLayout(&m.Words)
		known := make(map[profile]*hazards)
		for _, booking := range bookings {
			z := known[booking.profile]
			if z == nil {
				z = &hazards{weights: m.Hazard, layout: &l, profile: booking.profile, odds: math.Exp(sumOf(m.Outcome, l.attributes(nil, booking.profile)))}
				known[booking.profile] = z
			}
			if !yield(Risk{&holds[booking.index], z}) {
				return
			}
		}
	}
}

// Package cancel gives each reservation on the books its chance to be stayed.
//
// A logistic regression gives the hazard: the chance to be cancelled on one day,
// or not to show, given the booking, its age and the days left. The chance to
// stay is the product of 1 - hazard over the days that are left, so it rises as a
// booking survives. Bookings that are still open count for the days that they
// have lasted, so the model learns from a hotel's first weeks.
package cancel

import (
	"fmt"
	"math"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/regress"
)

const (
	// memory is the span of nights that the model learns from.
	memory = 3 * hotel.Year
	// With no evidence, about one booking in 400 is lost each day before arrival,
	// and one in 100,000 each day of a stay.
	priorLogOdds, priorInHouse = -6, -11.5
)

var (
	HalfLife = 364.0
	Penalty  = 6.0
	BlockPow = 1.0
)

// Model is a fitted hazard. It is immutable and can be stored as JSON.
type Model struct {
	Words   vocabulary `json:"words"`
	Weights []float64  `json:"weights"`
}

// Fit learns the hazard from every day that a reservation has spent on m's books.
func Fit(m *features.Morning) (*Model, error) {
	model := &Model{Words: learnVocabulary(m.Holds)}
	l := newLayout(&model.Words)
	var risks exposure
	for _, b := range model.Words.bookings(m.Holds, m.AsOf-memory) {
		risks.add(&m.Holds[b.index], b, m.AsOf)
	}
	prior := make([]float64, l.size)
	prior[0], prior[firstStage+inHouse] = priorLogOdds, priorInHouse
	var err error
	if model.Weights, err = regress.Logistic(risks.trials(&l), prior, Penalty); err != nil {
		return nil, fmt.Errorf("learning cancellations: %w", err)
	}
	return model, nil
}

// exposure counts the days at risk and the losses of each profile, in the order
// in which the profiles were met.
type exposure struct {
	index    map[profile]int
	profiles []profile
	counts   []*[stages][ages]struct{ days, losses float64 }
}

// add counts a hold. The rooms of a block tend to go together, so that a block of
// n weighs √n, and the weight of a booking halves with each year since its stay.
func (e *exposure) add(h *features.Hold, b booking, asOf hotel.Date) {
	i, met := e.index[b.profile]
	if !met {
		if e.index == nil {
			e.index = make(map[profile]int)
		}
		i, e.index[b.profile] = len(e.profiles), len(e.profiles)
		e.profiles, e.counts = append(e.profiles, b.profile), append(e.counts, new([stages][ages]struct{ days, losses float64 }))
	}
	weight := float64(h.Rooms) / math.Pow(b.block, BlockPow) * math.Exp2(-float64(max(0, asOf-h.Arrival))/HalfLife)
	var last spell
	for last = range spells(h, h.From+1, min(h.Until, h.Departure-1, asOf-1)) {
		e.counts[i][last.stage][last.age].days += weight * float64(last.days)
	}
	if h.Lost && last.days > 0 {
		e.counts[i][last.stage][last.age].losses += weight
	}
}

func (e *exposure) trials(l *layout) []regress.Trials {
	var trials []regress.Trials
	var inputs []int32
	for i, p := range e.profiles {
		for stage := range stages {
			for age, c := range &e.counts[i][stage] {
				if c.days > 0 {
					if cap(inputs) < 32 {
						inputs = make([]int32, 0, 1<<14)
					}
					inputs = l.inputs(inputs, p, stage, age)
					trials = append(trials, regress.Trials{Inputs: inputs, Count: c.days, Events: c.losses})
					inputs = inputs[len(inputs):]
				}
			}
		}
	}
	return trials
}

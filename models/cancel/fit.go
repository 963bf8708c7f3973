// Package cancel gives each reservation on the books its chance to be stayed.
//
// A logistic regression gives the hazard: the chance to be cancelled on one day,
// or not to show, given the booking, its age and the days left. The chance to
// stay is the product of 1 - hazard over the days that are left, so it rises as a
// booking survives. Bookings that are still open count for the days that they
// have lasted, so the model learns from a hotel's first weeks.
//
// Some kinds of booking are doomed however long they last, which a hazard is slow
// to learn. A second regression, on how stays turned out, corrects the odds.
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
	// It takes about this many losses to move a coefficient halfway from its prior.
	penalty = 6
)

// landmarks are the days before arrival at which chances are set against outcomes.
var landmarks = [...]int{2, 7, 15, 30, 60, 120}

// Model is a hotel's way of losing bookings. It is immutable and can be stored as JSON.
type Model struct {
	Words   vocabulary `json:"words"`
	Hazard  []float64  `json:"hazard"`
	Outcome []float64  `json:"outcome"`
}

// Fit learns from every day that a reservation has spent on m's books.
func Fit(m *features.Morning) (*Model, error) {
	words := learnVocabulary(m.Holds)
	l, bookings := newLayout(&words), words.bookings(m.Holds, m.AsOf-memory)
	model := &Model{Words: words, Outcome: make([]float64, l.size)}

	prior := make([]float64, l.size)
	prior[0], prior[firstStage+inHouse] = priorLogOdds, priorInHouse
	var err error
	if model.Hazard, err = regress.Logistic(daysAtRisk(m.Books, bookings, &l), prior, penalty); err != nil {
		return nil, fmt.Errorf("learning when bookings cancel: %w", err)
	}
	if model.Outcome, err = regress.Logistic(model.outcomes(m.Books, bookings, &l), model.Outcome, penalty); err != nil {
		return nil, fmt.Errorf("learning which bookings stay: %w", err)
	}
	return model, nil
}

// weight is what a hold counts for. The rooms of a block tend to go together, so
// they share one vote, and a vote halves with each year since its stay.
func weight(h *features.Hold, asOf hotel.Date) float64 {
	return float64(h.Rooms) / float64(h.Block) * math.Exp2(-float64(max(0, asOf-h.Arrival))/hotel.Year)
}

// daysAtRisk counts, for each profile, stage and age, the days on the books and
// the losses among them.
func daysAtRisk(books *features.Books, bookings []booking, l *layout) (trials []regress.Trials) {
	var counts tallies[[stages][ages]struct{ days, losses float64 }]
	for _, b := range bookings {
		h, count := &books.Holds[b.index], counts.of(b.profile)
		w := weight(h, books.AsOf)
		var last spell
		for last = range spells(h, h.From+1, min(h.Until, h.Departure-1, books.AsOf-1)) {
			count[last.stage][last.age].days += w * float64(last.days)
		}
		if h.Lost && last.days > 0 {
			count[last.stage][last.age].losses += w
		}
	}
	for _, p := range counts.order {
		for stage, byAge := range counts.of(p) {
			for age, c := range byAge {
				if c.days > 0 {
					trials = append(trials, regress.Trials{Inputs: l.inputs(make([]int32, 0, maxInputs), p, stage, age), Count: c.days, Events: c.losses})
				}
			}
		}
	}
	return trials
}

// outcomes counts, for each profile and landmark, the stays that were due by now
// and those that took place. The hazard's own odds are the offset.
func (m *Model) outcomes(books *features.Books, bookings []booking, l *layout) (trials []regress.Trials) {
	var counts tallies[[len(landmarks)]struct{ due, expected, stayed float64 }]
	for r := range m.risks(books.Holds, bookings) {
		if r.Arrival >= books.AsOf || (r.Until != features.Open && !r.Lost) {
			continue
		}
		count, w := counts.of(r.hazards.profile), weight(r.Hold, books.AsOf)
		for i, days := range landmarks {
			if day := r.Arrival.Add(-days); r.On(day) {
				count[i].due += w
				count[i].expected += w * r.lasting(day)
				if !r.Lost {
					count[i].stayed += w
				}
			}
		}
	}
	for _, p := range counts.order {
		inputs := l.attributes(nil, p)
		for _, c := range counts.of(p) {
			if 0 < c.expected && c.expected < c.due {
				trials = append(trials, regress.Trials{Inputs: inputs, Offset: math.Log(c.expected / (c.due - c.expected)), Count: c.due, Events: c.stayed})
			}
		}
	}
	return trials
}

// tallies keeps a count for each profile, and the order in which they were met, so
// that sums come out the same every time.
type tallies[Count any] struct {
	order  []profile
	counts map[profile]*Count
}

func (t *tallies[Count]) of(p profile) *Count {
	count := t.counts[p]
	if count == nil {
		if t.counts == nil {
			t.counts = make(map[profile]*Count)
		}
		count = new(Count)
		t.order, t.counts[p] = append(t.order, p), count
	}
	return count
}

package demand

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/recursive"
)

// usual returns the night's whole demand of each kind, before its own bookings are seen.
func (d *Model) usual(e *entry, events []hotel.Event) (rooms [hotel.Kinds]float64) {
	in := d.Calendar.inputs(e.night, events)
	for kind := range rooms {
		if season := d.Kinds[kind].Season; season != nil {
			rooms[kind] = math.Exp(floats.Dot(season, in))
		}
	}
	uplift, _ := d.Calendar.newEvent(e.night, events)
	rooms[hotel.Public] *= (1 + uplift) * d.Competitors.lift(e.market)
	return rooms
}

// fitSeason regresses log demand on the calendar by quasi-likelihood. Each round
// takes the nights' misses to follow the law of surges, and runs recursive least
// squares on their surprises, so that a busy month is not thirty separate proofs.
func (d *Model) fitSeason(m *features.Morning, kind hotel.Kind, past []entry) {
	const (
		rounds = 3
		// With no history, the public fills guessedShare of the hotel.
		guessedShare = 0.5
		// A night with no listed event counts for no more than outlier standard deviations,
		// so that one concert does not raise every later year.
		outlier = 1.7
	)
	b := &d.Kinds[kind]
	all, seen := ratio{}, make([]float64, len(past))
	for i := range past {
		seen[i] = past[i].seen(kind, b.Curves.shares(past[i].night))
		all.add(1, ratio{past[i].rooms(kind), seen[i]})
	}
	if b.Season = nil; all.over == 0 && kind != hotel.Public {
		return
	}
	b.Season = make([]float64, len(d.Calendar.inputs(d.Calendar.Until, nil)))
	level := math.Log(all.toward(guessedShare*float64(m.Property.Rooms), 0.1)) / constantPrior
	b.Season[0] = level
	design, rows := make([]inputs, len(past)), make([][]float64, len(past))
	for i := range past {
		design[i] = d.Calendar.inputs(past[i].night, m.Property.Events)
	}
	measurements := make([]recursive.Measurement, len(past))
	for range rounds {
		for i, in := range design {
			fitted := floats.Dot(b.Season, in)
			p := pace{booked: past[i].rooms(kind), expected: seen[i] * math.Exp(fitted), seen: 1}
			measurements[i] = b.measure(p)
			miss := min(p.miss(), outlier*math.Sqrt(b.variance(p)))
			if listed(m.Property.Events, past[i].night, 0) {
				miss = min(p.miss(), math.Log1p(max(0, p.miss())))
			} else if listed(m.Property.Events, past[i].night, reach) {
				measurements[i].Noise = math.Inf(1) // its guests stay on, so the nights beside it are not ordinary
			}
			rows[i] = append(append(rows[i][:0], in...), fitted-level*constantPrior+miss)
		}
		process, regression := recursive.NewProcess(b.lasting(), measurements), recursive.NewLeastSquares(slices.Repeat([]float64{1}, len(b.Season)))
		process.Surprises(rows)
		for i, row := range rows {
			if weight := process.Precision(i); weight > 0 {
				regression.Observe(row[:len(b.Season)], row[len(b.Season)], weight)
			}
		}
		b.Season = regression.Theta
		b.Season[0] += level
	}
}

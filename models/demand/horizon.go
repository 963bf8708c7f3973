package demand

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pricer/hotel"
	"pricer/models/recursive"
)

const (
	// halfLife is the number of later nights that halve a night's weight.
	halfLife = 4 * hotel.Year
	// minSpread keeps a signal that hardly moved in the past from being blown up.
	minSpread = 0.02
)

// A horizon is the regression for one number of days out.
type horizon struct {
	DaysOut  int            `json:"days_out"`
	Scales   [signals]scale `json:"scales"`
	Weights  []float64      `json:"weights"`
	Pickup   [7]float64     `json:"pickup"` // by weekday
	Interval interval       `json:"interval"`
}

// An example is a night that is over, as it stood some days before.
type example struct {
	night hotel.Date
	position
	final float64
	x     []float64
}

// fitHorizon learns from examples in the order of their nights. Each comes with
// its calendar inputs, whose families are given.
func fitHorizon(daysOut int, examples []example, calendar []family) (horizon, error) {
	h := horizon{DaysOut: daysOut, Scales: scalesOf(examples), Pickup: usualPickup(examples)}
	var in inputs
	for i := range examples {
		e := &examples[i]
		in = inputs{append(make([]float64, 0, len(calendar)+fullnessSteps+signals), e.x...), append(in.families[:0], calendar...)}
		in.addPosition(&e.position, &h.Scales)
		e.x = in.values
	}
	t, err := learnSettings(examples, in.families)
	if err != nil {
		return h, err
	}
	var forecasts []float64
	h.Weights, forecasts = replay(examples, t, daysOut)
	h.Interval = fitInterval(examples, forecasts)
	return h, nil
}

func scalesOf(examples []example) (scales [signals]scale) {
	for s := range scales {
		var m recursive.Moments
		for i := range examples {
			m = m.Observe(examples[i].signals[s])
		}
		scales[s] = scale{m.Mean, math.Sqrt(m.Variance() + minSpread*minSpread)}
	}
	return scales
}

// replay goes through history with recursive least squares. It returns the last
// coefficients, and each example's forecast from the nights that were over on its
// morning. Where those are under half of the nights before it, the first half
// stands in, so that a young hotel has errors to measure at every horizon.
func replay(examples []example, t *settings, daysOut int) (weights, forecasts []float64) {
	learner := recursive.NewLeastSquares(t.variances())
	forecasts = make([]float64, len(examples))
	next := 0
	for i, row := range t.rows {
		for ; next < len(examples) && next/2 <= i && examples[next].night.Add(-daysOut) <= examples[i].night; next++ {
			e := &examples[next]
			forecasts[next] = e.rooms(floats.Dot(learner.Theta, e.x))
		}
		if i%7 == 0 {
			learner.Forget(math.Exp2(-7.0 / halfLife))
		}
		learner.Observe(row.X, row.Y, row.Weight)
	}
	return slices.Clone(learner.Theta), forecasts
}

// fill returns the log odds of the night's fill. in holds its calendar inputs.
func (h *horizon) fill(in *inputs, p *position) float64 {
	defer in.truncate(len(in.values))
	in.addPosition(p, &h.Scales)
	return floats.Dot(h.Weights, in.values)
}

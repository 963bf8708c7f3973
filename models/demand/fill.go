package demand

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"pricer/models/recursive"
)

// horizons are the days out at which a fill is learned.
var horizons = [...]int{0, 1, 3, 7, 14, 30, 60, 90, 150}

// A fill is what the hotel's nights have ended with from one horizon, against what was expected.
type fill struct {
	// Weights multiply the signals, less their Means.
	Weights signals `json:"weights"`
	Means   signals `json:"means"`
	// Below and Above are the multiples of its spread by which one night in ten misses on each side.
	Below float64 `json:"below"`
	Above float64 `json:"above"`
}

// An example is a night that is over, as it stood at a horizon.
type example struct {
	position
	final float64
}

func (f *fill) correction(p *position) float64 {
	return floats.Dot(f.Weights[:], p.signals[:]) - floats.Dot(f.Weights[:], f.Means[:])
}

const (
	// carry is the share of a night's miss that the next repeats, since stays span nights.
	carry = 0.25
	// outlier is the miss, in mean misses, beyond which a night counts for less, and
	// rounds the number of times that the weights are revised.
	outlier, rounds = 0.5, 4
	// The prior, that nights end as expected, is worth this many nights for the constant and for each signal.
	constantNights, signalNights = 20, 0.7
	// unseenErrors is how much larger errors are on nights that the model was not fitted to.
	unseenErrors = 1.17
)

// fitFill regresses the misses in the fill on the signals, by ridge regression with
// Huber's weights, which bring it near to the median. The examples are in order of night.
func fitFill(examples []example) (f fill) {
	for i := range examples {
		floats.AddScaled(f.Means[1:], 1/float64(len(examples)), examples[i].signals[1:])
	}
	rows, misses := make([]signals, len(examples)), make([]float64, len(examples))
	for i := range examples {
		e := &examples[i]
		floats.SubTo(rows[i][:], e.signals[:], f.Means[:])
		misses[i] = e.fill(e.final) - e.expected
	}
	for i := len(rows) - 1; i > 0; i-- {
		floats.AddScaled(rows[i][:], -carry, rows[i-1][:])
		misses[i] -= carry * misses[i-1]
	}
	prior := slices.Repeat([]float64{1 / signalNights}, len(f.Weights))
	prior[0] = 1.0 / constantNights
	sizes, limit := make([]float64, len(rows)), 1.0
	for range rounds {
		regression := recursive.NewLeastSquares(prior)
		for i := range rows {
			regression.Observe(rows[i][:], misses[i], limit/max(limit, sizes[i]))
		}
		f.Weights = signals(regression.Theta)
		for i := range rows {
			sizes[i] = math.Abs(misses[i] - floats.Dot(f.Weights[:], rows[i][:]))
		}
		limit = max(1e-6, outlier*floats.Sum(sizes)/float64(max(1, len(sizes))))
	}
	f.Below, f.Above = f.interval(examples)
	return f
}

// interval returns the first and last deciles of the errors over their spreads, drawn toward a normal law's.
func (f *fill) interval(examples []example) (below, above float64) {
	const tail, normal, guessNights = 0.1, 1.2816, 30
	if len(examples) == 0 {
		return unseenErrors * normal, unseenErrors * normal
	}
	errors := make([]float64, len(examples))
	for i := range examples {
		e := &examples[i]
		rooms := e.rooms(e.expected + f.correction(&e.position))
		errors[i] = (e.final - rooms) / e.spread(rooms)
	}
	slices.Sort(errors)
	side := func(decile float64) float64 {
		var r ratio
		r.add(float64(len(errors)), ratio{max(0, decile), 1})
		return unseenErrors * r.toward(normal, guessNights)
	}
	return side(-stat.Quantile(tail, stat.Empirical, errors, nil)), side(stat.Quantile(1-tail, stat.Empirical, errors, nil))
}

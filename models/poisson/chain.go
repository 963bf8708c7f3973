package poisson

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
)

// chain is the law of the days' levels: the sum of a slow swing, a quick one and
// each day's own luck. The swings are first-order autoregressions.
type chain struct {
	// quick and own are variances.
	quick, own float64
}

// slowVariance is not fitted but wide, so that months apart are hardly compared.
const slowVariance = 0.1

// lasting is the share of each swing, slow and quick, that is left a day later.
var lasting = pair{0.97, 0.7}

var guessedChain = chain{quick: 0.05, own: 0.02}

// filter is a Kalman filter for readings of the levels, with one step for each day.
type filter []struct {
	// variance is that of the day's surprise, and gain how far it moves tomorrow's swings.
	variance float64
	gain     pair
}

// filter returns the filter for readings with the given noise variances.
func (c chain) filter(noises []float64) filter {
	f, fresh := make(filter, len(noises)), pair{slowVariance, c.quick}
	doubt := covariance{{fresh[0], 0}, {0, fresh[1]}}
	for day, noise := range noises {
		link := doubt.times(pair{1, 1})
		variance := link[0] + link[1] + c.own + noise
		for i := range link {
			for j := range link {
				doubt[i][j] = lasting[i] * lasting[j] * (doubt[i][j] - link[i]*link[j]/variance)
			}
			doubt[i][i] += (1 - lasting[i]*lasting[i]) * fresh[i]
			f[day].gain[i] = lasting[i] * link[i] / variance
		}
		f[day].variance = variance
	}
	return f
}

// whiten turns each column of readings into its surprises, over their standard deviations.
func (f filter) whiten(readings *mat.Dense) *mat.Dense {
	surprises := mat.DenseCopyOf(readings)
	swings := make([]pair, surprises.RawMatrix().Cols)
	for day, step := range f {
		row := surprises.RawRowView(day)
		for i, s := range swings {
			row[i] -= s[0] + s[1]
			swings[i] = pair{lasting[0]*s[0] + step.gain[0]*row[i], lasting[1]*s[1] + step.gain[1]*row[i]}
		}
		floats.Scale(1/math.Sqrt(step.variance), row)
	}
	return surprises
}

// smooth returns each day's level, given the readings of all the days.
func (c chain) smooth(readings, noises []float64) []float64 {
	f := c.filter(noises)
	levels := f.whiten(mat.NewDense(len(f), 1, readings)).RawMatrix().Data
	var later pair
	for day := len(f) - 1; day >= 0; day-- {
		pull := levels[day]/math.Sqrt(f[day].variance) - f[day].gain[0]*later[0] - f[day].gain[1]*later[1]
		levels[day], later = readings[day]-noises[day]*pull, pair{pull + lasting[0]*later[0], pull + lasting[1]*later[1]}
	}
	return levels
}

// refit returns the most probable chain, searching from c. The prior is log-normal around the guess.
func (c chain) refit(readings, noises []float64) (chain, error) {
	const evaluations = 20
	at := func(x []float64) chain {
		return chain{guessedChain.quick * math.Exp(x[0]), guessedChain.own * math.Exp(x[1])}
	}
	deviance := func(x []float64) float64 {
		f := at(x).filter(noises)
		sum := floats.Dot(x, x)
		for day, surprise := range f.whiten(mat.NewDense(len(f), 1, readings)).RawMatrix().Data {
			sum += surprise*surprise + math.Log(f[day].variance)
		}
		return sum
	}
	from := []float64{math.Log(c.quick / guessedChain.quick), math.Log(c.own / guessedChain.own)}
	best, err := optimize.Minimize(optimize.Problem{Func: deviance}, from, &optimize.Settings{FuncEvaluations: evaluations}, &optimize.NelderMead{SimplexSize: 0.4})
	if err != nil {
		return c, err
	}
	return at(best.X), nil
}

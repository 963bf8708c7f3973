package poisson

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"

	"pricer/models/recursive"
)

// chain is the law of the days' levels: the sum of a slow swing, a quick one and
// each day's own luck. The swings are first-order autoregressions.
type chain struct {
	// quick and own are variances.
	quick, own float64
}

// slowVariance is not fitted but wide, so that months apart are hardly compared.
const slowVariance = 0.1

// lasting is the share of each swing that is left a day later.
var lasting = recursive.BySwing{0.97, 0.7, 0}

var guessedChain = chain{quick: 0.05, own: 0.02}

func (c chain) loadings(int) recursive.BySwing {
	return recursive.BySwing{math.Sqrt(slowVariance), math.Sqrt(c.quick), math.Sqrt(c.own)}
}

// process returns the belief about the levels, for readings with the given noise variances.
func (c chain) process(noises []float64) *recursive.Process {
	measurements, loadings := make([]recursive.Measurement, len(noises)), c.loadings(0)
	for day, noise := range noises {
		measurements[day] = recursive.Measurement{Loadings: loadings, Noise: noise}
	}
	return recursive.NewProcess(lasting, measurements)
}

// whiten turns each column of readings into its surprises, over their standard deviations.
func whiten(p *recursive.Process, readings *mat.Dense) *mat.Dense {
	surprises := mat.DenseCopyOf(readings)
	rows := make([][]float64, surprises.RawMatrix().Rows)
	for day := range rows {
		rows[day] = surprises.RawRowView(day)
	}
	p.Surprises(rows)
	for day, row := range rows {
		floats.Scale(math.Sqrt(p.Precision(day)), row)
	}
	return surprises
}

// refit returns the most probable chain, searching from c. The prior is log-normal around the guess.
func (c chain) refit(readings, noises []float64) (chain, error) {
	const evaluations = 20
	at := func(x []float64) chain {
		return chain{guessedChain.quick * math.Exp(x[0]), guessedChain.own * math.Exp(x[1])}
	}
	deviance := func(x []float64) float64 {
		p := at(x).process(noises)
		sum := floats.Dot(x, x)
		for day, surprise := range whiten(p, mat.NewDense(len(noises), 1, readings)).RawMatrix().Data {
			sum += surprise*surprise - math.Log(p.Precision(day))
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

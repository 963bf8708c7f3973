package poisson

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"pricer/models/recursive"
)

// pair holds a number for a day's level and one for its tilt.
type pair [2]float64

// covariance is that of a pair.
type covariance [2]pair

func (c *covariance) times(p pair) pair {
	return pair{c[0][0]*p[0] + c[0][1]*p[1], c[1][0]*p[0] + c[1][1]*p[1]}
}

// The tilts' variance and the dispersion start from guesses, which weigh as much as that many days.
const guessedTilt, guessedDispersion, guessDays = 0.03, 1.3, 10

// fit is the state of the search.
type fit struct {
	days   []Day
	priors []recursive.Normal

	beta                     *mat.VecDense
	levels, tilts            []float64
	chain                    chain
	tiltVariance, dispersion float64
	// peaks holds the variance of each day's level beyond the chain's. It is a part of noises.
	peaks []float64

	// curvature and slope are those of the log posterior in beta.
	curvature *mat.SymDense
	slope     *mat.VecDense
	// readings holds the level that each day's own counts show, with a variance in noises.
	// A row of shifts says how far that reading falls as each coefficient rises.
	readings, noises []float64
	shifts           *mat.Dense
}

func newFit(days []Day, priors []recursive.Normal) *fit {
	n, p := len(days), len(priors)
	f := &fit{days: days, priors: priors, beta: mat.NewVecDense(p, nil), levels: make([]float64, n), tilts: make([]float64, n), peaks: make([]float64, n),
		chain: guessedChain, tiltVariance: guessedTilt, dispersion: guessedDispersion, curvature: mat.NewSymDense(p, nil), slope: mat.NewVecDense(p, nil),
		readings: make([]float64, n), noises: make([]float64, n), shifts: mat.NewDense(n, p, nil)}
	for i, prior := range priors {
		f.beta.SetVec(i, prior.Mean)
	}
	for day, counts := range days {
		count, mean := 3.0, 3.0 // so that a day with few counts starts near zero
		for i := range counts {
			count, mean = count+counts[i].Count, mean+f.mean(day, &counts[i])
		}
		f.levels[day] = math.Log(count / mean)
	}
	return f
}

func (f *fit) mean(day int, c *Count) float64 {
	sum, beta := f.levels[day]+f.tilts[day]*c.Position, f.beta.RawVector().Data
	for _, t := range c.Terms {
		sum += t.Value * beta[t.Index]
	}
	return c.Exposure * math.Exp(sum)
}

// linearise finds the curvature and the slope, with the levels and tilts
// integrated out: first from the counts within each day, then from the days' readings.
func (f *fit) linearise() {
	f.curvature.Zero()
	f.shifts.Zero()
	for i, prior := range f.priors {
		f.curvature.SetSym(i, i, prior.Precision)
		f.slope.SetVec(i, prior.Precision*(prior.Mean-f.beta.AtVec(i)))
	}
	w := within{fit: f, links: make([]pair, len(f.priors))}
	for day := range f.days {
		w.add(day)
	}
	f.tiltVariance = (w.squares + guessDays*guessedTilt) / (w.fitted + guessDays)
	f.dispersion = max(1, (w.pearson+guessDays*guessedDispersion)/(max(0, w.freedom)+guessDays))

	process := f.chain.process(f.noises)
	shifts := whiten(process, f.shifts).T()
	f.curvature.SymRankK(f.curvature, 1, shifts)
	var pull mat.VecDense
	pull.MulVec(shifts, whiten(process, mat.NewDense(len(f.days), 1, f.readings)).ColView(0))
	f.slope.AddVec(f.slope, &pull)
}

// move takes a step in the coefficients, and brings the chain and the levels up to date.
func (f *fit) move(step *mat.VecDense) (err error) {
	f.beta.AddVec(f.beta, step)
	for day := range f.readings {
		f.readings[day] -= mat.Dot(f.shifts.RowView(day), step)
	}
	if f.chain, err = f.chain.refit(f.readings, f.noises); err != nil {
		return err
	}
	for day, belief := range f.chain.process(f.noises).Posterior(f.readings, f.chain.loadings) {
		level := belief.Mean + (f.readings[day]-belief.Mean)*f.peaks[day]/f.noises[day]
		f.levels[day] = min(level, f.levels[day]+1) // a step up an exponential overshoots
	}
	f.findPeaks()
	return nil
}

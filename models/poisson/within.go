package poisson

import "slices"

// within adds to the fit what each day's counts say whatever its level.
type within struct {
	*fit
	// touched lists the day's coefficients, and links holds their curvature against its level and tilt.
	touched []int
	links   []pair
	// squares sums those of the tilts, and fitted the degrees of freedom that they used.
	squares, fitted float64
	// pearson sums the squared residuals, and freedom the degrees left to them.
	pearson, freedom float64
}

// add takes a day's counts, then takes off what its level and tilt could explain
// just as well, as a Schur complement. It leaves the day's reading in the fit.
func (w *within) add(day int) {
	own, doubt := w.addCounts(day)
	curvature, slope := w.curvature.RawSymmetric(), w.slope.RawVector().Data
	for _, i := range w.touched {
		shift, row := doubt.times(w.links[i]), curvature.Data[i*curvature.Stride:]
		slope[i] -= shift[0]*own[0] + shift[1]*own[1]
		for _, j := range w.touched {
			row[j] -= shift[0]*w.links[j][0] + shift[1]*w.links[j][1]
		}
		w.shifts.Set(day, i, shift[0])
	}
	clear(w.links)
	w.touched = w.touched[:0]

	step, tilted := doubt.times(own), 1-doubt[1][1]/w.tiltVariance
	w.readings[day], w.noises[day] = w.levels[day]+step[0], doubt[0][0]+w.peaks[day]
	w.tilts[day] += max(-1, min(1, step[1]))
	w.squares, w.fitted = w.squares+w.tilts[day]*w.tilts[day], w.fitted+tilted
	w.freedom -= tilted + w.chain.own/(w.chain.own+w.noises[day])
}

// addCounts returns the slope in the day's level and tilt, and the inverse of their curvature.
func (w *within) addCounts(day int) (own pair, doubt covariance) {
	const vague = 1e-6 // the precision of the reading of a day without counts
	curvature, slope := w.curvature.RawSymmetric(), w.slope.RawVector().Data
	level, cross, tilt := vague, 0.0, 1/w.tiltVariance
	own[1] = -w.tilts[day] / w.tiltVariance
	for i := range w.days[day] {
		c := &w.days[day][i]
		mean, at := w.mean(day, c), c.Position
		weight, miss := mean/w.dispersion, (c.Count-mean)/w.dispersion
		level, cross, tilt, own = level+weight, cross+weight*at, tilt+weight*at*at, pair{own[0] + miss, own[1] + miss*at}
		for _, t := range c.Terms {
			row, link, x := curvature.Data[t.Index*curvature.Stride:], &w.links[t.Index], weight*t.Value
			for _, other := range c.Terms {
				row[other.Index] += x * other.Value
			}
			slope[t.Index], link[0], link[1] = slope[t.Index]+t.Value*miss, link[0]+x, link[1]+x*at
			if !slices.Contains(w.touched, t.Index) {
				w.touched = append(w.touched, t.Index)
			}
		}
		// A count that was hardly expected weighs less, or one stray would outweigh a thousand.
		w.pearson, w.freedom = w.pearson+(c.Count-mean)*(c.Count-mean)/max(1, mean), w.freedom+min(1, mean)
	}
	determinant := level*tilt - cross*cross
	return own, covariance{{tilt / determinant, -cross / determinant}, {-cross / determinant, level / determinant}}
}

package poisson

import (
	"slices"

	"gonum.org/v1/gonum/stat"
)

// findPeaks gives a day that stands far above those around it more variance of its own.
// A normal chain alone would shrink the peak, and leave the rest of it to whichever
// regressor is high on such days.
func (f *fit) findPeaks() {
	const span, ordinary, widening = 14, 0.3, 2
	var around []float64
	for day, level := range f.levels {
		around = append(around[:0], f.levels[max(0, day-span):min(len(f.levels), day+span+1)]...)
		slices.Sort(around)
		excess := max(0, level-stat.Quantile(0.5, stat.Empirical, around, nil)-ordinary)
		f.peaks[day] = widening * excess * excess
	}
}

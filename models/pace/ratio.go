package pace

import (
	"math"

	"pricer/hotel"
)

// ratio is a quotient of two sums.
type ratio struct{ over, under float64 }

func (r *ratio) add(weight float64, other ratio) {
	r.over += weight * other.over
	r.under += weight * other.under
}

// toward returns the quotient, drawn to guess as if it had been seen with that weight.
func (r *ratio) toward(guess, weight float64) float64 {
	return (r.over + weight*guess) / (r.under + weight)
}

// wheel holds a ratio for each day of a year whose end meets its start.
type wheel [hotel.Year]ratio

// smooth sums every stride-th day around each under a Gaussian kernel of height 1.
func (w *wheel) smooth(width float64, stride int) *wheel {
	var smoothed wheel
	steps := int(3*width) / stride
	for step := -steps; step <= steps; step++ {
		away := step * stride
		weight := math.Exp(-float64(away*away) / (2 * width * width))
		for day := range smoothed {
			smoothed[day].add(weight, w[(day+away+hotel.Year)%hotel.Year])
		}
	}
	return &smoothed
}

package models

import "math"

// Scaler gives each input a mean of 0 and a deviation of at most 1. It holds
// inputs within the range that training saw, so no model extrapolates, and an
// input that never varied has no effect.
type Scaler struct {
	Low  Vector `json:"low"`
	High Vector `json:"high"`
	Mean Vector `json:"mean"`
	Gain Vector `json:"gain"`
}

// maxScore bounds a scaled input, so that a rare value cannot drown the others.
const maxScore = 5

// NewScaler measures at least one example.
func NewScaler(examples Examples) Scaler {
	s := Scaler{Low: examples[0].Inputs, High: examples[0].Inputs}
	var sum, squares [Width]float64
	for _, e := range examples {
		for i, x := range &e.Inputs {
			if x < s.Low[i] {
				s.Low[i] = x
			} else if x > s.High[i] {
				s.High[i] = x
			}
			sum[i] += float64(x)
			squares[i] += float64(x) * float64(x)
		}
	}
	n := float64(len(examples))
	for i := range Width {
		mean := sum[i] / n
		s.Mean[i] = float32(mean)
		if variance := squares[i]/n - mean*mean; variance > 1e-10 {
			deviation := math.Sqrt(variance)
			s.Gain[i] = float32(1 / deviation)
			s.Low[i] = max(s.Low[i], float32(mean-maxScore*deviation))
			s.High[i] = min(s.High[i], float32(mean+maxScore*deviation))
		}
	}
	return s
}

// Scale returns the scaled inputs.
func (s *Scaler) Scale(v *Vector) (scaled Vector) {
	for i, x := range v {
		if x < s.Low[i] {
			x = s.Low[i]
		} else if x > s.High[i] {
			x = s.High[i]
		}
		scaled[i] = (x - s.Mean[i]) * s.Gain[i]
	}
	return scaled
}

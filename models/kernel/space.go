package kernel

import (
	"errors"
	"slices"

	"gonum.org/v1/gonum/mat"

	"pricer/models"
)

// axes counts the directions in which states can differ: each input, and the
// straight-line trend through them all.
const axes = models.Width + 1

// space says how far apart two states are: Euclidean distance, after each axis
// is stretched by how much it matters to the expert.
type space struct {
	Scaler models.Scaler `json:"scaler"`
	Trend  models.Vector `json:"trend"`
	// Stretch is 0 for an axis that does not matter.
	Stretch [axes]float32 `json:"stretch"`
}

func newSpace(examples models.Examples) (*space, error) {
	s := &space{Scaler: models.NewScaler(examples)}
	target := examples.Spread()
	if err := s.fitTrend(examples.First(4000), target); err != nil {
		return nil, err
	}
	s.fitStretch(examples, target)
	return s, nil
}

// fitTrend regresses the scaled adjustment on the scaled inputs, with a ridge.
func (s *space) fitTrend(examples models.Examples, target models.Spread) error {
	const ridge = 5
	moments, cross := make([]float64, models.Width*models.Width), make([]float64, models.Width)
	for _, e := range examples {
		x := s.Scaler.Scale(&e.Inputs)
		for i := range x {
			weighted := e.Weight / target.MeanWeight * float64(x[i])
			cross[i] += weighted * (e.Adjustment - target.Mean) / target.Deviation
			for j := i; j < models.Width; j++ {
				moments[i*models.Width+j] += weighted * float64(x[j])
			}
		}
	}
	for i := range models.Width {
		moments[i*models.Width+i] += ridge
	}
	var factors mat.Cholesky
	var slopes mat.VecDense
	if !factors.Factorize(mat.NewSymDense(models.Width, moments)) || factors.SolveVecTo(&slopes, mat.NewVecDense(models.Width, cross)) != nil {
		return errors.New("the inputs have no trend that can be solved for")
	}
	for i := range s.Trend {
		s.Trend[i] = float32(slopes.AtVec(i))
	}
	return nil
}

// unstretched returns a state's place on every axis.
func (s *space) unstretched(v *models.Vector) (place [axes]float32) {
	var trend float32
	for i, x := range s.Scaler.Scale(v) {
		place[i] = x
		trend += s.Trend[i] * x
	}
	place[models.Width] = trend
	return place
}

// appendPoint appends a state's place on the axes that matter.
func (s *space) appendPoint(points []float32, v *models.Vector) []float32 {
	for axis, x := range s.unstretched(v) {
		if s.Stretch[axis] != 0 {
			points = append(points, x*s.Stretch[axis])
		}
	}
	return points
}

// stretches returns those of the axes that matter.
func (s *space) stretches() []float32 {
	return slices.DeleteFunc(slices.Clone(s.Stretch[:]), func(x float32) bool { return x == 0 })
}

func (s *space) dims() int { return len(s.stretches()) }

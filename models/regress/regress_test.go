package regress_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"pricer/models/regress"
)

// In a two-by-two table the likeliest slope is the log of the odds ratio.
func TestLogisticFindsTheOddsRatio(t *testing.T) {
	theta, err := regress.Logistic([]regress.Trials{
		{Inputs: []int32{0}, Count: 100, Events: 20},
		{Inputs: []int32{0, 1}, Offset: 1, Count: 50, Events: 30},
	}, []float64{5, -5}, 1e-9)
	if want := []float64{math.Log(20.0 / 80), math.Log(30.0/20*80/20) - 1}; err != nil || !floats.EqualApprox(theta, want, 1e-4) {
		t.Errorf("θ = %v, %v; want %v", theta, err, want)
	}
}

// With no events the peak is where the slopes cancel: 10·Sigmoid(θ) = -penalty·θ.
func TestLogisticStaysFiniteWithoutEvents(t *testing.T) {
	theta, err := regress.Logistic([]regress.Trials{{Inputs: []int32{0}, Count: 10}}, []float64{0, 3}, 1)
	if err != nil || math.Abs(10*regress.Sigmoid(theta[0])+theta[0]) > 1e-3 || theta[1] != 3 {
		t.Errorf("θ = %v, %v", theta, err)
	}
}

func noisyRows(y func(x []float64) float64) []regress.Row {
	random := rand.New(rand.NewPCG(3, 4))
	rows := make([]regress.Row, 400)
	for i := range rows {
		x := []float64{100 * random.NormFloat64(), random.NormFloat64(), random.NormFloat64(), random.NormFloat64(), 7}
		rows[i] = regress.Row{X: x, Y: y(x) + random.NormFloat64(), Weight: 1}
	}
	return rows
}

func TestLassoKeepsTheInputsThatMatter(t *testing.T) {
	got := regress.Lasso(noisyRows(func(x []float64) float64 { return 5 + 0.02*x[0] - x[2] }))
	if want := []float64{0.02, 0, -1, 0, 0}; !floats.EqualApprox(got.Slopes, want, 0.12) || math.Abs(got.Slopes[0]-0.02) > 0.002 || math.Abs(got.Intercept-5) > 0.15 {
		t.Errorf("model = %+v, want 5 and %v", got, want)
	}
	if got := regress.Lasso(noisyRows(func([]float64) float64 { return 5 })); floats.Count(func(s float64) bool { return s != 0 }, got.Slopes) > 1 {
		t.Errorf("pure noise gave the slopes %v", got.Slopes)
	}
}

func TestLassoOfOneRowIsItsValue(t *testing.T) {
	if got := regress.Lasso([]regress.Row{{X: []float64{1, 2}, Y: 3, Weight: 1}}).At([]float64{9, 9}); got != 3 {
		t.Errorf("value = %v, want 3", got)
	}
}

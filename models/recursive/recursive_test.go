package recursive_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"pricer/models/recursive"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %v, want %v ± %v", what, got, want, tolerance)
	}
}

func moments(values ...float64) (m recursive.Moments) {
	for _, w := range values {
		m = m.Observe(w)
	}
	return m
}

func TestMomentsReproduceTheLecture(t *testing.T) {
	m := moments(74, 66, 70, 49, 76, 79, 47, 52, 53, 64)
	near(t, "mean", m.Mean, 63, 1e-9)
	near(t, "variance", m.Variance(), 142, 1e-9)
	near(t, "variance of one", moments(74).Variance(), 0, 0)
}

func TestNormalReproducesTheLecture(t *testing.T) {
	belief := recursive.Normal{Mean: 50, Precision: 1.0 / 900}
	for _, w := range []float64{51, 54, 70, 62, 50, 79, 56, 77, 68, 76} {
		belief = belief.Observe(w, 0.0075)
	}
	near(t, "mean", belief.Mean, 64.09, 0.005)
	near(t, "variance", 1/belief.Precision, 13.14, 0.005)
}

func TestCorrelatedReproducesTheLecture(t *testing.T) {
	belief := recursive.Correlated{Mean: []float64{20, 16, 22}, Covariance: [][]float64{{12, 6, 3}, {6, 7, 4}, {3, 4, 15}}}
	belief.Observe(2, 19, 9)
	if want := []float64{19.625, 15.5, 20.125}; !floats.EqualApprox(belief.Mean, want, 1e-9) {
		t.Errorf("means = %v, want %v", belief.Mean, want)
	}
	for i, want := range [][]float64{{11.625, 5.5, 1.125}, {5.5, 6.333, 1.5}, {1.125, 1.5, 5.625}} {
		if !floats.EqualApprox(belief.Covariance[i], want, 0.0005) {
			t.Errorf("covariance row %d = %v, want %v", i, belief.Covariance[i], want)
		}
	}
}

func TestProcessInformsNeighboursByDistance(t *testing.T) {
	unmeasured := recursive.Measurement{Noise: math.Inf(1)}
	loadings := recursive.BySwing{math.Sqrt(3)}
	process := recursive.NewProcess(recursive.BySwing{0.5}, []recursive.Measurement{unmeasured, {Loadings: loadings, Noise: 1}, unmeasured, unmeasured})
	// It believes 3/4 of the measurement, and half as much with each step away.
	for i, got := range process.Posterior([]float64{0, 8, 0, 0}, func(int) recursive.BySwing { return loadings }) {
		near(t, "mean", got.Mean, []float64{3, 6, 3, 1.5}[i], 1e-9)
	}
}

func TestProcessEqualsTheLecturesUpdatesOfTheWholeCovariance(t *testing.T) {
	lasting, loadings, values := recursive.BySwing{0.9, 0.4}, recursive.BySwing{0.5, 1.2}, []float64{1, -2, 0.5, 3, 0, 1.5}
	whole := recursive.Correlated{Mean: make([]float64, len(values))}
	var measurements []recursive.Measurement
	for i := range values {
		row := make([]float64, len(values))
		for j := range row {
			apart := math.Abs(float64(i - j))
			row[j] = 0.25*math.Pow(0.9, apart) + 1.44*math.Pow(0.4, apart)
		}
		whole.Covariance, measurements = append(whole.Covariance, row), append(measurements, recursive.Measurement{Loadings: loadings, Noise: float64(1 + i)})
	}
	for i, value := range values {
		whole.Observe(i, value, measurements[i].Noise)
	}
	for i, got := range recursive.NewProcess(lasting, measurements).Posterior(values, func(int) recursive.BySwing { return loadings }) {
		near(t, "mean", got.Mean, whole.Mean[i], 1e-9)
		near(t, "variance", 1/got.Precision, whole.Covariance[i][i], 1e-9)
	}
}

func TestAggregateWeighsByVariancePlusBiasSquared(t *testing.T) {
	fine := moments(8, 12)       // mean 10, (8+1)/2 = 4.5
	coarse := moments(8, 12, 16) // mean 12, (16+1)/3 + 2² = 29/3
	want := (10/4.5 + 12*3.0/29) / (1/4.5 + 3.0/29)
	got, _ := recursive.Aggregate(1, moments(99), fine, coarse)
	near(t, "blend", got, want, 1e-9)
	if _, ok := recursive.Aggregate(1, moments(), moments(5)); ok {
		t.Error("one observation gave an estimate")
	}
}

func TestRecursiveEqualsBatchLeastSquares(t *testing.T) {
	const rows, inputs = 60, 4
	for _, lambda := range []float64{1, 0.95} {
		random := rand.New(rand.NewPCG(1, 2))
		learner := recursive.NewLeastSquares([]float64{1e8, 1e8, 1e8, 1e8})
		design, target := mat.NewDense(rows, inputs, nil), mat.NewVecDense(rows, nil)
		for i := range rows {
			x := []float64{1, random.NormFloat64(), random.NormFloat64(), random.Float64()}
			y, weight := 2-x[1]+3*x[3]+random.NormFloat64(), 0.5+random.Float64()
			learner.Forget(lambda)
			learner.Observe(x, y, weight)

			root := math.Sqrt(weight * math.Pow(lambda, float64(rows-1-i)))
			floats.Scale(root, x)
			design.SetRow(i, x)
			target.SetVec(i, root*y)
		}
		var batch mat.VecDense
		if err := batch.SolveVec(design, target); err != nil {
			t.Fatal(err)
		}
		if !floats.EqualApprox(learner.Theta, batch.RawVector().Data, 1e-6) {
			t.Errorf("λ = %v: recursive %v, batch %v", lambda, learner.Theta, batch.RawVector().Data)
		}
	}
}

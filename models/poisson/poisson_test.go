package poisson

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"pricer/models/recursive"
)

var wide = []recursive.Normal{{Precision: 0.01}, {Precision: 0.01}}

// With two equal exposures a day, the estimate is the log of the ratio of the
// totals whatever the levels, and its variance is 1/a + 1/b for totals a and b.
func TestAContrastWithinDaysIsTheRatioOfTheTotals(t *testing.T) {
	t.Parallel()
	days, total := make([]Day, 200), 0.0
	for i := range days {
		if count := float64(10 + 10*(i%7)); i%10 != 0 {
			days[i], total = Day{{Terms: []Term{{1, 1}}, Exposure: 30, Count: count}, {Terms: []Term{{0, 1}, {1, 1}}, Exposure: 30, Count: 1.5 * count}}, total+count
		}
	}
	got, err := Fit(days, wide, 1)
	if err != nil {
		t.Fatal(err)
	}
	mean, variance := got.Mean.AtVec(0), got.Covariance.At(0, 0)
	if want := 1/total + 1/(1.5*total); math.Abs(mean-math.Log(1.5)) > 0.005 || math.Abs(variance/want-1) > 0.05 {
		t.Errorf("%.4f with variance %.3g, want %.4f and %.3g", mean, variance, math.Log(1.5), want)
	}
}

// chase returns the mean estimate of a coefficient of -1.5, over six seeds. Its x rises with a day's
// earlier counts and with the day before's, so the counts are higher where x is, although it lowers them.
// Each day's level is an autoregression plus what peak gives.
func chase(t *testing.T, swing float64, peak func(day int) float64) (mean float64) {
	t.Helper()
	const truth, seeds = -1.5, 6
	for seed := range uint64(seeds) {
		random, days := rand.New(rand.NewPCG(seed, 1)), make([]Day, 500)
		var level, counted, expected float64
		for i := range days {
			level = 0.7*level + swing*random.NormFloat64()
			counted, expected = 8+counted/10, 8+expected/10
			for range 10 {
				x := max(0, math.Log(counted/expected)) * float64(i/250)
				count := distuv.Poisson{Lambda: 5 * math.Exp(level+peak(i)+truth*x), Src: random}.Rand()
				days[i] = append(days[i], Count{Terms: []Term{{0, x}, {1, 1}}, Exposure: 5, Count: count})
				counted, expected = counted+count, expected+5*math.Exp(truth*x)
			}
		}
		got, err := Fit(days, wide, 1)
		if err != nil {
			t.Fatal(err)
		}
		mean += got.Mean.AtVec(0) / seeds
	}
	return mean
}

func TestARegressorThatFollowsEarlierCountsIsNotConfounded(t *testing.T) {
	t.Parallel()
	rare := func(day int) float64 { return 1.2 * float64(day%30/27) }
	smooth, peaked := chase(t, 0.25, func(int) float64 { return 0 }), chase(t, 0.08, rare)
	if math.Abs(smooth+1.5) > 0.15 || math.Abs(peaked+1.5) > 0.15 {
		t.Errorf("the mean estimate is %.2f, and %.2f with rare peaks; want -1.5", smooth, peaked)
	}
}

// The smoothed levels are K(K + N)⁻¹z, for the chain's covariance K and the noises N.
func TestSmoothingMatchesTheDenseFormula(t *testing.T) {
	t.Parallel()
	c, readings, noises := chain{quick: 0.08, own: 0.03}, []float64{0.4, -0.1, 0, 0.9, 0.3}, []float64{0.05, 0.2, 1e6, 0.01, 0.5}
	prior, both := mat.NewDense(5, 5, nil), mat.NewDense(5, 5, nil)
	prior.Apply(func(i, j int, _ float64) float64 {
		apart := math.Abs(float64(i - j))
		return slowVariance*math.Pow(lasting[0], apart) + c.quick*math.Pow(lasting[1], apart) + c.own*math.Pow(0, apart)
	}, prior)
	both.Add(prior, mat.NewDiagDense(5, noises))
	var want mat.VecDense
	if err := want.SolveVec(both, mat.NewVecDense(5, readings)); err != nil {
		t.Fatal(err)
	}
	want.MulVec(prior, &want)
	var got []float64
	for _, belief := range c.process(noises).Posterior(readings, c.loadings) {
		got = append(got, belief.Mean)
	}
	if !mat.EqualApprox(mat.NewVecDense(5, got), &want, 1e-9) {
		t.Errorf("got %.4f, want %.4f", got, want.RawVector().Data)
	}
}

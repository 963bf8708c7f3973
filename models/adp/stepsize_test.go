package adp

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"pricer/models/response"
)

func TestStepsizesFollowTheirFormulas(t *testing.T) {
	for _, c := range []struct {
		name string
		rule Stepsize
		want []float64
	}{
		{"constant", Constant(0.3), []float64{0.3, 0.3, 0.3}},
		{"harmonic", Harmonic(2), []float64{1, 2.0 / 3, 2.0 / 4}},
		{"McClain", McClain(0.1), []float64{1, 1 / 1.9, 1 / 2.71}},
		{"search then converge", SearchThenConverge(1, 6), []float64{7.0 / 8, 4.0 / 6, 3.0 / 6}},
	} {
		next := c.rule()
		if got := []float64{next(0), next(0), next(0)}; !floats.EqualApprox(got, c.want, 1e-12) {
			t.Errorf("%s: %v, want %v", c.name, got, c.want)
		}
	}
}

// The lecture's two properties: α → 1 without noise, and α → 1/n without bias.
func TestKalmanStepsizeTellsBiasFromNoise(t *testing.T) {
	biased, noisy := BiasAdjustedKalman(0.05)(), BiasAdjustedKalman(0.05)()
	var fast, slow float64
	for n := range 50 {
		fast, slow = biased(1), noisy(float64(1-2*(n%2)))
	}
	if fast < 0.999 || slow > 2.0/50 {
		t.Errorf("after 50 steps: %.3f under pure bias, %.3f under pure noise", fast, slow)
	}
}

// season returns eight weeks of a 100-room hotel whose stays go on for another
// night with the given chance, and whose demand is 50% to 200% of its rooms.
func season(seed uint64, goesOn float64) Problem {
	random, menu := rand.New(rand.NewPCG(seed, 1)), plainMenu(response.NewCurve(logistic), lowest, highest)
	p, swing := Problem{}, 0.0
	shares := make([]float64, 6)
	for j := range shares {
		shares[j] = math.Pow(goesOn, float64(j+1))
	}
	for range 56 {
		swing = 0.75*swing + 0.2*random.NormFloat64()
		demand := 110 * math.Exp(swing)
		p = append(p, Night{Rate: 1, Rooms: 100, Books: min(95, 0.4*demand), Shows: 1, Dispersion: 2, Alone: (1 - goesOn) * (1 - goesOn), Before: shares, After: shares,
			Periods: slices.Repeat([]Period{{Demand: 0.6 * demand / 8, Hazard: 0.02, Menu: *menu}}, 8)})
	}
	return p
}

// TestDefaultStepsizeIsTheBest measures how near each rule brings the prices, in
// the default number of iterations, to those of a long slow run. Each has the
// parameters that did best for it. Run it with -v for the table.
func TestDefaultStepsizeIsTheBest(t *testing.T) {
	var problems []Problem
	var settled [][]float64
	for seed := range uint64(6) {
		p := season(seed, 0.3+0.08*float64(seed))
		problems, settled = append(problems, p), append(settled, Solver{Constant(0.7), 20}.values(p))
	}
	miss := func(s Solver) (points float64) {
		for i, p := range problems {
			for n, value := range s.values(p) {
				menu := &p[n].Periods[0].Menu
				points += 100 * math.Abs(menu.Price(value)-menu.Price(settled[i][n])) / float64(len(problems)*len(p))
			}
		}
		return points
	}
	best := miss(Default())
	t.Logf("%-22s %.2f points of BAR", "warm start alone", miss(Solver{Constant(1), 0}))
	for _, rule := range []struct {
		name string
		Stepsize
	}{
		{"constant", Constant(0.8)},
		{"harmonic", Harmonic(7)},
		{"McClain", McClain(0.8)},
		{"search then converge", SearchThenConverge(8, 4)},
		{"bias-adjusted Kalman", BiasAdjustedKalman(0.8)},
	} {
		points := miss(Solver{rule.Stepsize, Default().Iterations})
		t.Logf("%-22s %.2f points of BAR", rule.name, points)
		if points < 0.95*best {
			t.Errorf("%s misses by %.2f points, the default by %.2f", rule.name, points, best)
		}
	}
}

func TestARoomIsWorthMoreTheFewerAreLeft(t *testing.T) {
	p, before := season(1, 0.5), 0.0
	for free := 100.0; free >= -30; free-- {
		p[20].Books = 100 - free
		value := Default().values(p[14:27])[6]
		if value < before {
			t.Fatalf("%g rooms left are worth %.3f each, one more %.3f", free, value, before)
		}
		before = value
	}
	if before < 1 {
		t.Errorf("the last room of a busy night is worth %.2f of its base", before)
	}
}

// With sales exp(-e(x - 1)) the best price is cost + 1/e.
func TestMenuMatchesTheClosedForm(t *testing.T) {
	menu := plainMenu(response.NewCurve(exponential(1.25)), 0.5, 2)
	for _, menu.Sensitivity = range []float64{0.7, 1, 1.4} {
		for _, value := range []float64{0, 0.13, 0.5, 3} {
			if got, want := menu.Price(value), min(2, value+1/(1.25*menu.Sensitivity)); math.Abs(got-want) > 0.003 {
				t.Errorf("sensitivity %g, value %g: price %.4f, want %.4f", menu.Sensitivity, value, got, want)
			}
		}
	}
}

package kernel

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pricer/models"
	"pricer/models/modeltest"
)

func over(labels []label) *estimator { return &estimator{line: line{tree: &tree{labels: labels}}} }

// Adjustments 1, 2, 3 and 9 lie at 0, 1, 2 and 3. Their mean is 3.75 at 1.5; the scatter
// is 5 and the cross term 12.5. With a ridge of a tenth the slope is 12.5/5.5.
func TestLineWorkedExample(t *testing.T) {
	l := line{tree: &tree{dims: 1, points: []float32{0, 1, 2, 3}, labels: []label{{Adjustment: 1}, {Adjustment: 2}, {Adjustment: 3}, {Adjustment: 9}}}, axes: []int{0}}
	near, weights := []neighbour{0, 1, 2, 3}, []float64{1, 1, 1, 1}
	if got, total := l.at([]float32{2.5}, near, weights); math.Abs(got-(3.75+12.5/5.5)) > 1e-3 || math.Abs(1/total-(0.25+1/5.5)) > 1e-3 {
		t.Errorf("got %v, on a weight of %v", got, total)
	}
	if got, _ := l.at([]float32{100}, near, weights); got != 9 {
		t.Errorf("far outside the pairs it gives %v, want their highest", got)
	}
}

func TestChoosesALineForASlopeAndAMeanForSteps(t *testing.T) {
	for name, want := range map[string]bool{"smooth": true, "table": false} {
		examples, _ := models.Prepare(modeltest.Pairs(modeltest.Experts[name], 3000, 0.002, 1))
		if model, _ := (Config{}).Fit(examples); strings.Contains(model.Settings(), "locally linear") != want {
			t.Errorf("%s: %s", name, model.Settings())
		}
	}
}

func TestAverageWorkedExample(t *testing.T) {
	// Adjustments 1, 2 and 4 lie at distances 0, 1 and 3, and the bandwidth is 2.
	labels := []label{{Adjustment: 1, Weight: 1}, {Adjustment: 2, Weight: 1}, {Adjustment: 4, Weight: 1}}
	near := []neighbour{newNeighbour(0, 0), newNeighbour(1, 1), newNeighbour(9, 2)}
	for kernel, want := range map[Kernel]float64{
		Gaussian:     (1 + 2*0.882497 + 4*0.324652) / (1 + 0.882497 + 0.324652),
		Uniform:      (1 + 2) / 2.0,
		Epanechnikov: (1 + 2*0.75) / 1.75,
		Biweight:     (1 + 2*0.5625) / 1.5625,
		Nearest:      (1 + 2 + 4) / 3.0,
	} {
		if got, _ := over(labels).estimate(Config{Kernel: kernel, Bandwidth: 2}, nil, near, 0); math.Abs(got-want) > 1e-6 {
			t.Errorf("%s gives %v, want %v", kernel, got, want)
		}
	}
}

func TestFarFromAllDataIsAMeanOfTheClosest(t *testing.T) {
	labels := []label{{Adjustment: 1, Weight: 1}, {Adjustment: 3, Weight: 1}}
	near := []neighbour{newNeighbour(1e8, 0), newNeighbour(1.0001e8, 1)}
	for _, kernel := range []Kernel{Gaussian, Uniform, Epanechnikov, Biweight} {
		if got, _ := over(labels).estimate(Config{Kernel: kernel, Bandwidth: 0.01}, nil, near, 1e8); !(math.Abs(got-2) < 0.01) {
			t.Errorf("%s gives %v, want about 2", kernel, got)
		}
	}
}

func TestSearchMatchesBruteForce(t *testing.T) {
	coordinate := rapid.Map(rapid.IntRange(-6, 6), func(i int) float32 { return float32(i) / 2 })
	rapid.Check(t, func(t *rapid.T) {
		dims, n, k := rapid.IntRange(1, 4).Draw(t, "dims"), rapid.IntRange(1, 300).Draw(t, "n"), rapid.IntRange(1, 70).Draw(t, "k")
		points, query := rapid.SliceOfN(coordinate, n*dims, n*dims).Draw(t, "points"), rapid.SliceOfN(coordinate, dims, dims).Draw(t, "query")
		var want, got []float32
		labels := make([]label, n)
		for i := range labels {
			var square float32
			for axis, x := range query {
				square += (points[i*dims+axis] - x) * (points[i*dims+axis] - x)
			}
			if labels[i] = (label{Adjustment: square, Night: int32(i % 7)}); i%7 != 3 {
				want = append(want, square)
			}
		}
		tree := newTree(dims, points, labels)
		for _, found := range tree.newSearch(k).nearest(query, 3) {
			got = append(got, tree.labels[found.index()].Adjustment)
		}
		slices.Sort(want)
		if slices.Sort(got); !slices.Equal(got, want[:min(k, len(want))]) {
			t.Fatalf("found pairs at %v, want the first %d of %v", got, k, want)
		}
	})
}

func TestDegreesOfFreedom(t *testing.T) {
	examples, _ := models.Prepare(modeltest.Pairs(modeltest.Smooth, 60, 0.02, 1))
	for k, want := range map[int]float64{1: 60, 4: 15, 60: 1} {
		if model, _ := (Config{Kernel: Nearest, Neighbours: k}).Fit(examples); math.Abs(model.Parameters()-want) > 1e-6 {
			t.Errorf("%d neighbours have %v degrees of freedom, want n/k = %v", k, model.Parameters(), want)
		}
	}
}

func TestChoosesMoreSmoothingForMoreNoise(t *testing.T) {
	freedom := func(noise float64) float64 {
		examples, _ := models.Prepare(modeltest.Pairs(modeltest.Smooth, 2000, noise, 1))
		model, _ := Config{}.Fit(examples)
		return model.Parameters()
	}
	if clean, noisy := freedom(0), freedom(0.1); clean < 2*noisy {
		t.Errorf("%.0f degrees of freedom without noise and %.0f with", clean, noisy)
	}
}

package diagnose_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pricer/features"
	"pricer/hotel"
	"pricer/models"
	"pricer/models/diagnose"
	"pricer/models/kernel"
	"pricer/models/modeltest"
	"pricer/models/neural"
	"pricer/models/tree"
)

const noise = 0.02

var learners = map[string]models.Learner{"neural": neural.Config{}, "kernel": kernel.Config{}, "tree": tree.Config{}}

// eachLearner runs a check that every learner must pass.
func eachLearner(t *testing.T, check func(t *testing.T, fit fitter)) {
	for name, learner := range learners {
		t.Run(name, func(t *testing.T) {
			check(t, func(pairs []models.Pair) (models.Model, *diagnose.Report) { return diagnose.Fit(name, learner, pairs) })
		})
	}
}

type fitter = func([]models.Pair) (models.Model, *diagnose.Report)

func flat(*features.State) float64 { return 0.05 }

func TestTheLecturesWarning(t *testing.T) {
	for _, learner := range []models.Learner{neural.Config{Unregularised: true}, kernel.Config{Kernel: kernel.Nearest, Neighbours: 1}} {
		for name, expert := range modeltest.Experts {
			for seed := range uint64(3) {
				if _, r := diagnose.Fit("", learner, modeltest.Pairs(expert, 36, noise, seed)); r.Verdict != diagnose.Overfit {
					t.Errorf("%+v on 36 %s pairs is %s: %s", learner, name, r.Verdict, r.Summary)
				}
			}
		}
	}
}

func TestPlentyOfPairsIsSoundAndHonestlyScored(t *testing.T) {
	eachLearner(t, func(t *testing.T, fit fitter) {
		for name, expert := range modeltest.Experts {
			model, r := fit(modeltest.Pairs(expert, 3000, noise, 1))
			fresh := modeltest.RMSE(model, modeltest.Pairs(expert, 3000, noise, 2))
			if r.Verdict != diagnose.Sound || fresh > 1.75*noise {
				t.Errorf("%s: %s, and off by %.4f on fresh pairs", name, r.Verdict, fresh)
			}
			if *r.CVRMSE < 0.93*fresh || *r.CVRMSE > 1.2*fresh {
				t.Errorf("%s: the report says %.4f, fresh pairs say %.4f", name, *r.CVRMSE, fresh)
			}
			if curve := r.LearningCurve; len(curve) != 4 || curve[0].TestRMSE < curve[3].TestRMSE || curve[3] != (diagnose.CurvePoint{Pairs: 3000, TrainRMSE: *r.TrainRMSE, TestRMSE: *r.CVRMSE}) {
				t.Errorf("%s: the learning curve is %+v", name, curve)
			}
		}
	})
}

func TestNoiseIsNeverSoundNorFlattered(t *testing.T) {
	eachLearner(t, func(t *testing.T, fit fitter) {
		var ratio float64
		for seed := range uint64(8) {
			_, r := fit(modeltest.Pairs(flat, 200, noise, seed))
			if ratio += *r.CVRMSE / *r.BaselineRMSE / 8; r.Verdict == diagnose.Sound {
				t.Errorf("seed %d: %s", seed, r.Summary)
			}
		}
		if ratio < 0.995 {
			t.Errorf("the error on pure noise is %.3f of the baseline's", ratio)
		}
	})
}

func TestRepeatingANightDoesNotFlatter(t *testing.T) {
	pairs := slices.Repeat(modeltest.Pairs(flat, 100, noise, 1), 10)
	_, r := diagnose.Fit("", kernel.Config{Kernel: kernel.Nearest, Neighbours: 1}, pairs)
	if *r.TrainRMSE > 1e-6 || *r.CVRMSE < noise || r.Holdout.RMSE < noise/2 {
		t.Errorf("training error %v, five-fold %v, hold-out %v", *r.TrainRMSE, *r.CVRMSE, r.Holdout.RMSE)
	}
}

func TestHoldoutSeesAChangeOfMind(t *testing.T) {
	change := hotel.NewDate(2025, 9, 1)
	drifting := func(s *features.State) float64 {
		if s.Date >= change {
			return -modeltest.Smooth(s)
		}
		return modeltest.Smooth(s)
	}
	_, r := diagnose.Fit("", neural.Config{}, modeltest.Pairs(drifting, 1000, 0, 1))
	if h := r.Holdout; h.From > change || h.Pairs < 200 || h.Pairs > 210 || h.RMSE < 1.5**r.CVRMSE {
		t.Errorf("the hold-out is %+v and the five-fold error %v", h, *r.CVRMSE)
	}
	if r.Verdict == diagnose.Sound || !strings.Contains(r.Summary, "does not carry over to the latest nights") {
		t.Errorf("%s: %s", r.Verdict, r.Summary)
	}
}

func TestOddPairsGiveAReportAndASaneAnswer(t *testing.T) {
	some := modeltest.Pairs(modeltest.Smooth, 300, noise, 1)
	edit := func(change func(*models.Pair)) []models.Pair {
		pairs := slices.Clone(some)
		for i := range pairs {
			change(&pairs[i])
		}
		return pairs
	}
	eachLearner(t, func(t *testing.T, fit fitter) {
		for name, c := range map[string]struct {
			pairs []models.Pair
			want  diagnose.Verdict
		}{
			"one pair":       {some[:1], diagnose.TooLittleData},
			"two pairs":      {some[:2], diagnose.TooLittleData},
			"seven pairs":    {some[:7], diagnose.TooLittleData},
			"one pair again": {slices.Repeat(some[:1], 300), diagnose.TooLittleData},
			"one night":      {edit(func(p *models.Pair) { p.Date = some[0].Date }), diagnose.TooLittleData},
			"one adjustment": {edit(func(p *models.Pair) { p.Adjustment = 0.1 }), diagnose.Sound},
			"one state":      {edit(func(p *models.Pair) { p.State = features.State{Date: p.Date} }), diagnose.Underfit},
		} {
			model, r := fit(c.pairs)
			if _, err := json.Marshal(r); err != nil || r.Verdict != c.want {
				t.Fatalf("%s: %s, want %s: %s (%v)", name, r.Verdict, c.want, r.Summary, err)
			}
			examples, _ := models.Prepare(c.pairs)
			known := examples.Spread()
			strange := []features.State{{}, {DaysOut: 9999, BaseBAR: 1e-9, Inputs: features.Inputs{PickupTY: new(-1e300), PickupLY: new(1e300), CompetitorRate: new(1e300)}}}
			for _, a := range model.Predict(models.EncodeAll(strange)) {
				if !(a >= known.Low-1e-6 && a <= known.High+1e-6) {
					t.Errorf("%s: predicts %v, outside %v to %v", name, a, known.Low, known.High)
				}
			}
		}
	})
}

func TestTyposDoNotMoveTheFit(t *testing.T) {
	pairs, fresh := modeltest.Pairs(modeltest.Smooth, 600, noise, 1), modeltest.Pairs(modeltest.Smooth, 1000, 0, 2)
	clean := slices.Clone(pairs[12:])
	for i := range 12 {
		pairs[i].Adjustment = []float64{-0.9, 9}[i%2]
	}
	eachLearner(t, func(t *testing.T, fit fitter) {
		without, _ := fit(clean)
		if model, r := fit(pairs); r.Outliers != 12 || modeltest.RMSE(model, fresh) != modeltest.RMSE(without, fresh) {
			t.Errorf("%d outliers, and off by %.4f", r.Outliers, modeltest.RMSE(model, fresh))
		}
	})
}

func TestSameWhateverTheOrderAndTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	eachLearner(t, func(t *testing.T, fit fitter) {
		pairs := modeltest.Pairs(modeltest.Steps, 701, noise, 1)
		runtime.GOMAXPROCS(1)
		model, report := fit(pairs)
		runtime.GOMAXPROCS(5)
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
		if again, reportAgain := fit(pairs); !reflect.DeepEqual(model, again) || !reflect.DeepEqual(report, reportAgain) {
			t.Error("the second fit differs")
		}
	})
}

// rule is a learner and a model that answers by a fixed formula.
type rule func(v *models.Vector) float64

func (r rule) Fit(models.Examples) (models.Model, error) { return r, nil }
func (rule) Parameters() float64                         { return 1 }
func (rule) Settings() string                            { return "" }
func (rule) MarshalJSON() ([]byte, error)                { return []byte("{}"), nil }

func (r rule) Predict(inputs []models.Vector) (adjustments []float64) {
	for i := range inputs {
		adjustments = append(adjustments, r(&inputs[i]))
	}
	return adjustments
}

type refusal struct{}

func (refusal) Fit(models.Examples) (models.Model, error) { return nil, errors.New("no fit") }

func TestFailureIsRecorded(t *testing.T) {
	for want, learner := range map[string]models.Learner{
		"no fit":       refusal{},
		"not a number": rule(func(*models.Vector) float64 { return math.NaN() }),
		"singular":     rule(func(*models.Vector) float64 { panic("singular") }),
	} {
		model, r := diagnose.Fit("", learner, modeltest.Pairs(flat, 50, 0, 1))
		if _, err := json.Marshal(r); err != nil || model != nil || r.Verdict != diagnose.Failed || !strings.Contains(r.Summary, want) {
			t.Errorf("%s: %s, want a failure for %q (%v)", r.Verdict, r.Summary, want, err)
		}
	}
}

func TestSourcesAreScoredApart(t *testing.T) {
	pairs := modeltest.Pairs(flat, 105, 0, 1)
	for i := range 100 {
		pairs[i].Source, pairs[i].Adjustment = models.Table, 0.01
	}
	_, r := diagnose.Fit("", rule(func(*models.Vector) float64 { return 0 }), pairs)
	table, manager := r.Source(models.Table), r.Source(models.Manager)
	got := fmt.Sprintf("%d %.4f, %d %.4f %.4f, %.4f", table.Pairs, *table.CVRMSE, manager.Pairs, *manager.CVRMSE, manager.Share, *r.CVRMSE)
	if want := "100 0.0100, 5 0.0500 0.3333, 0.0300"; got != want { // √((100×1 + 50×25)/150) = 3 points
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSurfacesAndRoughness(t *testing.T) {
	const pace = models.Margins + features.Pace
	pairs := modeltest.Pairs(flat, 200, 0, 1)
	_, r := diagnose.Fit("", rule(func(v *models.Vector) float64 { return float64(v[pace] + v[models.Resort]) }), pairs)
	var names []string
	for _, s := range r.Surfaces {
		names = append(names, s.Name)
	}
	if got := strings.Join(names, ", "); got != "forecast × pace, price × pace, price × hotel type, hotel type × pace" || r.Roughness != 0 {
		t.Fatalf("the surfaces are %s, of roughness %v", got, r.Roughness)
	}
	for y, row := range r.Surfaces[3].Adjustments {
		if want := r.Surfaces[3].Y.Values[y]; math.Abs(row[0]-want) > 1e-5 || math.Abs(row[1]-want-1) > 1e-5 {
			t.Errorf("at a pace of %v the adjustments are %v", want, row)
		}
	}
	// One bump of 0.1 along pace, and none across it, averages 0.05.
	_, r = diagnose.Fit("", rule(func(v *models.Vector) float64 {
		return 0.1 * math.Max(0, math.Copysign(1, 0.01-float64(v[pace]*v[pace])))
	}), pairs)
	if got := r.Surfaces[0].Roughness; math.Abs(got-0.05) > 1e-9 {
		t.Errorf("roughness is %v, want 0.05", got)
	}
}

func TestTableReport(t *testing.T) {
	off := func(s *features.State) float64 { return modeltest.Table(s) + 0.01 }
	for want, expert := range map[diagnose.Verdict]modeltest.Expert{diagnose.Sound: off, diagnose.Underfit: modeltest.Wavy} {
		if r := diagnose.Table("zak", modeltest.Pairs(expert, 200, 0, 1)); r.Verdict != want || want == diagnose.Sound && math.Abs(*r.CVRMSE-0.01) > 1e-5 {
			t.Errorf("%s with an error of %v, want %s", r.Verdict, *r.CVRMSE, want)
		}
	}

	// Every factor is +1 but the sixth, which is unknown: rows 1 and 2, at 4-7 days out.
	high, low := new(2.0), new(1.0)
	state := features.State{DaysOut: 5, BaseBAR: 1, Inputs: features.Inputs{
		RoomsTY: high, RoomsLY: low, PriceTY: high, PriceLY: low, PickupTY: low, PickupLY: high, ForecastTY: high, FinalLY: low, CompetitorRate: high,
	}}
	r := diagnose.Table("zak", slices.Repeat([]models.Pair{{State: state, Source: models.Table}}, 3))
	if c := r.Coverage; len(c.States) != 64 || c.States[0][1] != 3 || c.States[1][1] != 3 || c.Empty != 574 || r.Verdict != diagnose.TooLittleData {
		t.Errorf("%s, with coverage %v and %d empty cells", r.Verdict, c.States[:2], c.Empty)
	}
}

func BenchmarkFit(b *testing.B) {
	for name, learner := range learners {
		for _, n := range []int{500, 5000, 50000} {
			pairs := modeltest.Pairs(modeltest.Smooth, n, noise, 1)
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					diagnose.Fit(name, learner, pairs)
				}
			})
		}
	}
}

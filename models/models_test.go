package models_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"pricer/features"
	"pricer/hotel"
	"pricer/models"
	"pricer/models/modeltest"
)

func TestEncodeWorkedExample(t *testing.T) {
	s := features.State{DaysOut: 5, HotelType: hotel.Resort, BaseBAR: 130, Inputs: features.Inputs{
		RoomsTY: new(59.0), RoomsLY: new(39.0), PickupTY: new(1.0), PickupLY: new(2.0), CompetitorRate: new(70.0), Elasticity: new(3.0),
	}}
	want := models.Vector{
		1, 0, 1, 0, -1, 1,
		20.0 / 50, 0, 1.0 / 2, 0, -60.0 / 100, 2.0 / 2,
		0.481212, 2.484907, 1, 1, // asinh ½, ln 12, the second bucket, a resort
	}
	for i, got := range models.Encode(&s) {
		if math.Abs(float64(got-want[i])) > 1e-6 {
			t.Errorf("input %d is %v, want %v", i, got, want[i])
		}
	}
}

func TestEncodeStaysBounded(t *testing.T) {
	number := rapid.Ptr(rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{0, 5e-324, math.MaxFloat64, -math.MaxFloat64, math.Inf(1), math.NaN()})), true)
	rapid.Check(t, func(t *rapid.T) {
		draw := func() *float64 { return number.Draw(t, "input") }
		s := features.State{DaysOut: rapid.Int().Draw(t, "days"), BaseBAR: rapid.Float64().Draw(t, "base"), Inputs: features.Inputs{
			RoomsTY: draw(), RoomsLY: draw(), PriceTY: draw(), PriceLY: draw(), PickupTY: draw(), PickupLY: draw(),
			ForecastTY: draw(), FinalLY: draw(), CompetitorRate: draw(), Elasticity: draw(),
		}}
		for i, x := range models.Encode(&s) {
			if size := math.Abs(float64(x)); !(size <= 3 || i >= models.PickupGap && size < 1000) {
				t.Fatalf("input %d is %v", i, x)
			}
		}
	})
}

func TestPrepareIgnoresOrder(t *testing.T) {
	pairs := mixed(500, 40)
	want, _ := models.Prepare(pairs)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
	if got, _ := models.Prepare(pairs); !reflect.DeepEqual(got, want) {
		t.Error("shuffling the pairs changed the examples")
	}
}

func TestPrepareSetsAsideTyposAndOneOffs(t *testing.T) {
	// decide returns decisions of one adjustment for n nights, made on that many days.
	decide := func(adjustment float64, n, days int) (pairs []models.Pair) {
		for i := range n {
			state := features.State{Date: hotel.Date(20000 + i), DaysOut: 100 + i - i%days}
			pairs = append(pairs, models.Pair{State: state, Adjustment: adjustment, Source: models.Manager})
		}
		return pairs
	}
	table := []models.Pair{{Adjustment: -0.1, Source: models.Table}, {Adjustment: 0.1, Source: models.Table}}
	for name, c := range map[string]struct {
		pairs []models.Pair
		want  int
	}{
		"typos":            {slices.Concat(decide(0.1, 98, 9), decide(-0.9, 1, 1), decide(9, 1, 1)), 2},
		"not numbers":      {slices.Concat(decide(0.1, 1, 1), decide(math.NaN(), 1, 1), decide(math.Inf(1), 1, 1)), 2},
		"a rare bold move": {slices.Concat(decide(0, 999, 9), decide(0.24, 1, 1)), 0},
		"one calendar":     {slices.Concat(decide(-0.3, 20, 1), decide(0.5, 20, 1)), 0},
		"two pairs":        {slices.Concat(decide(-0.3, 1, 1), decide(0.5, 1, 1)), 0},
		"a first typo":     {slices.Concat(table, decide(-0.9, 1, 1)), 1},
		"a festival":       {slices.Concat(table, decide(0.8, 14, 1), decide(0, 30, 30)), 14},
		"a habit":          {slices.Concat(table, decide(0.8, 14, 5)), 0},
		"a whole season":   {slices.Concat(table, decide(0.8, 90, 1)), 0},
	} {
		if _, outliers := models.Prepare(c.pairs); outliers != c.want {
			t.Errorf("%s: %d pairs set aside, want %d", name, outliers, c.want)
		}
	}
}

// mixed returns pairs of both sources, all 10 days out.
func mixed(table, manager int) []models.Pair {
	pairs := modeltest.Pairs(modeltest.Smooth, table+manager, 0.01, 1)
	for i := range pairs {
		if pairs[i].DaysOut = 10; i < table {
			pairs[i].Source = models.Table
		}
	}
	return pairs
}

func managerShare(examples models.Examples) float64 {
	weights := map[models.Source]float64{}
	for _, e := range examples {
		weights[e.Source] += e.Weight
	}
	return weights[models.Manager] / (weights[models.Manager] + weights[models.Table])
}

func TestManagerTakesOverABucket(t *testing.T) {
	for decisions, want := range map[int]float64{0: 0, 1: 10.0 / 510, 12: 120.0 / (120 + 84), 20: 200.0 / (200 + 36), 40: 1} {
		examples, _ := models.Prepare(mixed(500, decisions))
		if got := managerShare(examples); math.Abs(got-want) > 0.005 {
			t.Errorf("%d decisions have %.3f of the say, want %.3f", decisions, got, want)
		}
	}
}

func TestSampleKeepsEachSourcesShare(t *testing.T) {
	examples, _ := models.Prepare(mixed(500, 3))
	want := managerShare(examples)
	sample := examples.Sample(100)
	if got := managerShare(sample); len(sample) != 100 || math.Abs(got-want) > 1e-9 || managerShare(examples) != want {
		t.Errorf("a sample of %d gives the manager %v of the say, want %v", len(sample), got, want)
	}
}

func TestFoldsKeepNightsTogether(t *testing.T) {
	examples, _ := models.Prepare(modeltest.Pairs(modeltest.Smooth, 3000, 0, 1))
	fold, folds, nights := examples.Folds(5), map[hotel.Date]int{}, make([]int, 5)
	for _, e := range examples {
		if k, seen := folds[e.Night]; !seen {
			folds[e.Night] = fold(e)
			nights[fold(e)]++
		} else if k != fold(e) {
			t.Fatalf("%s is in folds %d and %d", e.Night, k, fold(e))
		}
	}
	if slices.Max(nights)-slices.Min(nights) > 1 {
		t.Errorf("the folds hold %v nights", nights)
	}
}

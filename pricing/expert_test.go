package pricing_test

import (
	"compress/gzip"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/market"
	"pricer/internal/sharedtest"
	"pricer/models"
	"pricer/models/diagnose"
	"pricer/models/modeltest"
	"pricer/pricing"
	"pricer/zakrules"
)

var (
	lessonDay   = hotel.NewDate(2026, 3, 1)
	lessonHotel = sync.OnceValue(func() market.Sample { return market.Small(1, lessonDay) })
	imitators   = []pricing.Policy{pricing.Neural{}, pricing.Kernel{}, pricing.Tree{}}
)

// lessonMorning returns the sample hotel with the given decisions in place of its own.
func lessonMorning(decisions ...hotel.Decision) *features.Morning {
	s := lessonHotel()
	s.History.Decisions = decisions
	return features.NewMorning(s.Property, s.History, lessonDay)
}

func pairsOf(t *testing.T, m *features.Morning, limit int) []models.Pair {
	t.Helper()
	demand := pricing.TrainDemand(m)
	return pricing.Pairs(m, zakrules.Default(), demand, limit)
}

func imitations(t *testing.T, m *features.Morning, expert *pricing.Expert) *pricing.Calendar {
	t.Helper()
	demand := pricing.TrainDemand(m)
	c, err := pricing.Price(pricing.Run{Morning: m, Table: zakrules.Default(), Models: &pricing.Models{Demand: demand, Expert: expert}, Policies: imitators})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// gapFrom returns the sheet's root mean square distance from the adjustments
// wanted for the nights from first up to end.
func gapFrom(s *pricing.Sheet, first, end int, want func(night int) float64) float64 {
	var sum float64
	for i := first; i < end; i++ {
		sum += math.Pow(s.Prices[i].Adjustment-want(i), 2)
	}
	return math.Sqrt(sum / float64(end-first))
}

func TestTablePairsArePastStatesWithALastYear(t *testing.T) {
	m := lessonMorning()
	pairs := pairsOf(t, m, 2000)
	var buckets [features.Buckets]int
	seen, withLastYear := map[[2]int]bool{}, 0
	for _, p := range pairs {
		buckets[features.BucketOf(p.DaysOut)]++
		seen[[2]int{int(p.Date), p.DaysOut}] = true
		if p.Date.Add(-p.DaysOut) >= lessonDay || p.Source != models.Table || p.Adjustment != modeltest.Table(&p.State) {
			t.Fatalf("%+v is not the table's answer on a past morning", p)
		}
		if p.RoomsLY != nil {
			withLastYear++
		}
	}
	if len(pairs) != 2000 || len(seen) != 2000 || slices.Min(buckets[:]) < 100 || withLastYear < 1000 {
		t.Errorf("%d pairs, %d different, %d with a last year, by bucket %v", len(pairs), len(seen), withLastYear, buckets)
	}
	if !reflect.DeepEqual(pairs, pairsOf(t, m, 2000)) {
		t.Error("the same morning gave other pairs")
	}
}

func TestManagerPairsAreMeasuredFromTheBase(t *testing.T) {
	night := lessonDay + 3
	rate := lessonMorning().BaseBAR(night).Rate * 5 / 4
	pairs := pairsOf(t, lessonMorning(hotel.Decision{Date: night, DecidedOn: lessonDay - 2, Rate: rate}, hotel.Decision{Date: night, DecidedOn: lessonDay, Rate: rate}), 0)
	if len(pairs) != 1 || pairs[0].Source != models.Manager || pairs[0].DaysOut != 5 || math.Abs(pairs[0].Adjustment-0.25) > 1e-3 {
		t.Errorf("got %+v, want one decision of +25%% at 5 days out", pairs)
	}
}

func TestWithoutAManagerTheModelsCopyTheTable(t *testing.T) {
	m := lessonMorning()
	c := imitations(t, m, pricing.TrainExpert(pairsOf(t, m, 5000)))
	for _, p := range imitators {
		s := c.Sheet(p.Name())
		gap := gapFrom(s, 0, hotel.Horizon, func(i int) float64 { return c.Sheet("zak").Prices[i].Adjustment })
		if gap > 0.01 || s.Unfit != "" || s.Failed != "" {
			t.Errorf("%s is %.4f from the table; unfit %q, failed %q", p.Name(), gap, s.Unfit, s.Failed)
		}
	}
}

func TestAConsistentManagerTakesOverWhereTheyDecide(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var decisions []hotel.Decision
	for i := range 400 {
		day := lessonDay.Add(-1 - random.IntN(120))
		d := hotel.Decision{Date: day.Add(random.IntN(50)), DecidedOn: day, Adjustment: 0.12 + 0.01*random.NormFloat64()}
		if i%100 == 0 {
			d.Adjustment = -0.9 // 15 for 150
		}
		decisions = append(decisions, d)
	}
	m := lessonMorning(decisions...)
	c := imitations(t, m, pricing.TrainExpert(pairsOf(t, m, 5000)))
	for _, p := range imitators {
		s := c.Sheet(p.Name())
		near := gapFrom(s, 0, 50, func(int) float64 { return 0.12 })
		far := gapFrom(s, 120, hotel.Horizon, func(i int) float64 { return c.Sheet("zak").Prices[i].Adjustment })
		if near > 0.02 || far > 0.03 || s.Unfit != "" {
			t.Errorf("%s is %.4f from the manager, and %.4f from the table where the manager never decides; unfit %q", p.Name(), near, far, s.Unfit)
		}
	}
}

func TestExpertSurvivesJSON(t *testing.T) {
	m := lessonMorning(lessonHotel().History.Decisions...)
	for _, pairs := range [][]models.Pair{pairsOf(t, m, 1000), nil} {
		expert, again := pricing.TrainExpert(pairs), new(pricing.Expert)
		data, err := json.Marshal(expert)
		if err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal(data, again); err != nil {
			t.Fatal(err)
		}
		if len(again.Reports()) != 4 || !reflect.DeepEqual(expert.Reports(), again.Reports()) {
			t.Error("the reports changed")
		}
		if !reflect.DeepEqual(imitations(t, m, expert), imitations(t, m, again)) {
			t.Error("the prices changed")
		}
	}
}

func TestTheTableStandsInForAModelThatCannotBeTrusted(t *testing.T) {
	m := lessonMorning()
	for want, pairs := range map[diagnose.Verdict][]models.Pair{
		diagnose.TooLittleData: modeltest.Pairs(modeltest.Smooth, 10, 0.02, 1),
		diagnose.Overfit:       modeltest.Pairs(modeltest.Table, 40, 0.02, 1),
	} {
		c := imitations(t, m, pricing.TrainExpert(pairs))
		if served, _ := c.Serving("kernel"); served.Policy != "zak" || !strings.Contains(c.Sheet("kernel").Unfit, string(want)) {
			t.Errorf("%s is served, and the kernel is unfit because %q; want %s", served.Policy, c.Sheet("kernel").Unfit, want)
		}
	}
}

func TestWithNoPairsTheModelsSayWhatToSupply(t *testing.T) {
	property := lessonHotel().Property
	property.BaseBAR = 10000
	m := features.NewMorning(property, hotel.History{}, lessonDay)
	c := imitations(t, m, pricing.TrainExpert(pairsOf(t, m, 5000)))
	for _, p := range imitators {
		if failed := c.Sheet(p.Name()).Failed; !strings.Contains(failed, "import the hotel's past reservations") {
			t.Errorf("%s says %q", p.Name(), failed)
		}
	}
}

func TestOneFestivalDoesNotRepriceTheYear(t *testing.T) {
	var decisions []hotel.Decision
	for i := range 14 {
		decisions = append(decisions, hotel.Decision{Date: lessonDay.Add(150 + i), DecidedOn: lessonDay - 1, Adjustment: 0.8})
	}
	m := lessonMorning(decisions...)
	c := imitations(t, m, pricing.TrainExpert(pairsOf(t, m, 5000)))
	for _, p := range imitators {
		if gap := gapFrom(c.Sheet(p.Name()), 0, hotel.Horizon, func(i int) float64 { return c.Sheet("zak").Prices[i].Adjustment }); gap > 0.01 {
			t.Errorf("%s is %.4f from the table", p.Name(), gap)
		}
	}
}

func TestTheModelsAreSoundOnTheResort(t *testing.T) {
	m := features.NewMorning(sharedtest.ResortProperty(), hotel.History{Reservations: sharedtest.Resort(t)}, hotel.NewDate(2017, 3, 1))
	for _, r := range pricing.TrainExpert(pairsOf(t, m, 5000)).Reports()[1:] {
		if r.Verdict != diagnose.Sound || r.Pairs != 5000 || !strings.Contains(r.Summary, "not evidence of pricing well") {
			t.Errorf("%s is %s on %d pairs: %s", r.Policy, r.Verdict, r.Pairs, r.Summary)
		}
	}
}

// The adjustments are those that release 35e29a8 gave with the expert that it stored.
func TestAnExpertStoredWithoutATreeStillPrices(t *testing.T) {
	file, err := os.Open("testdata/expert-schema-4.json.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var stored pricing.Expert
	text, err := gzip.NewReader(file)
	if err != nil || json.NewDecoder(text).Decode(&stored) != nil {
		t.Fatal("it does not open", err)
	}
	expert, err := stored.For("inn")
	if err != nil || len(expert.Reports()) != 3 || expert.Reports()[0].Pairs != 300 {
		t.Fatal(expert.Reports(), err)
	}
	s := &pricing.Situation{States: []features.State{modeltest.Pairs(modeltest.Smooth, 1, 0, 2)[0].State}, Models: &pricing.Models{Expert: expert}}
	for policy, want := range map[pricing.Policy]float64{pricing.Neural{}: 0.0518308, pricing.Kernel{}: 0.0579297} {
		if got, err := policy.Propose(s); err != nil || math.Abs(got[0].Adjustment-want) > 1e-6 {
			t.Errorf("%s gives %v (%v), want %v", policy.Name(), got, err, want)
		}
	}
	c := imitations(t, lessonMorning(), expert)
	if failed := c.Sheet("tree").Failed; !strings.Contains(failed, "not been trained yet") || c.Sheet("kernel").Failed != "" {
		t.Errorf("the tree says %q, and the kernel %q", failed, c.Sheet("kernel").Failed)
	}
}

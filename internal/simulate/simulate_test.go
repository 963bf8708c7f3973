package simulate

import (
	"context"
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"

	"pricer/hotel"
	"pricer/internal/market"
	"pricer/pricing"
)

func markets(t testing.TB, name string) []market.Market {
	m, err := market.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return []market.Market{m}
}

func staged(t testing.TB, name string, days int) *stage {
	o, err := Options{Days: days}.withDefaults()
	if err != nil {
		t.Fatal(err)
	}
	return newStage(markets(t, name)[0], o, 1)
}

func compare(t *testing.T, o Options) (*Report, map[string]Result) {
	t.Helper()
	r, err := Compare(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	byName := make(map[string]Result)
	for _, p := range r.Markets[0].Policies {
		byName[p.Policy] = p
	}
	return r, byName
}

// stub proposes what its function says for every night.
type stub func(*pricing.Situation) (float64, error)

func (stub) Name() string { return "stub" }

func (f stub) Propose(s *pricing.Situation) ([]pricing.Proposal, error) {
	adjustment, err := f(s)
	proposals := make([]pricing.Proposal, len(s.States))
	for i := range proposals {
		proposals[i].Adjustment = adjustment
	}
	return proposals, err
}

func (f stub) enter() Contender {
	c := Enter("stub", f)
	c.Needs = Books
	return c
}

func TestOwnBAREarnsWhatTheMarketSaysItDoes(t *testing.T) {
	t.Parallel()
	s := staged(t, "small", 60)
	got, err := s.play(t.Context(), Enter(OwnBAR, fixed{}))
	var want hotel.Money
	for _, revenue := range s.world.Earns(s.world.OwnBAR)[s.first-s.world.First:][:60] {
		want += revenue
	}
	if err != nil || got.revenue != want {
		t.Errorf("revenue %d (%v), want %d", got.revenue, err, want)
	}
}

func TestTrainingOnlyWhatIsNeededChangesNoPrice(t *testing.T) {
	t.Parallel()
	s := staged(t, "small", 7)
	s.end = s.past.Today + 9
	for _, c := range roster(1) {
		if c.Needs == Everything || c.Name == Refined {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			full := c
			full.Needs = Everything
			got, err := s.trade(t.Context(), c)
			want, fullErr := s.trade(t.Context(), full)
			if err != nil || fullErr != nil {
				t.Fatal(err, fullErr)
			}
			if !reflect.DeepEqual(got.History.PriceLists, want.History.PriceLists) {
				t.Error("its prices depend on a model that needsOf leaves out")
			}
		})
	}
}

func TestBaselinesMeetTheGuardrails(t *testing.T) {
	t.Parallel()
	s := staged(t, "small", 7)
	h, err := s.trade(t.Context(), stub(func(s *pricing.Situation) (float64, error) { return 4*float64(s.Morning.AsOf%2) - 1, nil }).enter())
	if err != nil {
		t.Fatal(err)
	}
	lists := h.History.PriceLists
	for i, list := range lists[1:] {
		if move, over := list.Rates[0].Over(lists[i].Rates[1]), list.Rates[0].Over(list.Base[0]); math.Abs(move) > 0.1501 || over < -0.3001 || over > 0.5001 {
			t.Fatalf("%s moved %.3f to an adjustment of %.3f", list.AsOf, move, over)
		}
	}
}

func TestAFailedPolicyFailsTheComparison(t *testing.T) {
	t.Parallel()
	broken := stub(func(*pricing.Situation) (float64, error) { return 0, errors.New("no idea") })
	_, err := Compare(t.Context(), Options{Markets: markets(t, "small"), Extra: []Contender{broken.enter()}, Seeds: 1, Days: 7})
	if err == nil || !strings.Contains(err.Error(), "no idea") {
		t.Errorf("got %v, want the policy's failure", err)
	}
}

func TestKnowingTheDemandBeatsEveryOtherBaseline(t *testing.T) {
	t.Parallel()
	_, got := compare(t, Options{Markets: markets(t, "city"), Policies: []string{Informed, "occupancy-ladder"}, Seeds: 2, FirstSeed: 1, Days: 91})
	informed, ladder := got[Informed].Lift.Mean, got["occupancy-ladder"].Lift.Mean
	if informed < 0.04 || informed < 2*ladder {
		t.Errorf("informed gains %.3f and the ladder %.3f", informed, ladder)
	}
}

func TestAReportRepeatsAddsUpAndSaysSimulated(t *testing.T) {
	t.Parallel()
	o := Options{Markets: markets(t, "small"), Policies: []string{"occupancy-ladder"}, Seeds: 3, Days: 30}
	r, results := compare(t, o)
	if again, _ := compare(t, o); !reflect.DeepEqual(r, again) {
		t.Error("the same options gave another report")
	}
	p := results["occupancy-ladder"]
	for name, pair := range map[string][2]float64{
		"revenue": {p.Revenue.Mean, p.RevPAR.Mean * 20 * 30},
		"RevPAR":  {p.RevPAR.Mean, p.ADR.Mean * p.Occupancy.Mean},
		"lift":    {1 + p.Lift.Mean, p.Revenue.Mean / results[BestCard].Revenue.Mean},
		"own":     {1 + p.LiftOverOwn.Mean, p.Revenue.Mean / results[OwnBAR].Revenue.Mean},
	} {
		if math.Abs(pair[0]/pair[1]-1) > 1e-9 {
			t.Errorf("%s is %g, and by the other figures %g", name, pair[0], pair[1])
		}
	}
	if rows := r.Page().Rows; len(rows) != 3 || rows[2][0].String() != "simulated" || !strings.HasPrefix(r.String(), "Simulated") {
		t.Errorf("%v\n%s", rows, r)
	}
}

// The values have a standard deviation of 2, and Student's t for 2 degrees of freedom is 4.303.
func TestEstimateIsStudentsInterval(t *testing.T) {
	e := estimate([]float64{8, 10, 12})
	if want := 10 + 4.303*2/math.Sqrt(3); e.Mean != 10 || math.Abs(*e.High-want) > 0.001 {
		t.Errorf("got %g up to %g, want 10 up to %g", e.Mean, *e.High, want)
	}
	if one := estimate([]float64{8}); one.Low != nil {
		t.Error("one seed gave an interval")
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for _, o := range []Options{{Seeds: -1}, {Seeds: MaxSeeds + 1}, {Days: 3}, {PriorScale: math.NaN()}, {Policies: []string{"magic"}}} {
		if _, err := Compare(t.Context(), o); !errors.Is(err, hotel.ErrInvalid) {
			t.Errorf("%+v: got %v", o, err)
		}
	}
}

func TestACancelledComparisonStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Compare(ctx, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkOptimizerInTheCity(b *testing.B) {
	s := staged(b, "city", 28)
	for b.Loop() {
		if _, err := s.play(b.Context(), Enter("", pricing.Optimizer{})); err != nil {
			b.Fatal(err)
		}
	}
}

func TestTheRefinedTableBeatsTheOneItStartedFrom(t *testing.T) {
	t.Parallel()
	_, got := compare(t, Options{Markets: markets(t, "small"), Policies: []string{"zak", Refined}, Seeds: 1, FirstSeed: 1, Days: 91})
	if refined, start := got[Refined].LiftOverOwn.Mean, got["zak"].LiftOverOwn.Mean; refined <= max(0, start) {
		t.Errorf("refined gains %.3f over the hotel's own BAR, and the starting table %.3f", refined, start)
	}
}

func TestTheOptimizerBeatsTheBestCardInAMixedHotelAndControlsAddToThat(t *testing.T) {
	t.Parallel()
	o := Options{Markets: markets(t, "mixed-city"), Policies: []string{"optimizer"}, Seeds: 2, FirstSeed: 1, Days: 70}.Quick()
	_, prices := compare(t, o)
	o.Controls = AllControls()
	_, all := compare(t, o)
	alone, with := prices["optimizer"], all["optimizer"]
	t.Logf("simulated lift %.3f by prices alone, and %.3f with controls", alone.Lift.Mean, with.Lift.Mean)
	if alone.Lift.Mean < 0.005 || with.Lift.Mean <= alone.Lift.Mean || alone.Walked > 0 || with.Walked > 0.002 {
		t.Errorf("by prices alone %+v, and with controls %+v", alone, with)
	}
}

package performance_test

import (
	"flag"
	"math"
	"testing"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/market"
	"pricer/internal/performance"
	"pricer/pricing"
	"pricer/zakrules"
)

var (
	seeds     = flag.Uint64("seeds", 0, "check the lift's interval in every simulated market, with that many seeds")
	firstSeed = flag.Uint64("first-seed", 1, "the first of them")
)

// trial is a simulated hotel under Pricer's prices, and its twin that meets the same guests at base BAR.
type trial struct {
	property   hotel.Property
	ours, twin *market.Hotel
	nights     hotel.Span
	noBAR      bool
}

func (r *trial) morning(h *market.Hotel) *features.Morning {
	known := h.History
	if r.noBAR {
		known.BAR = nil
	}
	return features.NewMorning(r.property, known, h.Today)
}

// trade prices every third morning, and trains every ninth run.
func trade(t *testing.T, m market.Market, seed uint64, days int) *trial {
	t.Helper()
	_, turn := math.Modf(float64(seed) * math.Phi)
	opening := hotel.NewDate(2022, 1, 3).Add(int(turn * hotel.Year))
	start := opening.Add(hotel.Year + 56)
	world := m.World(seed, opening, start.Add(days+m.Reach))
	r := &trial{property: m.Property, ours: world.Open(), nights: hotel.Span{From: start, To: start.Add(days - 1)}, noBAR: m.NoBAR}
	if !m.NoBAR {
		r.property.BaseBAR = world.OwnBAR(start.Add(days))
	}
	r.ours.TradeUntil(start)
	r.twin = r.ours.Clone()
	run := pricing.Run{Table: zakrules.Default(), Policies: []pricing.Policy{pricing.Optimizer{}}, Nights: m.Reach + m.LongestStay() + 1}
	for day := 0; day < days; day += 3 {
		if run.Morning = r.morning(r.ours); day%27 == 0 {
			run.Models = &pricing.Models{Demand: pricing.TrainDemand(run.Morning), Expert: &pricing.Expert{}}
		}
		calendar, err := pricing.Price(run)
		if err != nil {
			t.Fatal(err)
		}
		run.Previous = calendar
		list := calendar.PriceList(pricing.Optimizer{}.Name())
		r.ours.Publish(list)
		r.ours.TradeUntil(start.Add(day + 3))
		list.Rates = list.Base
		r.twin.Publish(list)
		r.twin.TradeUntil(start.Add(day + 3))
	}
	return r
}

// lift returns the estimate, and the truth for the nights that it covers.
func (r *trial) lift() (performance.Lift, float64) {
	m := r.morning(r.ours)
	e := performance.AgainstBase(m, pricing.TrainDemand(m).Model)
	nights := e.Within(r.nights)
	_, ours := r.ours.Takings(nights.From, nights.To+1)
	_, base := r.twin.Takings(nights.From, nights.To+1)
	return e.Lift(r.nights), ours.Over(base)
}

func TestIntervalHoldsTheTrueLift(t *testing.T) {
	if *seeds == 0 {
		t.Skip("takes minutes; run it with -seeds 3")
	}
	const eightMonths = 243
	var runs, held int
	var widths, widest, bias float64
	for _, m := range market.All() {
		for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
			l, truth := trade(t, m, seed, eightMonths).lift()
			if runs++; !l.Known() {
				t.Errorf("%s, seed %d: %s", m.ID, seed, l.Summary)
				continue
			}
			holds, width := *l.Low <= truth && truth <= *l.High, *l.High-*l.Low
			if widths, widest, bias = widths+width, max(widest, width), bias+*l.Estimate-truth; holds {
				held++
			}
			t.Logf("%-12s seed %d: true %+5.1f%%, estimated %+5.1f%% (%+5.1f%% to %+5.1f%%) over %d nights, held %v", m.ID, seed, 100*truth, 100**l.Estimate, 100**l.Low, 100**l.High, l.Nights, holds)
		}
	}
	t.Logf("held in %d of %d; mean width %.1f points, widest %.1f; mean error %+.1f", held, runs, 100*widths/float64(runs), 100*widest, 100*bias/float64(runs))
	if float64(held) < 0.85*float64(runs) || widest >= 0.12 {
		t.Error("the interval must hold in 85% of runs, and be under 12 points wide")
	}
}

func TestLiftOfOneHotel(t *testing.T) {
	t.Parallel()
	m, err := market.Find("small")
	if err != nil {
		t.Fatal(err)
	}
	r := trade(t, m, 1, 60)
	if l, truth := r.lift(); !l.Known() || truth < *l.Low || truth > *l.High || l.Nights != 60 {
		t.Errorf("the true lift is %.3f: %s", truth, l.Summary)
	}

	// The twin's price lists are its base, so every replay must be its past.
	twin := r.morning(r.twin)
	if l := performance.AgainstBase(twin, pricing.TrainDemand(twin).Model).Lift(r.nights); !l.Known() || *l.Low != 0 || *l.High != 0 {
		t.Errorf("at base BAR: %s", l.Summary)
	}
}

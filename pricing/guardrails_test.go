package pricing

import (
	"math/rand/v2"
	"testing"

	"pricer/hotel"
)

func TestGuard(t *testing.T) {
	for name, c := range map[string]struct {
		change     func(*hotel.Guardrails)
		adjustment float64
		from       anchor
		rate       hotel.Money
		acted      string
	}{
		"untouched":              {adjustment: 0.1, rate: 11000},
		"exactly at a bound":     {adjustment: -0.3, rate: 7000},
		"daily move":             {adjustment: 0.4, from: anchor{rate: 10000, days: 1}, rate: 11500, acted: "max_daily_move"},
		"two days' move":         {adjustment: 0.4, from: anchor{rate: 10000, days: 2}, rate: 13225, acted: "max_daily_move"},
		"bounds after the move":  {adjustment: 0, from: anchor{rate: 30000, days: 1}, rate: 15000, acted: "max_daily_move, max_adjustment"},
		"a wild proposal":        {adjustment: -1e30, rate: 7000, acted: "min_adjustment"},
		"floor of 89.40":         {change: func(g *hotel.Guardrails) { g.MinRate, g.Rounding = 8940, 100 }, adjustment: -0.2, rate: 9000, acted: "min_rate, rounding"},
		"ceiling of 120.60":      {change: func(g *hotel.Guardrails) { g.MaxRate, g.Rounding = 12060, 100 }, adjustment: 0.3, rate: 12000, acted: "max_rate, rounding"},
		"floor above the bounds": {change: func(g *hotel.Guardrails) { g.MinRate, g.Rounding = 20040, 100 }, rate: 20100, acted: "min_rate, rounding"},
		"no multiple fits":       {change: func(g *hotel.Guardrails) { g.MinRate, g.MaxRate, g.Rounding = 10100, 10400, 500 }, rate: 10100, acted: "min_rate"},
		"rounding keeps to the move": {
			change: func(g *hotel.Guardrails) { g.Rounding = 1000 }, adjustment: 0.4, from: anchor{rate: 10000, days: 1}, rate: 11000, acted: "max_daily_move, rounding"},
	} {
		g := hotel.NewProperty("").Guardrails
		if c.change != nil {
			c.change(&g)
		}
		if rate, acted := guard(g, 10000, c.adjustment, c.from); rate != c.rate || Join(acted) != c.acted {
			t.Errorf("%s: got %d by %q, want %d by %q", name, rate, Join(acted), c.rate, c.acted)
		}
	}
}

func TestRatesNeverLeaveTheBounds(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	amount := func(most int) hotel.Money { return hotel.Money(random.IntN(2) * random.IntN(most)) }
	for range 20000 {
		g := hotel.Guardrails{MaxDailyMove: random.Float64(), MinAdjustment: -random.Float64() * 0.9, MaxAdjustment: random.Float64(),
			MinRate: amount(20000), Rounding: 1 + amount(1000)}
		if ceiling := amount(20000); ceiling > 0 {
			g.MaxRate = g.MinRate + ceiling
		}
		base := 100 + amount(30000)
		got := priced(g, base, Proposal{Adjustment: random.NormFloat64(), Test: float64(random.IntN(3)-1) * 0.05}, anchor{rate: amount(30000), days: 1})
		low, high := float64(base)*(1+g.MinAdjustment), float64(base)*(1+g.MaxAdjustment)
		overruled := float64(g.MinRate) > high-1 || g.MaxRate != 0 && float64(g.MaxRate) < low+1
		if rate := float64(got.Rate); got.Rate < max(1, g.MinRate) || g.MaxRate != 0 && got.Rate > g.MaxRate || !overruled && (rate < low-1e-3 || rate > high+1) {
			t.Fatalf("%+v on %d gave %+v", g, base, got)
		}
		if base.Adjust(got.Adjustment) != got.Rate {
			t.Fatalf("%+v is not its adjustment of %d", got, base)
		}
	}
}

func TestAPriceTestRunsOnlyWhereItCouldGoEitherWay(t *testing.T) {
	g := hotel.NewProperty("").Guardrails
	if got := priced(g, 10000, Proposal{Adjustment: 0.2, Test: -0.05}, anchor{}); got.Rate != 11400 || got.Test != -0.05 {
		t.Errorf("in the open: %+v", got)
	}
	if got := priced(g, 10000, Proposal{Adjustment: 0.49, Test: -0.05}, anchor{}); got.Rate != 14900 || got.Test != 0 {
		t.Errorf("near the ceiling: %+v", got)
	}
	// From 92.50 to 107.50 would pass the daily move, but a test that had gone up would start from 107.50.
	for _, from := range []anchor{{9250, 1, -0.075}, {10750, 1, 0.075}} {
		if got := priced(g, 10000, Proposal{Test: from.test}, from); got.Rate != from.rate {
			t.Errorf("a test of %g does not hold for a second morning: %+v", from.test, got)
		}
	}
}

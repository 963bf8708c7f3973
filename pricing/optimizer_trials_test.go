package pricing_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pricer/features"
	"pricer/hotel"
	"pricer/pricing"
)

func testedInn() (hotel.Property, hotel.History) {
	p, h := steadyInn(quietLeads...)
	p.PriceTests = true
	return p, h
}

// testedMornings returns the next 30 prices on each of 60 mornings, whose guests pay them.
func testedMornings(t *testing.T, p hotel.Property, h hotel.History) (mornings [][]pricing.Priced) {
	t.Helper()
	d := pricing.TrainDemand(features.NewMorning(p, h, runDay-200))
	var c *pricing.Calendar
	for day := runDay - 200; day < runDay-140; day++ {
		c = optimizedAfter(t, c, features.NewMorning(p, h, day), d)
		list := c.PriceList("optimizer")
		h.PriceLists = append(h.PriceLists, list)
		for i := range h.Reservations {
			if r := &h.Reservations[i]; r.BookedOn == day {
				r.Total = list.Rates[r.Arrival-day]
			}
		}
		mornings = append(mornings, c.Sheet("optimizer").Prices[:30])
	}
	return mornings
}

func TestPriceTestsAreSmallFairAndDisclosed(t *testing.T) {
	t.Parallel()
	p, h := testedInn()
	mornings := testedMornings(t, p, h)
	var up, down float64
	for day, prices := range mornings {
		for i, priced := range prices {
			if math.Abs(priced.Test) > 0.031 || (priced.Test != 0) != strings.Contains(priced.Reason, "price test") {
				t.Fatalf("morning %d, night %d: %+v", day, i, priced)
			}
			up, down = up+max(0, priced.Test), down-min(0, priced.Test)
		}
	}
	if up+down < 60*30*0.02 || up > 1.5*down || down > 1.5*up {
		t.Errorf("tests sum to %.1f up and %.1f down", up, down)
	}
}

func TestCoarseRoundingDoesNotTiltPriceTests(t *testing.T) {
	t.Parallel()
	for _, base := range []hotel.Money{10200, 10220} {
		p, h := testedInn()
		p.BaseBAR, p.Guardrails.Rounding = base, 500
		var up, down int
		for _, priced := range slices.Concat(testedMornings(t, p, h)...) {
			if priced.Test > 0 {
				up++
			} else if priced.Test < 0 {
				down++
			}
		}
		if up > 2*down || down > 2*up {
			t.Errorf("on a base of %d, %d tests go up and %d down", base, up, down)
		}
	}
}

func TestPriceTestsShrinkToFitUnderARateLimit(t *testing.T) {
	t.Parallel()
	p, h := testedInn()
	p.Guardrails.MinRate = 9500
	for i, priced := range optimized(t, features.NewMorning(p, h, runDay), nil)[:30] {
		if priced.Test == 0 || priced.Rate < 9500 {
			t.Fatalf("night %d: %+v", i, priced)
		}
	}
}

func TestPriceTestsRunOnlyWhileSwitchedOnAndLive(t *testing.T) {
	t.Parallel()
	p, h := testedInn()
	sure, off, shadow := p, p, p
	sure.Elasticity, off.PriceTests, shadow.LivePolicy = 0.15, false, "zak"
	tests := func(p hotel.Property) bool {
		return slices.ContainsFunc(optimized(t, features.NewMorning(p, h, runDay), nil), func(p pricing.Priced) bool { return p.Test != 0 })
	}
	if !tests(sure) {
		t.Error("the hotel's own figure goes untested")
	}
	if tests(off) || tests(shadow) {
		t.Errorf("tests run when switched off: %v; when another policy is live: %v", tests(off), tests(shadow))
	}
}

package pricing

import (
	"hash/fnv"
	"math"
	"math/rand/v2"

	"pricer/hotel"
	"pricer/models/pace"
)

var (
	// maxTest is the size of a price test while the elasticity is in doubt.
	maxTest = 0.08
	// Tests shrink as the belief's Doubt falls from wideDoubt, and stop at tightDoubt.
	wideDoubt, tightDoubt = 0.35, 0.1
)

const (
	// testDays is the number of mornings for which a draw holds.
	testDays = 7
	// untestedShare of demand, the earliest, is too thin to be worth testing.
	untestedShare = 0.05
)

// priceTests draws one morning's price tests. The zero value tests nothing.
type priceTests struct {
	seed    uint64
	morning hotel.Date
	size    float64
	// nights is the number of nights ahead that are tested.
	nights int
}

func planTests(s *Situation, plan *Plan) priceTests {
	if s.Morning == nil || !s.Live || !s.Property.PriceTests || plan.History < 1 {
		return priceTests{}
	}
	id := fnv.New64a()
	id.Write([]byte(s.Property.ID))
	doubt := max(0, min(1, (plan.Belief.Doubt()-tightDoubt)/(wideDoubt-tightDoubt)))
	return priceTests{seed: id.Sum64(), morning: s.Morning.AsOf, size: math.Round(100*maxTest*math.Sqrt(doubt)) / 100,
		nights: s.Models.Demand.Pace.Window(1 - untestedShare)}
}

// on returns the test for a night. A run of nights shares a draw, up or down by
// a fair coin, for testDays mornings. Runs change on different mornings, and
// pass through no test on their way from one side to the other.
func (t priceTests) on(night hotel.Date) float64 {
	if t.size == 0 || night.Sub(t.morning) >= t.nights {
		return 0
	}
	block := pace.BlockOf(night)
	draw := func(day hotel.Date) float64 {
		spell := (int(day) + 3*block) / testDays
		return float64(rand.NewPCG(t.seed, uint64(block)<<32|uint64(spell)).Uint64()&1) - 0.5 //nolint:gosec // repeatable by design
	}
	return t.size * (draw(t.morning) + draw(t.morning-1))
}

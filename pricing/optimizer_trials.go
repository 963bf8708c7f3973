package pricing

import (
	"hash/fnv"
	"math"
	"math/rand/v2"

	"pricer/hotel"
	"pricer/models/pace"
)

const (
	// maxTest is the size of a price test while the elasticity is in doubt.
	maxTest = 0.09
	// Tests shrink as the belief's Doubt falls from wideDoubt, and stop at tightDoubt.
	wideDoubt, tightDoubt = 0.3, 0.14
	// rampDays is the number of mornings over which one draw gives way to the next.
	rampDays = 4
	// testedShare of demand, the latest, is tested. The rest is too thin to be worth it.
	testedShare = 0.85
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
	if s.Morning == nil || !s.Live || !s.Property.PriceTests || plan.History < 1 || pace.Ignores(s.Morning) {
		return priceTests{}
	}
	id := fnv.New64a()
	id.Write([]byte(s.Property.ID))
	doubt := max(0, min(1, (plan.Belief.Doubt()-tightDoubt)/(wideDoubt-tightDoubt)))
	return priceTests{seed: id.Sum64(), morning: s.Morning.AsOf, size: math.Round(100*maxTest*math.Sqrt(doubt)) / 100,
		nights: s.Models.Demand.Pace.Window(testedShare)}
}

// on returns the test for a night. A run of nights shares a draw, up or down by
// a fair coin, and moves to the next in equal steps.
func (t priceTests) on(night hotel.Date) float64 {
	if t.size == 0 || night.Sub(t.morning) >= t.nights {
		return 0
	}
	block, first := pace.BlockOf(night)
	sum := 0.0
	for day := t.morning - rampDays + 1; day <= t.morning; day++ {
		// The offset makes different runs change on different mornings.
		spell := spellOf(first.Sub(day) + 3*block%7)
		sum += float64(rand.NewPCG(t.seed, uint64(block)<<32|uint64(spell)).Uint64()&1)*2 - 1
	}
	return t.size * sum / rampDays
}

// spellOf numbers the spells for which a draw holds: a week each in the last four
// weeks, when most guests book, a fortnight in the four before, and then four weeks.
func spellOf(daysOut int) int {
	week := (daysOut + 28) / 7
	switch {
	case daysOut < 28:
		return week
	case daysOut < 56:
		return week - week%2
	default:
		return week - week%4
	}
}

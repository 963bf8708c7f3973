package pricing

import (
	"hash/fnv"
	"math"
	"math/rand/v2"

	"pricer/hotel"
	"pricer/models/pace"
	"pricer/models/response"
)

const (
	// maxTest is the size of a price test while the elasticity is in doubt.
	maxTest = 0.09
	// Tests shrink as the belief's Doubt falls from wideDoubt, and stop at tightDoubt.
	wideDoubt, tightDoubt = 0.3, 0.17
	// leastTest is the smallest test worth running.
	leastTest = 0.02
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
	rails   hotel.Guardrails
	// nights is the number of nights ahead that are tested.
	nights int
}

// inDoubt runs from 1, while a belief is wide, to 0 once it is tight.
func inDoubt(b *response.Belief) float64 {
	return max(0, min(1, (b.Doubt()-tightDoubt)/(wideDoubt-tightDoubt)))
}

func planTests(s *Situation, plan *Plan) priceTests {
	if s.Morning == nil || !s.Live || !s.Property.PriceTests || plan.History < 1 || pace.Ignores(s.Morning) {
		return priceTests{}
	}
	id := fnv.New64a()
	id.Write([]byte(s.Property.ID))
	return priceTests{seed: id.Sum64(), morning: s.Morning.AsOf, rails: s.Property.Guardrails, size: math.Round(100*maxTest*math.Sqrt(inDoubt(plan.Belief))) / 100,
		nights: s.Models.Demand.Pace.Window(testedShare)}
}

// on returns the test for a night. A run of nights shares a draw, up or down by
// a fair coin, and moves to the next in equal steps. Near a bound the test
// shrinks to fit, so that a price that has strayed there can still be found wrong.
func (t priceTests) on(night hotel.Date, adjustment float64) float64 {
	room := min((1+t.rails.MaxAdjustment)/(1+adjustment)-1, 1-(1+t.rails.MinAdjustment)/(1+adjustment))
	size := min(t.size, math.Floor(100*room)/100)
	if size < leastTest || night.Sub(t.morning) >= t.nights {
		return 0
	}
	block, first := pace.BlockOf(night)
	sum := 0.0
	for day := t.morning - rampDays + 1; day <= t.morning; day++ {
		// The offset makes different runs change on different mornings.
		spell := spellOf(first.Sub(day) + 3*block%7)
		sum += t.draw(block, spell)
	}
	return size * sum / rampDays
}

// draw returns 1 or -1. One fair coin serves two runs and two spells, like the
// squares of a chessboard, so that each night is seen at both prices and beside
// nights at the other.
func (t priceTests) draw(block, spell int) float64 {
	coin := rand.NewPCG(t.seed, uint64(block/2)<<32|uint64(spell/2)).Uint64()
	return float64((coin+uint64(block+spell))%2)*2 - 1
}

// spellOf numbers the spells for which a draw holds: a week each in the last four
// weeks, when most guests book, a fortnight in the four before, and then four weeks.
func spellOf(daysOut int) int {
	switch {
	case daysOut < 28:
		return (daysOut + 28) / 7
	case daysOut < 56:
		return 6 + daysOut/14
	default:
		return 8 + daysOut/28
	}
}

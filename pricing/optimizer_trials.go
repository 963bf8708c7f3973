package pricing

import (
	"hash/fnv"
	"math"
	"math/rand/v2"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/demand"
	"pricer/models/response"
)

const (
	// maxTest is the size of a price test while the elasticity is in doubt.
	maxTest = 0.03
	// Tests shrink as the belief's Doubt falls from wideDoubt, and stop at tightDoubt.
	wideDoubt, tightDoubt = 0.35, 0.19
	// leastTest is the smallest test worth running.
	leastTest = 0.02
	// testedShare of demand, the latest, is tested. The rest is too thin to be worth it.
	testedShare = 0.85
)

// priceTests draws one morning's price tests. The zero value tests nothing.
type priceTests struct {
	*features.Morning
	seed uint64
	size float64
	// nights is the number of nights ahead that are tested.
	nights int
}

// inDoubt runs from 1, while a belief is wide, to 0 once it is tight. It takes evidence to
// lower it, so the hotel's own figure is left out.
func inDoubt(b *response.Belief) float64 {
	return max(0, min(1, (b.Doubt()-tightDoubt)/(wideDoubt-tightDoubt)))
}

func planTests(s *Situation, plan *plan) priceTests {
	if s.Morning == nil || !s.Live || !s.Property.PriceTests || plan.young(s) {
		return priceTests{}
	}
	id := fnv.New64a()
	id.Write([]byte(s.Property.ID))
	t := priceTests{Morning: s.Morning, seed: id.Sum64(), nights: plan.model.Window(testedShare)}
	if size := math.Round(200*maxTest*math.Sqrt(inDoubt(plan.model.Belief(0, 1)))) / 200; size >= leastTest {
		t.size = size
	}
	return t
}

// on returns the test for a night, by the draw
// of its run of nights. Near a bound it shrinks to the leeway, so that a price that
// has strayed there can still be found wrong.
func (t priceTests) on(night hotel.Date, leeway float64) float64 {
	leeway = math.Floor(100*leeway) / 100
	if t.Morning == nil || night.Sub(t.AsOf) >= t.nights || leeway < leastTest {
		return 0
	}
	block, first := demand.BlockOf(night)
	// The offset makes different runs change on different mornings.
	test := t.size * t.draw(block, spellOf(first.Sub(t.AsOf)+3*block%7))
	return max(-leeway, min(leeway, test)) + 0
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

package models

import (
	"cmp"
	"math"
	"slices"

	"pricer/hotel"
)

const (
	// The manager's usual range leaves out this share of the decisions at each end.
	rareShare = 0.02
	// Beside a table, a habit must also show on habitDays different days or in
	// habitDecisions decisions: one festival priced in one sitting is no habit.
	habitDays, habitDecisions = 5, 60
	// leeway is the least distance from the usual range at which a pair is set aside.
	leeway = 0.25
)

// fences returns the bounds outside which an adjustment is a typo or a one-off,
// which says nothing of how other nights are priced. They lie beyond the range of
// the table and the manager's usual range, by its width or by leeway.
func fences(pairs []Pair) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	var decisions []decision
	for i := range pairs {
		switch p := &pairs[i]; {
		case math.IsNaN(p.Adjustment) || math.IsInf(p.Adjustment, 0):
		case p.Source == Manager:
			decisions = append(decisions, decision{p.Adjustment, p.day()})
		default:
			low, high = min(low, p.Adjustment), max(high, p.Adjustment)
		}
	}
	days := habitDays
	if low > high { // no table
		days = 1
	}
	slices.SortFunc(decisions, func(a, b decision) int { return cmp.Compare(a.adjustment, b.adjustment) })
	if lowest, ok := firstUsual(decisions, days); ok {
		slices.Reverse(decisions)
		highest, _ := firstUsual(decisions, days)
		low, high = min(low, lowest), max(high, highest)
	}
	margin := max(high-low, leeway)
	return low - margin, high + margin
}

type decision struct {
	adjustment float64
	day        hotel.Date
}

// day returns the day on which the pair was decided.
func (p *Pair) day() hotel.Date { return p.Date.Add(-p.DaysOut) }

// firstUsual returns the first of the sorted adjustments that is not rare.
func firstUsual(decisions []decision, days int) (adjustment float64, ok bool) {
	rare := min(int(math.Ceil(rareShare*float64(len(decisions)))), (len(decisions)-1)/2)
	seen := make(map[hotel.Date]bool)
	for i, d := range decisions {
		if seen[d.day] = true; i >= rare && (len(seen) >= days || i >= habitDecisions) {
			return d.adjustment, true
		}
	}
	return 0, false
}

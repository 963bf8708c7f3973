package pricing

import (
	"math"
	"slices"

	"pricer/hotel"
)

const (
	// leastRepricing is the smallest move of a rate that is worth sending to every channel within the day.
	leastRepricing = 0.02
	// leastRevaluing is the same for the value of a room, as a share of the base BAR.
	// Hurdles and group quotes follow that value, also where the rate is at a bound.
	leastRevaluing = 0.05
)

// Settle returns c as it replaces an earlier calendar of the same morning. A live
// rate that would hardly move stays as it was. If no night changes by enough to
// be published, changed is false.
func (c *Calendar) Settle(was *Calendar, g hotel.Guardrails) (settled *Calendar, changed bool) {
	next := *c
	next.Policies = slices.Clone(c.Policies)
	sheet, _ := next.Serving(c.Live)
	before, _ := was.Serving(was.Live)
	sheet.Prices, changed = slices.Clone(sheet.Prices), !c.Advice().Equal(was.Advice())
	for i, p := range sheet.Prices {
		old, base := before.Prices[i], c.Nights[i].Base.Rate
		changed = changed || math.Abs(float64(p.RoomValue-old.RoomValue)) >= leastRevaluing*float64(base)
		switch {
		case p.Rate == old.Rate:
		case math.Abs(p.Rate.Over(old.Rate)) >= leastRepricing || !Allowed(g, base, old.Rate):
			changed = true
		default:
			if old.RoomValue = p.RoomValue; base != was.Nights[i].Base.Rate {
				old.Adjustment = old.Rate.Over(base)
			}
			sheet.Prices[i] = old
		}
	}
	return &next, changed
}

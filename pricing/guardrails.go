package pricing

import (
	"math"
	"strings"

	"pricer/features"
	"pricer/hotel"
)

// Guardrail names a limit that changed a price, as the property's settings do.
type Guardrail string

// The guardrails, in the order in which they act.
const (
	MaxDailyMove  Guardrail = "max_daily_move"
	MinAdjustment Guardrail = "min_adjustment"
	MaxAdjustment Guardrail = "max_adjustment"
	MinRate       Guardrail = "min_rate"
	MaxRate       Guardrail = "max_rate"
	Rounding      Guardrail = "rounding"
)

// limit is a closed range of rates, with the guardrails that set its ends.
type limit struct {
	low, high      hotel.Money
	floor, ceiling Guardrail
}

// share returns the whole minor units within rate × (1 + down) and rate × (1 + up).
func share(rate hotel.Money, down, up float64, floor, ceiling Guardrail) limit {
	const dust = 1e-6
	low := max(1, hotel.Money(math.Ceil(float64(rate)*(1+down)-dust)))
	return limit{low, max(low, hotel.Money(float64(rate)*(1+up)+dust)), floor, ceiling}
}

func (l limit) clamp(rate hotel.Money) hotel.Money { return max(l.low, min(l.high, rate)) }

// then returns the rates that can be left after l and then next have acted.
func (l limit) then(next limit) limit { return limit{low: next.clamp(l.low), high: next.clamp(l.high)} }

func bounds(g hotel.Guardrails, base hotel.Money) (relative, absolute limit) {
	absolute = limit{max(1, g.MinRate), g.MaxRate, MinRate, MaxRate}
	if g.MaxRate == 0 {
		absolute.high = math.MaxInt64
	}
	return share(base, g.MinAdjustment, g.MaxAdjustment, MinAdjustment, MaxAdjustment), absolute
}

// Bounds returns the lowest and the highest rate that g allows on a base.
func Bounds(g hotel.Guardrails, base hotel.Money) (low, high hotel.Money) {
	relative, absolute := bounds(g, base)
	l := relative.then(absolute)
	return l.low, l.high
}

// Allowed reports whether a rate set by hand is within Bounds, taking an
// adjustment bound to the nearest minor unit as an override's own adjustment is.
func Allowed(g hotel.Guardrails, base, rate hotel.Money) bool {
	_, absolute := bounds(g, base)
	return limit{low: base.Adjust(g.MinAdjustment), high: base.Adjust(g.MaxAdjustment)}.then(absolute).clamp(rate) == rate
}

// OverrideRate returns the rate that a person's decision sells at. A rate is kept
// as it was typed; a percentage is rounded, within the bounds if it was within them.
func OverrideRate(g hotel.Guardrails, base hotel.Money, d hotel.Decision) hotel.Money {
	rate, anywhere := d.Price(base), limit{low: 1, high: math.MaxInt64}
	switch low, high := Bounds(g, base); {
	case d.Rate != 0:
		return rate
	case Allowed(g, base, rate):
		return roundWithin(rate, g.Rounding, limit{low: low, high: high})
	}
	return roundWithin(rate, g.Rounding, anywhere)
}

// Factor returns how many times the larger amount is the smaller.
func Factor(a, b hotel.Money) float64 { return float64(max(a, b)) / float64(max(1, min(a, b))) }

// Rebased reports whether a person has changed a night's base by over a half, and so
// far that its bounds lie more than a day's move from rate. That is a new price level or a
// mistake, never a move.
func Rebased(g hotel.Guardrails, was hotel.Money, base features.Base, rate hotel.Money) bool {
	const factor = 1.5
	relative, _ := bounds(g, base.Rate)
	return base.Source != features.Derived && Factor(was, base.Rate) > factor && math.Abs(relative.clamp(rate).Over(rate)) > g.MaxDailyMove
}

// Anchor holds the rates that a calendar moves on from, and their age.
type Anchor struct {
	hotel.PriceList
	Days int
}

// on returns a night's anchor. It has none if it is new or has been Rebased.
func (a *Anchor) on(g hotel.Guardrails, night hotel.Date, base features.Base) anchor {
	if a == nil {
		return anchor{}
	}
	i, ok := a.Index(night)
	if !ok || Rebased(g, a.Base[i], base, a.Rates[i]) {
		return anchor{}
	}
	return anchor{a.Rates[i], a.Days, float64(a.Tests[i])}
}

// anchor is the rate of an earlier morning, which a new rate may not stray far from.
type anchor struct {
	rate hotel.Money // zero for none
	days int
	// test is the price test that rate holds.
	test float64
}

// mirrored returns the anchor as it would be had its test gone the other way.
func (a anchor) mirrored() anchor {
	return anchor{a.rate.Adjust((1-a.test)/(1+a.test) - 1), a.days, -a.test}
}

// guard returns the rate for an adjustment and the guardrails that acted on it.
func guard(g hotel.Guardrails, base hotel.Money, adjustment float64, from anchor) (hotel.Money, []Guardrail) {
	move := limit{low: 1, high: math.MaxInt64}
	if from.rate != 0 {
		days := float64(from.days)
		down, up := math.Pow(max(0, 1-g.MaxDailyMove), days)-1, min(math.Pow(1+g.MaxDailyMove, days)-1, 1e3)
		move = share(from.rate, down, up, MaxDailyMove, MaxDailyMove)
	}
	relative, absolute := bounds(g, base)

	var acted []Guardrail
	rate := base.Adjust(max(-1, min(adjustment, 1e3)))
	for _, l := range []limit{move, relative, absolute} {
		if rate < l.low && l.floor != "" {
			acted = append(acted, l.floor)
		} else if rate > l.high {
			acted = append(acted, l.ceiling)
		}
		rate = l.clamp(rate)
	}
	// Where min_rate or max_rate overrules the adjustment bounds, only it binds the rounding.
	inside := relative.then(absolute)
	if absolute.low > relative.high || absolute.high < relative.low {
		inside = absolute
	}
	rounded := roundWithin(rate, g.Rounding, move.then(inside), inside)
	if rounded != rate {
		acted = append(acted, Rounding)
	}
	return rounded, acted
}

// roundWithin returns the multiple of step nearest to rate inside the first
// limit that holds one. If the bounds leave no room for any, rate stays as it is.
func roundWithin(rate, step hotel.Money, limits ...limit) hotel.Money {
	near, far := rate/step*step, (rate+step-1)/step*step
	if 2*(rate-near) >= step {
		near, far = far, near
	}
	for _, l := range limits {
		for _, r := range []hotel.Money{near, far} {
			if l.clamp(r) == r {
				return r
			}
		}
	}
	return rate
}

// Join lists guardrails as "max_daily_move, rounding".
func Join(guardrails []Guardrail) string {
	names := make([]string, len(guardrails))
	for i, g := range guardrails {
		names[i] = string(g)
	}
	return strings.Join(names, ", ")
}

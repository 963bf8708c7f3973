package pricing

import "pricer/hotel"

// Supposing returns what a night's price becomes if a policy's proposal for its
// state changes from actual to supposed, both made without the books. The price moves
// in that proportion, within the bounds, so an unchanged state gives the night's own.
func (p Priced) Supposing(g hotel.Guardrails, base, supposedBase hotel.Money, actual, supposed Proposal) Priced {
	if supposed.Adjustment == actual.Adjustment && supposedBase == base {
		return p
	}
	moved := Proposal{Reason: supposed.Reason, RoomValue: supposed.RoomValue}
	moved.Adjustment = (1+p.Adjustment)*(1+g.Clamp(supposed.Adjustment))/(1+g.Clamp(actual.Adjustment)) - 1
	return priced(g, supposedBase, moved, anchor{})
}

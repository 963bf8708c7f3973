package pace

import (
	"cmp"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/response"
)

// believable returns a range of prices a little wider than a policy can choose. One
// beyond it comes of a manager, a rate limit or a wrong base. Sales there would be read
// off the far end of a curve, where a single night outweighs a year.
func believable(g hotel.Guardrails) (cheapest, dearest float64) {
	const margin, lowest, highest = 0.1, 0.7, 1.5
	return max(response.MinPrice, min(lowest, 1+g.MinAdjustment)-margin), min(2, max(highest, 1+g.MaxAdjustment)+margin)
}

// overridden returns the nights that went on sale at a manager's price. The
// manager may have known what the records do not.
func overridden(m *features.Morning) map[hotel.Date]bool {
	nights := make(map[hotel.Date]bool)
	for _, decision := range m.Decisions {
		for _, day := range []hotel.Date{decision.DecidedOn, decision.DecidedOn + 1} {
			if offer, listed := m.Offer(decision.Date, day); listed && offer.Rate == cmp.Or(decision.Rate, offer.Base.Adjust(decision.Adjustment)) {
				nights[decision.Date] = true
			}
		}
	}
	return nights
}

// closeOdd takes off sale the nights whose prices are overridden or not believable,
// and with them every stay that holds one. It returns the position of the last, or -1.
func (d *desk) closeOdd(low, high int) (last int) {
	last = -1
	for i := low; i < high; i++ {
		if d.price[i] == d.cheapest || d.price[i] == d.dearest || d.byHand[d.origin.Add(i)] {
			d.open[i], last = 0, i
		}
	}
	return last
}

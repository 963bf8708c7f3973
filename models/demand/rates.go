package demand

import (
	"cmp"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/recursive"
)

// fitRates learns what each kind pays, by hierarchical aggregation over its season
// and the year. The public's is over the price that it was asked, and so holds its room types and plans.
func (d *Model) fitRates(m *features.Morning, first hotel.Date) {
	const most, leastVariance = 4, 0.01
	var bySeason [hotel.Kinds][seasons]recursive.Moments
	var overall [hotel.Kinds]recursive.Moments
	for i := range m.Holds {
		h := &m.Holds[i]
		if h.Arrival < max(first, d.Calendar.Until-hotel.Year) || h.Lost {
			continue
		}
		kind, bar, list := h.Kind(), 0.0, m.OnSale(h.From)
		for night := h.Arrival; night < h.Departure; night++ {
			if list != nil && kind == hotel.Public && night >= list.AsOf && night.Sub(list.AsOf) < len(list.Rates) {
				bar += float64(list.Rates[night-list.AsOf])
			} else {
				bar += float64(m.BaseBAR(night).Rate)
			}
		}
		if bar > 0 && (h.Rate() > 0 || kind != hotel.Public) {
			season, _, _ := seasonsOf(h.Arrival + seasonNights/2)
			pays := max(0, min(most, h.Rate()*float64(h.Nights())/bar))
			bySeason[kind][season], overall[kind] = bySeason[kind][season].Observe(pays), overall[kind].Observe(pays)
		}
	}
	for kind := range d.Kinds {
		for season := range seasons {
			pays, _ := recursive.Aggregate(leastVariance, bySeason[kind][season], overall[kind])
			d.Kinds[kind].Pays[season] = cmp.Or(pays, 1)
		}
	}
}

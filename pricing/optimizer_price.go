package pricing

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"pricer/features"
	"pricer/hotel"
)

// choose sets each night's price to the p that maximises
//
//	D·sales(p)·(p - value) - ρ Σ max(0, paid - p)
//
// where D is the public demand to come, and the sum is over the public guests on the
// books, of whom a share ρ would book again at a lower price.
func (plan *plan) choose(overbooking float64) {
	// Guests look at their whole stay, whose price falls by about ofStay of what one night's does.
	const step, ofStay = 0.005, 0.5
	plan.share(overbooking)
	for i := range plan.nights {
		n := &plan.nights[i]
		menu, toCome, value := plan.unbounded(n), floats.Sum(n.ToCome[hotel.Public][:]), n.value+n.shared
		net := func(price float64) float64 {
			refunds := 0.0
			for _, paid := range n.paid {
				refunds += max(0, paid-price)
			}
			return toCome*menu.Sales(price)*(price-value) - ofStay*plan.model.Rebooking*refunds
		}
		n.unfilled, n.ideal = menu.Price(0), menu.Price(value)
		n.price = n.ideal
		for p := math.Ceil(n.ideal/step) * step; p < n.high+step && net(p) > net(n.price) && len(n.paid) > 0; p += step {
			n.price = p
		}
	}
}

// share adds to each night's value a part of what the nights that share its guests
// may not charge. Guests pay the sum, and would otherwise take the scarce room too cheaply.
func (plan *plan) share(overbooking float64) {
	forbidden := make([]float64, len(plan.nights))
	for i := range plan.nights {
		n := &plan.nights[i]
		if menu := plan.unbounded(n); n.Books < n.Capacity*(1+overbooking) {
			forbidden[i] = max(0, menu.Price(n.value)-max(n.high, menu.Price(0))) * n.rate()
		}
	}
	for i := range plan.nights {
		n := &plan.nights[i]
		stays := plan.stays(n)
		for side, shares := range [2][]float64{stays.Before[:], stays.After[:]} {
			for j, share := range shares {
				if k := i + (2*side-1)*(j+1); k >= 0 && k < len(forbidden) {
					n.shared += share * stays.Own() * forbidden[k] / n.rate()
				}
			}
		}
	}
}

// notePaid lists, for each night, the price at which each public room on its books was
// sold, as a multiple of today's base. Before Pricer that is taken to be the base.
func (plan *plan) notePaid(m *features.Morning) {
	for i := range m.Holds {
		h := &m.Holds[i]
		if h.Arrival <= m.AsOf || h.Until != features.Open || h.Kind() != hotel.Public {
			continue
		}
		onSale := m.OnSale(h.From) != nil
		for night := h.Arrival; night < min(h.Departure, m.AsOf.Add(len(plan.nights))); night++ {
			n, paid := &plan.nights[night-m.AsOf], 1.0
			if offer, listed := m.Offer(night, h.From); listed && onSale {
				paid = float64(offer.Rate) / float64(n.base)
			}
			for range h.Rooms {
				n.paid = append(n.paid, paid)
			}
		}
	}
}

package features

import (
	"slices"

	"pricer/hotel"
)

// listLife is the number of days for which a price list is taken to have been
// on sale when no later one replaced it.
const listLife = 31

// Offer is the price that Pricer published for a night on one day.
type Offer struct {
	Base, Rate hotel.Money
	// Test is the random part of Rate, as in hotel.PriceList.
	Test float64
}

// Offer returns the published price of night during day, and false if there was
// none. A hotel may have charged something else.
func (m *Morning) Offer(night, day hotel.Date) (Offer, bool) {
	list := m.listOn(day)
	if list == nil {
		return Offer{}, false
	}
	i := night.Sub(list.AsOf)
	if i < 0 || i >= len(list.Rates) {
		return Offer{}, false
	}
	return Offer{Base: list.Base[i], Rate: list.Rates[i], Test: float64(list.Tests[i])}, true
}

// listOn returns the price list that was on sale during day, or nil.
func (m *Morning) listOn(day hotel.Date) *hotel.PriceList {
	n, _ := slices.BinarySearchFunc(m.PriceLists, day+1, func(l hotel.PriceList, day hotel.Date) int { return l.AsOf.Sub(day) })
	if n == 0 || day.Sub(m.PriceLists[n-1].AsOf) >= listLife {
		return nil
	}
	return &m.PriceLists[n-1]
}

// stayPrices are the means of a list's prices over the nights of a stay.
type stayPrices struct{ base, untested, rate float64 }

// stayOffer reports false unless the list, which may be nil, holds every night of h.
func stayOffer(list *hotel.PriceList, h *Hold) (p stayPrices, listed bool) {
	if list == nil || h.Arrival < list.AsOf || h.Departure.Sub(list.AsOf) > len(list.Rates) {
		return p, false
	}
	nights := float64(h.Nights())
	for i := h.Arrival - list.AsOf; i < h.Departure-list.AsOf; i++ {
		rate := float64(list.Rates[i]) / nights
		p = stayPrices{p.base + float64(list.Base[i])/nights, p.untested + rate/float64(1+list.Tests[i]), p.rate + rate}
	}
	return p, true
}

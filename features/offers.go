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

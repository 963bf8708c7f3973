package pace

import (
	"math"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/recursive"
)

const periodDays = 28

// periodOf cuts the days into periods, in each of which a hotel either
// charges the published rates or does not.
func periodOf(day hotel.Date) int { return int(day) / periodDays }

// charged holds the log ratios of what one period's guests paid to three prices.
// Room types and discounts blur all three alike, so the steadiest was charged.
type charged struct{ base, untested, published recursive.Moments }

// rates asks for more than a slight gain, since a hotel that sets its own rates
// may raise them on the same nights as Pricer would. No hotel follows the tests by chance.
func (c charged) rates() bool {
	const gain, beyondChance = 0.85, 10 // the latter is twice a log likelihood ratio
	published := unsteadiness(c.published)
	return published <= gain*unsteadiness(c.base) || published < unsteadiness(c.untested)*math.Exp(-beyondChance/float64(c.base.Count))
}

func (c charged) tests() bool { return unsteadiness(c.published) <= unsteadiness(c.untested) }

// unsteadiness lets the mean decide only where the variances cannot, as when all
// nights had one adjustment.
func unsteadiness(ratios recursive.Moments) float64 {
	return ratios.Variance() + ratios.Mean*ratios.Mean/50
}

// chargedPeriods sets paid against published rates in each period from that of
// the given day on. A period without bookings passes for one that charged them.
func chargedPeriods(m *features.Morning, from hotel.Date) map[int]charged {
	periods := make(map[int]charged)
	if len(m.PriceLists) == 0 {
		return periods
	}
	for i := len(m.Holds) - 1; i >= 0 && periodOf(m.Holds[i].From) >= periodOf(max(from, m.PriceLists[0].AsOf)); i-- {
		h := &m.Holds[i]
		if !isNew(h) || h.Rate() <= 0 {
			continue
		}
		if base, untested, published, ok := stayOffer(m, h); ok {
			c, paid := periods[periodOf(h.From)], h.Rate()*float64(h.Nights())
			periods[periodOf(h.From)] = charged{c.base.Observe(math.Log(paid / base)),
				c.untested.Observe(math.Log(paid / untested)), c.published.Observe(math.Log(paid / published))}
		}
	}
	return periods
}

// Ignores reports whether recent guests have paid something other than the
// published rates, so that testing those would teach nothing.
func Ignores(m *features.Morning) bool {
	const enough = 20 // bookings
	periods := chargedPeriods(m, m.AsOf-periodDays)
	c := periods[periodOf(m.AsOf)]
	if c.published.Count < enough {
		c = periods[periodOf(m.AsOf)-1]
	}
	return c.published.Count >= enough && (unsteadiness(c.published) > unsteadiness(c.base) || !c.tests())
}

// stayOffer sums the offers for the nights of h on the day it was booked.
func stayOffer(m *features.Morning, h *features.Hold) (base, untested, published float64, ok bool) {
	for night := h.Arrival; night < h.Departure; night++ {
		offer, listed := m.Offer(night, h.From)
		if !listed {
			return 0, 0, 0, false
		}
		base += float64(offer.Base)
		untested += float64(offer.Rate) / (1 + offer.Test)
		published += float64(offer.Rate)
	}
	return base, untested, published, true
}

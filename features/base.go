package features

import (
	"math"

	"pricer/hotel"
)

// BaseSource says where a night's base BAR came from.
type BaseSource string

// The sources, in the order in which they are tried.
const (
	Uploaded BaseSource = "uploaded"
	Setting  BaseSource = "setting"
	Derived  BaseSource = "derived"
)

// Base is the rate that a night's adjustment applies to.
type Base struct {
	Rate   hotel.Money `json:"rate"`
	Source BaseSource  `json:"source"`
}

// BaseBAR returns the base of any night, past or to come. It is zero when the
// hotel has no BAR, no base_bar and no paid room at all.
func (m *Morning) BaseBAR(night hotel.Date) Base {
	if rate := m.bar[night]; rate != 0 {
		return Base{rate, Uploaded}
	}
	if m.Property.BaseBAR != 0 {
		return Base{m.Property.BaseBAR, Setting}
	}
	return Base{m.derived().rate(night), Derived}
}

// derivedBase holds a base for every night from origin to the end of the horizon.
type derivedBase struct {
	origin hotel.Date
	rates  []hotel.Money
}

func (d *derivedBase) rate(night hotel.Date) hotel.Money {
	return d.rates[max(0, min(night.Sub(d.origin), len(d.rates)-1))]
}

const (
	// likeNights and likeRooms are the least evidence behind a derived base.
	likeNights, likeRooms = 3, 15
	// growthNights is the span over which this year's rates are set against last year's.
	growthNights = 182
	maxGrowth    = 1.25
)

// deriveBase prices a night to come like its weekday around the same time last
// year, raised by the growth in rates since. A night that is over, or has no
// last year, follows the like nights nearest to itself.
func (m *Morning) deriveBase() *derivedBase {
	paid := m.paidRates()
	growth := paid.growth(m.AsOf)
	d := &derivedBase{origin: paid.origin, rates: make([]hotel.Money, m.AsOf.Add(hotel.Horizon)-paid.origin)}
	for i := range d.rates {
		night := d.origin.Add(i)
		rate := 0.0
		if night >= m.AsOf && night.LastYear() >= m.FirstNight() {
			rate = growth * paid.around(night.LastYear(), 7, 4, m.AsOf)
		}
		for _, stride := range []int{7, 1} {
			if rate == 0 {
				rate = paid.around(night, stride, len(paid.nights)/stride+1, Open)
			}
		}
		d.rates[i] = hotel.Money(math.Round(rate))
	}
	return d
}

// paidNight sums up what one night's rooms paid.
type paidNight struct {
	median float64
	count  int
}

type paidRates struct {
	origin hotel.Date
	nights []paidNight
}

// paidRates takes the median rate of each night's standing reservations, each
// counted once so that a group does not outvote the rest. Pricer's own
// adjustment is taken out of the rates it set. A hotel with no paid room has its
// uploaded BAR in their place.
func (m *Morning) paidRates() paidRates {
	const yearsBack = 5
	origin := m.AsOf
	if len(m.Holds) > 0 {
		origin = max(min(origin, m.origin), m.AsOf-yearsBack*hotel.Year)
	}
	rates := make([][]float64, m.AsOf.Add(2*hotel.Horizon)-origin)
	followed, found := m.followsOffers(), false
	for i := range m.Holds {
		h := &m.Holds[i]
		for night := max(h.Arrival, origin); night < min(h.Departure, origin.Add(len(rates))) && h.Until == Open; night++ {
			rate := float64(h.Revenue(night)) / float64(h.Rooms)
			if rate <= 0 {
				continue
			}
			if offer, ok := m.Offer(night, h.BookedOn); ok && followed {
				rate *= float64(offer.Base) / float64(offer.Rate)
			}
			rates[night-origin], found = append(rates[night-origin], rate), true
		}
	}
	paid := paidRates{origin: origin, nights: make([]paidNight, len(rates))}
	for i, r := range rates {
		if len(r) > 0 {
			paid.nights[i] = paidNight{Median(r), len(r)}
		} else if bar := m.bar[origin.Add(i)]; bar != 0 && !found {
			paid.nights[i] = paidNight{float64(bar), likeRooms}
		}
	}
	return paid
}

// followsOffers reports whether guests paid nearer to the published rates than
// to their bases. A hotel that only watches Pricer has no adjustment to take out.
func (m *Morning) followsOffers() bool {
	nearer := 0.0
	for i := range m.Holds {
		h := &m.Holds[i]
		if offer, ok := m.Offer(h.Arrival, h.BookedOn); ok && h.Revenue(h.Arrival) > 0 {
			rate := float64(h.Revenue(h.Arrival)) / float64(h.Rooms)
			nearer += math.Abs(math.Log(rate/float64(offer.Base))) - math.Abs(math.Log(rate/float64(offer.Rate)))
		}
	}
	return nearer > 0
}

func (p paidRates) at(night hotel.Date) paidNight {
	if i := night.Sub(p.origin); i >= 0 && i < len(p.nights) {
		return p.nights[i]
	}
	return paidNight{}
}

// around returns the median of the nightly medians nearest to centre and before
// end, stepping out by stride until it has enough, or zero if it finds none.
func (p paidRates) around(centre hotel.Date, stride, steps int, end hotel.Date) float64 {
	var medians []float64
	count := 0
	add := func(night hotel.Date) {
		if n := p.at(night); n.count > 0 && night < end {
			medians, count = append(medians, n.median), count+n.count
		}
	}
	add(centre)
	for step := 1; step <= steps && (len(medians) < likeNights || count < likeRooms); step++ {
		add(centre.Add(-step * stride))
		add(centre.Add(step * stride))
	}
	if len(medians) == 0 {
		return 0
	}
	return Median(medians)
}

// growth returns the median ratio of recent nights' rates to last year's.
func (p paidRates) growth(asOf hotel.Date) float64 {
	const enough = 28
	var ratios []float64
	for night := asOf - growthNights; night < asOf; night++ {
		if now, then := p.at(night), p.at(night.LastYear()); now.count > 0 && then.count > 0 {
			ratios = append(ratios, now.median/then.median)
		}
	}
	if len(ratios) < enough {
		return 1
	}
	return max(1/maxGrowth, min(maxGrowth, Median(ratios)))
}

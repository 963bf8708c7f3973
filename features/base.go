package features

import (
	"cmp"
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
// hotel has no BAR, no base_bar and too few recent public bookings.
func (m *Morning) BaseBAR(night hotel.Date) Base {
	if given := m.givenBase(night); given.Rate != 0 {
		return given
	}
	return Base{m.derived().rate(night), Derived}
}

func (m *Morning) givenBase(night hotel.Date) Base {
	if rate := m.bar[night]; rate != 0 {
		return Base{rate, Uploaded}
	}
	return Base{m.Property.BaseBAR, Setting}
}

// derivedBase holds a base for every night from origin to the end of the horizon.
type derivedBase struct {
	origin hotel.Date
	rates  []hotel.Money
}

func (d *derivedBase) rate(night hotel.Date) hotel.Money {
	return d.rates[max(0, min(night.Sub(d.origin), len(d.rates)-1))]
}

// deriveBase prices a night to come like its weekday around the same time in the
// last year that has passed, raised by the growth in rates since. A night that is
// over, or has no last year, follows the like nights nearest to itself.
func (m *Morning) deriveBase() *derivedBase {
	paid := m.paidRates()
	growth := m.growth(&paid)
	d := &derivedBase{origin: paid.origin, rates: make([]hotel.Money, m.AsOf.Add(hotel.Horizon)-paid.origin)}
	for i := range d.rates {
		night, rate := d.origin.Add(i), 0.0
		if night >= m.AsOf {
			like := night.Add(-hotel.Year * (night.Sub(m.AsOf)/hotel.Year + 1))
			if like >= m.FirstNight() {
				rate = growth * paid.around(like, 7, 4, m.AsOf)
			}
		}
		for _, stride := range []int{7, 1} {
			if rate == 0 {
				rate = paid.around(night, stride, len(paid.nights)/stride+1, Open)
			}
		}
		d.rates[i] = hotel.Money(math.Round(cmp.Or(rate, paid.usual)))
	}
	return d
}

// growth returns the median ratio of the latest nights' rates to last year's. Where
// both years were sold at Pricer's prices, that ratio may only echo the growth that
// was put into the base. Half of it then gives way to what guests paid above that base.
func (m *Morning) growth(p *paidRates) float64 {
	const span, enough, most = 119, 28, 1.25 // nights, nights and a ratio
	var ratios []float64
	for night := m.AsOf - span; night < m.AsOf; night++ {
		now, then := p.at(night), p.at(night.LastYear())
		if now.bookings == 0 || then.bookings == 0 {
			continue
		}
		ratio := now.median / then.median
		if offer, listed := m.Offer(night, night); listed && m.OnSale(night) != nil && m.OnSale(night.LastYear()) != nil {
			ratio = math.Sqrt(ratio * now.median / float64(offer.Base))
		}
		ratios = append(ratios, ratio)
	}
	if len(ratios) < enough {
		return 1
	}
	return max(1/most, min(most, Median(ratios)))
}

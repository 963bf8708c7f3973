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
// hotel has no BAR, no base_bar and no recent paid room that it priced itself.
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

// deriveBase prices a night to come like its weekday around the same time in the
// last year that has passed, raised by the growth in rates since. A night that is
// over, or has no last year, follows the like nights nearest to itself.
func (m *Morning) deriveBase() *derivedBase {
	paid := m.paidRates()
	growth := paid.growth()
	d := &derivedBase{origin: paid.origin, rates: make([]hotel.Money, m.AsOf.Add(hotel.Horizon)-paid.origin)}
	for i := range d.rates {
		night, rate := d.origin.Add(i), 0.0
		if night >= paid.until {
			like := night.Add(-hotel.Year * (night.Sub(paid.until)/hotel.Year + 1))
			if like >= m.FirstNight() {
				rate = growth * paid.around(like, 7, 4, paid.until)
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

package features

import (
	"slices"

	"pricer/hotel"
)

const (
	// likeNights and likeRates are the evidence that a derived base looks for. It
	// settles for that many nights, or for one such night's share of the rates.
	likeNights, likeRates = 3, 15
	// A night with fewer than leastRates is disbelieved at wild times above or below the hotel's usual rate.
	leastRates, wild = 3, 4
	// growthNights is the span over which this year's rates are set against last year's.
	growthNights = 182
	maxGrowth    = 1.25
	// paidLife is how long after a hotel's last booking its rates still say something.
	paidLife = 3 * hotel.Year
)

// paidNight sums up what one night's reservations paid for a room.
type paidNight struct {
	median float64
	count  int
}

// paidRates are the prices that the hotel set itself, night by night from origin.
type paidRates struct {
	origin hotel.Date
	// until is the morning on which Pricer took over, or else this one.
	until  hotel.Date
	nights []paidNight
	usual  float64
}

// ownBookings returns the standing reservations made while no price list of
// Pricer's was on sale. Any other may have paid an adjusted price, or a share of one.
func (m *Morning) ownBookings() (own []*Hold) {
	if len(m.Holds) == 0 || m.Holds[len(m.Holds)-1].From < m.AsOf-paidLife {
		return nil
	}
	for i := range m.Holds {
		if h := &m.Holds[i]; h.Until == Open && m.listOn(h.From) == nil {
			own = append(own, h)
		}
	}
	return own
}

// paidRates counts each reservation once, so that a group does not outvote the rest.
func (m *Morning) paidRates() paidRates {
	own := m.ownBookings()
	p := paidRates{origin: m.AsOf, until: m.AsOf}
	if len(own) > 0 {
		last := own[len(own)-1].From
		if i := slices.IndexFunc(m.PriceLists, func(l hotel.PriceList) bool { return l.AsOf > last }); i >= 0 {
			p.until = m.PriceLists[i].AsOf
		}
		p.origin = max(min(p.until, m.origin), p.until-2*paidLife)
	}
	rates := make([][]float64, m.AsOf.Add(2*hotel.Horizon)-p.origin)
	found := 0
	for _, h := range own {
		for night := max(h.Arrival, p.origin); night < min(h.Departure, p.origin.Add(len(rates))); night++ {
			if revenue := h.Revenue(night); revenue > 0 {
				rates[night-p.origin] = append(rates[night-p.origin], float64(revenue)/float64(h.Rooms))
				found++
			}
		}
	}
	p.nights = make([]paidNight, len(rates))
	for i, r := range rates {
		if bar := m.bar[p.origin.Add(i)]; bar != 0 && found < likeRates {
			p.nights[i] = paidNight{float64(bar), likeRates}
		} else if len(r) > 0 {
			p.nights[i] = paidNight{Median(r), len(r)}
		}
	}
	p.dropWild()
	return p
}

// dropWild finds the usual rate, and forgets thinly booked nights far from it.
func (p *paidRates) dropWild() {
	var medians []float64
	for _, n := range p.nights {
		if n.count > 0 {
			medians = append(medians, n.median)
		}
	}
	if len(medians) == 0 {
		return
	}
	slices.Sort(medians)
	p.usual = medians[(len(medians)-1)/2] // of two rates, the mean could be as wild as either
	for i, n := range p.nights {
		if n.count < leastRates && (n.median > wild*p.usual || n.median < p.usual/wild) {
			p.nights[i] = paidNight{}
		}
	}
}

func (p *paidRates) at(night hotel.Date) paidNight {
	if i := night.Sub(p.origin); i >= 0 && i < len(p.nights) {
		return p.nights[i]
	}
	return paidNight{}
}

// around returns the median of the nightly medians nearest to centre and before
// end, stepping out by stride until it has enough, or zero if it finds too few.
func (p *paidRates) around(centre hotel.Date, stride, steps int, end hotel.Date) float64 {
	var medians []float64
	count := 0
	add := func(night hotel.Date) {
		if n := p.at(night); n.count > 0 && night < end {
			medians, count = append(medians, n.median), count+n.count
		}
	}
	add(centre)
	for step := 1; step <= steps && (len(medians) < likeNights || count < likeRates); step++ {
		add(centre.Add(-step * stride))
		add(centre.Add(step * stride))
	}
	if len(medians) < likeNights && count < likeRates/likeNights {
		return 0
	}
	return Median(medians)
}

// growth returns the median ratio of the latest nights' rates to last year's.
func (p *paidRates) growth() float64 {
	const enough = 28
	var ratios []float64
	for night := p.until - growthNights; night < p.until; night++ {
		if now, then := p.at(night), p.at(night.LastYear()); now.count > 0 && then.count > 0 {
			ratios = append(ratios, now.median/then.median)
		}
	}
	if len(ratios) < enough {
		return 1
	}
	return max(1/maxGrowth, min(maxGrowth, Median(ratios)))
}

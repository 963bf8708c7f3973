package features

import (
	"cmp"
	"math"
	"slices"

	"pricer/hotel"
)

const (
	// A derived base looks for likeNights nights that hold likeBookings bookings, and
	// settles for leastBookings. A hotel with fewer in all has none.
	likeNights, likeBookings, leastBookings = 3, 6, 3
	// A night that rests on one booking is disbelieved at wild times above or below the hotel's usual rate.
	wild = 4
	// paidLife is how long after a hotel's last booking its rates still say something.
	paidLife = 3 * hotel.Year
)

// paidNight is the median rate of some bookings. A stay is one booking, shared among its nights.
type paidNight struct{ median, bookings float64 }

// pool returns the weighted median of the rates, which it sorts.
func pool(rates []paidNight) (all paidNight) {
	slices.SortFunc(rates, func(a, b paidNight) int { return cmp.Compare(a.median, b.median) })
	for _, r := range rates {
		all.bookings += r.bookings
	}
	below := 0.0
	for _, r := range rates {
		if below += r.bookings; below >= all.bookings/2 {
			return paidNight{r.median, all.bookings}
		}
	}
	return all
}

// paidRates are what the public paid for a standard room, night by night from origin,
// with Pricer's adjustment taken out where it was on sale.
type paidRates struct {
	origin hotel.Date
	nights []paidNight
	usual  float64
}

func (m *Morning) paidRates() paidRates {
	p := paidRates{origin: m.AsOf}
	var holds []Hold
	if len(m.Holds) > 0 && m.Holds[len(m.Holds)-1].From >= m.AsOf-paidLife {
		holds, p.origin = m.Holds, max(min(m.AsOf, m.origin), m.AsOf-2*paidLife)
	}
	rates := make([][]paidNight, m.AsOf.Add(2*hotel.Horizon)-p.origin)
	supplements, plans, found := m.supplements(), m.planMultiple(), 0
	for i := range holds {
		h := &holds[i]
		if h.Until != Open || !h.paidBAR() {
			continue
		}
		list, standard := m.OnSale(h.From), supplements.standard(h)
		offer, ours := stayOffer(list, h)
		for night := max(h.Arrival, p.origin); night < min(h.Departure, p.origin.Add(len(rates))); night++ {
			rate := float64(h.Revenue(night)) / float64(h.Rooms) * standard / h.Rate()
			if ours {
				rate = float64(list.Base[night-list.AsOf]) * standard / offer.rate / plans
			}
			if rate > 0 {
				rates[night-p.origin] = append(rates[night-p.origin], paidNight{rate, 1 / float64(h.Nights())})
			}
		}
		found++
	}
	p.nights = make([]paidNight, len(rates))
	for i, r := range rates {
		if bar := m.bar[p.origin.Add(i)]; bar != 0 && found < likeNights*likeBookings {
			p.nights[i] = paidNight{float64(bar), likeBookings}
		} else if found >= leastBookings {
			p.nights[i] = pool(r)
		}
	}
	p.dropWild()
	return p
}

// planMultiple returns the median of what the first guests to pay Pricer's prices paid
// over them. It is the hotel's rate plans at work, and would otherwise be taken off
// the base again each year.
func (m *Morning) planMultiple() float64 {
	const first, slight = 300, 0.02
	var ratios []float64
	for i := 0; i < len(m.Holds) && len(ratios) < first; i++ {
		h := &m.Holds[i]
		if offer, ours := stayOffer(m.OnSale(h.From), h); ours && h.paidBAR() {
			ratios = append(ratios, m.supplements().standard(h)/offer.rate)
		}
	}
	if len(ratios) == 0 || math.Abs(Median(ratios)-1) < slight {
		return 1
	}
	return Median(ratios)
}

// dropWild finds the usual rate, and forgets thinly booked nights far from it.
func (p *paidRates) dropWild() {
	p.usual = pool(slices.DeleteFunc(slices.Clone(p.nights), func(n paidNight) bool { return n.bookings == 0 })).median
	for i, n := range p.nights {
		if n.bookings <= 1 && (n.median > wild*p.usual || n.median < p.usual/wild) {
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
	var like []paidNight
	bookings := 0.0
	add := func(night hotel.Date) {
		if n := p.at(night); n.bookings > 0 && night < end {
			bookings += n.bookings
			like = append(like, paidNight{n.median, min(n.bookings, likeBookings/likeNights)}) // one busy night does not outvote the rest
		}
	}
	add(centre)
	for step := 1; step <= steps && (len(like) < likeNights || bookings < likeBookings); step++ {
		add(centre.Add(-step * stride))
		add(centre.Add(step * stride))
	}
	if bookings < leastBookings {
		return 0
	}
	return pool(like).median
}

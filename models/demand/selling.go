package demand

import (
	"cmp"

	"gonum.org/v1/gonum/floats"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/response"
)

// A cutoff says when a night no longer shows its demand.
type cutoff struct {
	// full is the share of the rooms at which it is closed, and lastDay the part of
	// the day on which it gets there that it is taken to have been on sale.
	full, lastDay float64
	// strict also closes it while it is oversold, or its price is one that Pricer did not choose.
	strict bool
}

var (
	// soldOut allows for the last few rooms being of the wrong type, out of order
	// or too few for the party.
	soldOut = cutoff{full: 0.985, lastDay: 0.6}
	// roomy keeps to days that began with rooms to spare, when price alone decides how many sell.
	roomy = cutoff{full: 0.93, lastDay: 1, strict: true}
)

// selling replays the sale of the nights from first up to end, one day at a time.
// Its slices have reach more nights at each end.
type selling struct {
	*features.Morning
	cutoff
	first, end hotel.Date

	// full holds, for each night, whether it began each of its days out full. It is nil for one that never did.
	full [][]bool
	// opens, prices and tests are those of the present day. The nights before tight hold all
	// that were not wholly open, and those before priced were sold at Pricer's prices.
	opens, prices, tests []float64
	tight, priced        int
	cheapest, dearest    float64
	// byHand holds the overridden nights, under a strict cutoff.
	byHand map[hotel.Date]bool
}

func newSelling(m *features.Morning, first, end hotel.Date, c cutoff) *selling {
	n := max(0, end.Sub(first)) + 2*reach
	s := &selling{Morning: m, cutoff: c, first: first, end: end,
		full: make([][]bool, n), opens: make([]float64, n), prices: make([]float64, n), tests: make([]float64, n)}
	for i, rooms := range soldAgainst(m, first-reach, n) {
		night := first.Add(i - reach)
		for from, to := range m.AtLeast(night, int(c.full*float64(rooms))+1) {
			// A hotel that sells beyond its rooms did not close when it reached them.
			for day := max(from, night-hotel.Horizon); day <= min(to, night+1); day++ {
				if c.strict || m.Rooms(night, day) <= rooms {
					s.close(night, day)
				}
			}
		}
	}
	s.closePublished()
	s.cheapest, s.dearest = believable(m.Property.Guardrails)
	if c.strict {
		s.byHand = overridden(m)
	}
	return s
}

// soldAgainst returns the rooms that each night had for sale. Rooms go out of order at any
// time, so the bookings of a night to come are taken to have been made against all the hotel's.
func soldAgainst(m *features.Morning, first hotel.Date, nights int) []int {
	rooms := m.Capacity(first, nights)
	for i := range rooms {
		if night := first.Add(i); night >= m.AsOf || m.Final(night) > rooms[i] {
			rooms[i] = m.Property.Rooms
		}
	}
	return rooms
}

func (s *selling) index(night hotel.Date) int { return night.Sub(s.first) + reach }

func (s *selling) close(night, day hotel.Date) {
	i := s.index(night)
	if s.full[i] == nil {
		s.full[i] = make([]bool, hotel.Horizon+2)
	}
	s.full[i][night+1-day] = true
}

// closePublished closes the nights on the days on which Pricer's restrictions did.
func (s *selling) closePublished() {
	for day := s.first - hotel.Horizon; day < min(s.end, s.AsOf) && len(s.PriceLists) > 0; day++ {
		if list := s.OnSale(day); list != nil {
			for night := max(day, s.first); night < min(s.end, list.AsOf.Add(len(list.Restrictions))); night++ {
				if list.Restrictions[night-list.AsOf].Closed {
					s.close(night, day)
				}
			}
		}
	}
}

func (s *selling) isFull(night, day hotel.Date) bool {
	i, at := s.index(night), night.Sub(day)+1
	return i >= 0 && i < len(s.full) && at >= 0 && at < len(s.full[i]) && s.full[i][at]
}

// wasFull reports whether h was booked on a day that one of its nights began full.
func (s *selling) wasFull(h *features.Hold) bool {
	for night := h.Arrival; night < h.Departure; night++ {
		if s.isFull(night, h.From) {
			return true
		}
	}
	return false
}

func (s *selling) odd(night hotel.Date, price float64) bool {
	return price < s.cheapest || price > s.dearest || s.byHand[night]
}

// wasOdd reports whether h was booked while one of its nights had a price that Pricer did not choose.
func (s *selling) wasOdd(h *features.Hold) bool {
	list := s.OnSale(h.From)
	for night := h.Arrival; list != nil && night < min(h.Departure, list.AsOf.Add(len(list.Rates))); night++ {
		if s.odd(night, 1+list.Rates[night-list.AsOf].Over(list.Base[night-list.AsOf])) {
			return true
		}
	}
	return false
}

// days yields each night and its days out, for every recorded day on which it was for sale.
func (s *selling) days(yield func(night hotel.Date, daysOut int) bool) {
	from, to := s.Recorded()
	for day := max(from, s.first-hotel.Horizon+1); day < min(to, s.end); day++ {
		first, end := max(s.first, day), min(s.end, day+hotel.Horizon)
		s.setOpen(day, first-reach, end+reach)
		s.setPrices(day, first-reach, end+reach)
		for night := first; night < end; night++ {
			if !yield(night, night.Sub(day)) {
				return
			}
		}
	}
}

func (s *selling) setOpen(day, first, end hotel.Date) {
	s.tight = 0
	for night := first; night < end; night++ {
		switch i := s.index(night); {
		case s.full[i] == nil || night < day:
			s.opens[i] = 1
		case s.isFull(night, day):
			s.opens[i], s.tight = 0, i+1
		case s.isFull(night, day+1):
			s.opens[i], s.tight = s.lastDay, i+1
		default:
			s.opens[i] = 1
		}
	}
}

// setPrices gives a night that is over the price of the first that is not.
func (s *selling) setPrices(day, first, end hotel.Date) {
	s.priced = 0
	list := s.OnSale(day)
	if list == nil {
		return
	}
	for night := first; night < min(end, list.AsOf.Add(len(list.Rates)+2*reach)); night++ {
		i, j := s.index(night), max(night, day).Sub(list.AsOf)
		if s.prices[i], s.tests[i] = 1, 0; j >= len(list.Rates) {
			continue
		}
		price := float64(list.Rates[j]) / float64(list.Base[j])
		s.prices[i], s.tests[i], s.priced = max(s.cheapest, min(s.dearest, price)), float64(list.Tests[j]), i+1
		if s.strict && s.odd(night, price) {
			s.opens[i], s.tight = 0, max(s.tight, i+1)
		}
	}
}

// open returns the share of the night's stays that could be booked on the present day.
func (s *selling) open(night hotel.Date, stays *Stays) float64 {
	if from := night.Sub(s.first); from < s.tight {
		return stays.open(s.opens[from:])
	}
	return 1
}

// published reports whether the night was sold at Pricer's prices on the present day.
func (s *selling) published(night hotel.Date) bool { return night.Sub(s.first) < s.priced }

// price returns the present day's mean price and test of the stays that hold the night.
func (s *selling) price(night hotel.Date, stays *Stays) (price, test float64) {
	if !s.published(night) {
		return 1, 0
	}
	from, to := night.Sub(s.first), night.Sub(s.first)+len(stays.Blend)
	if s.strict {
		test = floats.Dot(stays.Blend[:], s.tests[from:to])
	}
	return floats.Dot(stays.Blend[:], s.prices[from:to]), test
}

// believable returns a range of prices a little wider than a policy can choose. One
// beyond it comes of a manager, a rate limit or a wrong base. Sales there would be read
// off the far end of a curve, where a single night outweighs a year.
func believable(g hotel.Guardrails) (cheapest, dearest float64) {
	const margin, lowest, highest = 0.1, 0.7, 1.5
	return max(response.MinPrice, min(lowest, 1+g.MinAdjustment)-margin), min(2, max(highest, 1+g.MaxAdjustment)+margin)
}

// overridden returns the nights that went on sale at a manager's price. The
// manager may have known what the records do not.
func overridden(m *features.Morning) map[hotel.Date]bool {
	nights := make(map[hotel.Date]bool)
	for _, decision := range m.Decisions {
		for _, day := range []hotel.Date{decision.DecidedOn, decision.DecidedOn + 1} {
			offer, listed := m.Offer(decision.Date, day)
			asked := cmp.Or(decision.Rate, offer.Base.Adjust(decision.Adjustment))
			if listed && max(offer.Rate-asked, asked-offer.Rate) < max(1, m.Property.Guardrails.Rounding) {
				nights[decision.Date] = true
			}
		}
	}
	return nights
}

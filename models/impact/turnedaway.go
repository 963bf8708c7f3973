package impact

import (
	"pricer/features"
	"pricer/hotel"
	"pricer/models/demand"
	"pricer/models/response"
)

const (
	// likeWeeks on each side of an arrival date lend it their stays of the same weekday.
	likeWeeks = 4
	// priorStays is the weight of the like dates in a date's level of demand, against its own bookings.
	priorStays = 8
	// openPart is the part of a day on which a night filled that it is taken to have been on sale.
	openPart = 0.55
)

// addTurnedAway adds the stays that a full night kept out of the records. Each booking
// stands for a rate of like requests on the like dates: one over the number of those on which
// it could have been made. A date's own bookings then set its level.
func (s *season) addTurnedAway(holds []*features.Hold, curves [demand.Stages]*response.Curve) {
	type refusal struct {
		stay
		rate float64
	}
	var refused []refusal
	booked, expected := make([]float64, len(s.limit)), make([]float64, len(s.limit))
	for _, h := range holds {
		if h.Arrival < s.first || h.Arrival >= s.AsOf || h.From != h.BookedOn || h.From > h.Arrival || h.Arrival-h.From >= hotel.Horizon {
			continue
		}
		var open [2*likeWeeks + 1]float64
		exposure := 0.0
		for week, shift := range s.likeDates(h) {
			open[week] = s.open(h, shift)
			exposure += open[week]
		}
		own := s.unpriced(h)
		atBase := own.sales(curves, own.charged, 1)
		booked[own.from] += atBase
		rate := atBase / max(1, exposure)
		for week, shift := range s.likeDates(h) {
			if expected[h.Arrival+shift-s.first] += rate * open[week]; open[week] < 1 {
				r := s.request(h, shift, s.barPaid(h, shift)/s.barPaid(h, 0))
				refused = append(refused, refusal{r, rate * (1 - open[week]) * r.sales(curves, 1, r.charged)})
			}
		}
	}
	for _, r := range refused {
		r.count = float32(r.rate * (booked[r.from] + priorStays) / (expected[r.from] + priorStays))
		s.stays = append(s.stays, r.stay)
	}
}

// unpriced returns h as a stay, and keeps no payments for it.
func (s *season) unpriced(h *features.Hold) stay {
	kept := len(s.payments)
	r := s.request(h, 0, 1)
	s.payments = s.payments[:kept]
	return r
}

// likeDates yields the shifts that take h to the past dates that are like its own.
func (s *season) likeDates(h *features.Hold) func(func(int, hotel.Date) bool) {
	return func(yield func(int, hotel.Date) bool) {
		for week := range 2*likeWeeks + 1 {
			shift := hotel.Date(7 * (week - likeWeeks))
			if arrival := h.Arrival + shift; s.first <= arrival && arrival < s.AsOf && !yield(week, shift) {
				return
			}
		}
	}
}

// open returns the part of its day in which h, moved by shift days, would have found room.
func (s *season) open(h *features.Hold, shift hotel.Date) float64 {
	open := 1.0
	for night := h.Arrival + shift; night < min(s.end, h.Departure+shift); night++ {
		i, daysOut := night-s.first, min(night.Sub(h.From+shift), hotel.Horizon-1)
		if most := s.limit[i] - h.Rooms; s.held[i][daysOut] <= most {
			continue
		}
		if s.held[i][daysOut]-s.taken[i][daysOut]+h.Rooms > s.limit[i] {
			return 0
		}
		open = openPart
	}
	return open
}

// barPaid returns the BAR that the rate of h, moved by shift days, follows.
func (s *season) barPaid(h *features.Hold, shift hotel.Date) (sum float64) {
	for night := h.Arrival + shift; night < h.Departure+shift; night++ {
		price := 1.0
		if h.SegmentKind == hotel.Public {
			price, _ = s.prices(night, h.BookedOn+shift)
		}
		sum += price * s.base[min(night, s.end-1)-s.first]
	}
	return sum
}

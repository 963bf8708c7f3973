package features

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"pricer/hotel"
)

// rateCard holds the log of what the public paid, by month over two years and by weekday.
type rateCard [24][7]scatter

func monthOf(night hotel.Date) int {
	year, month, _ := night.Time().Date()
	return year%2*12 + int(month) - 1
}

// firstRate returns the log of what a room of h costs on its first night, and false if it is free.
func (h *Hold) firstRate() (float64, bool) {
	paid := h.Revenue(h.Arrival)
	return math.Log(float64(paid) / float64(h.Rooms)), paid > 0
}

// publicCard reads the segments that are known to be public or, failing those, the unnamed one that is worth most.
func publicCard(all, doubtful []*Segment) *rateCard {
	public := slices.DeleteFunc(slices.Clone(all), func(s *Segment) bool { return s.Kind != hotel.Public || slices.Contains(doubtful, s) })
	if unnamed := slices.DeleteFunc(slices.Clone(doubtful), func(s *Segment) bool { return s.named }); len(public) == 0 && len(unnamed) > 0 {
		public = append(public, slices.MaxFunc(unnamed, func(a, b *Segment) int { return cmp.Compare(a.worth(), b.worth()) }))
	}
	var card rateCard
	for _, s := range public {
		for _, h := range s.sample {
			if paid, priced := h.firstRate(); priced {
				card[monthOf(h.Arrival)][h.Arrival.Weekday()].add(0, paid)
			}
		}
	}
	return &card
}

// worth weighs a segment's revenue by its mean rate, since the public pays more than a contract of the same size.
func (s *Segment) worth() float64 {
	return float64(s.Revenue) * float64(s.Revenue) / float64(max(1, s.RoomNights))
}

// judge regresses what a segment paid on the public rate of the same nights, within each
// month, since contracts have seasons too. A rate derived from BAR has a slope of one, and a
// fixed rate of none. The public rate may be the hotel's own or Pricer's, so both are tried.
func (m *Morning) judge(s *Segment, card *rateCard) {
	const (
		clearError = 0.2   // a standard error at which a slope decides
		wellBelow  = -0.15 // and otherwise the gap from what the public paid, as a log
		enough     = 20    // bookings
	)
	var all scatter
	var own, published [len(rateCard{})]scatter
	for _, h := range s.sample {
		paid, priced := h.firstRate()
		if !priced {
			continue
		}
		month := monthOf(h.Arrival)
		public := card[month][h.Arrival.Weekday()]
		if public.n > 0 {
			all.add(public.y, paid)
		}
		if bar := m.bar[h.Arrival]; bar != 0 {
			own[month].add(math.Log(float64(bar)), paid)
		} else if public.n > 0 && len(m.bar) == 0 {
			own[month].add(public.y, paid)
		}
		if offer, listed := m.Offer(h.Arrival, h.From); listed {
			published[month].add(math.Log(float64(offer.Rate)), paid)
		}
	}
	slope, doubt := slopeWithin(own[:])
	if other, otherDoubt := slopeWithin(published[:]); otherDoubt < clearError && (other > slope || doubt >= clearError) {
		slope, doubt = other, otherDoubt
	}
	switch known, gap := len(s.sample) >= enough && doubt < clearError, all.y-all.x; {
	case s.named && known && slope > 0.9 && gap > wellBelow/2:
		s.Kind, s.Why = hotel.Public, "Whatever its name, it pays the public rate of each night."
	case s.named:
	case known && slope >= 0.5:
		s.Why = "Its rates move with the public rate."
	case known && slope+2*doubt < 0.5:
		s.Kind, s.Why = hotel.Contract, "Its rates do not move with the public rate."
	case all.n >= enough && gap < wellBelow:
		s.Kind, s.Why = hotel.Contract, fmt.Sprintf("It pays %.0f%% less than the public.", -100*math.Expm1(gap))
	default:
		s.Why = "Nothing in its name or its rates shows a contract or a group."
	}
}

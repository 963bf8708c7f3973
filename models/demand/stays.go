package demand

import (
	"pricer/features"
	"pricer/hotel"
)

// reach is the number of nights on each side by which a stay is followed.
const reach = 6

// Stays describes the stays that hold a night. Index j of each side is the night
// j+1 away.
type Stays struct {
	// Alone is the share that are for that night only.
	Alone float64 `json:"alone"`
	// Before and After are the shares that also hold another night.
	Before [reach]float64 `json:"before"`
	After  [reach]float64 `json:"after"`
	// Blend is the weight of each night from reach before to reach after in the
	// mean price of a stay.
	Blend [2*reach + 1]float64 `json:"blend"`
}

// Own returns the weight of the night itself in the mean price of a stay.
func (s *Stays) Own() float64 { return s.Blend[reach] }

// A measure is what one night of a hold counts for.
type measure func(h *features.Hold, night hotel.Date) float64

// inRooms counts the rooms of one kind.
func inRooms(kind hotel.Kind) measure {
	return func(h *features.Hold, _ hotel.Date) float64 {
		if h.Kind() != kind {
			return 0
		}
		return float64(h.Rooms) * h.New()
	}
}

// inArrivals counts a public reservation once, on its first night, whatever its rooms.
func inArrivals(h *features.Hold, night hotel.Date) float64 {
	if night != h.Arrival || h.Kind() != hotel.Public {
		return 0
	}
	return h.New()
}

// measureStays returns the stays of each weekday's nights from the given one on.
func measureStays(holds []features.Hold, from hotel.Date, count measure) (stays [7]Stays) {
	var spans [7][reach + 1][reach + 1]float64
	for i := range holds {
		h := &holds[i]
		for night := max(from, h.Arrival); night < h.Departure && count(h, h.Arrival) > 0; night++ {
			spans[night.Weekday()][min(reach, night.Sub(h.Arrival))][min(reach, h.Departure.Sub(night)-1)] += count(h, night)
		}
	}
	for weekday := range stays {
		stays[weekday] = sumStays(spans[weekday])
	}
	return stays
}

// sumStays takes the count of stays by their nights before and after.
func sumStays(spans [reach + 1][reach + 1]float64) (s Stays) {
	spans[0][0]++
	total := 0.0
	for _, row := range spans {
		for _, n := range row {
			total += n
		}
	}
	s.Alone = spans[0][0] / total
	for before, row := range spans {
		for after, n := range row {
			for j := range before {
				s.Before[j] += n / total
			}
			for j := range after {
				s.After[j] += n / total
			}
			for j := reach - before; j <= reach+after; j++ {
				s.Blend[j] += n / total / float64(before+1+after)
			}
		}
	}
	return s
}

// open returns the share of stays that fit, given how open each night from reach
// before to reach after is. The tightest night of a stay decides.
func (s *Stays) open(nights []float64) float64 {
	share := nights[reach]
	if share == 0 {
		return 0
	}
	for side, shares := range [2]*[reach]float64{&s.Before, &s.After} {
		tightest, lost := nights[reach], 0.0
		for j, holding := range shares {
			if next := nights[reach+(2*side-1)*(j+1)]; next < tightest {
				lost, tightest = lost+holding*(tightest-next), next
			}
		}
		share *= 1 - lost/nights[reach]
	}
	return share
}

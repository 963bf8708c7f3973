package pricing

import (
	"math"
	"slices"
	"time"

	"pricer/features"
	"pricer/hotel"
)

const (
	// leastLike is the fewest standard rooms on a night that say what it cost.
	leastLike = 2
	// leastStays is the fewest stays of a room type, in a month or in all, that give a supplement.
	leastStays = 8
)

// Supplement is what the public paid for a room type over the standard room, as a share of it.
type Supplement struct {
	RoomType string
	Stays    int
	Overall  float64
	// ByMonth lacks the months with too few stays.
	ByMonth map[time.Month]float64
}

// Supplements sets each public stay of the last two years against the median rate of
// the standard room on the same nights, and takes the median by month. Matching the
// nights keeps a type that sells best at the peak from looking dearer for that.
//
// The standard is a room type that the hotel sells at BAR, or else the one booked
// most. Types come by their product's code where they have one, the most booked first.
func Supplements(m *features.Morning) (standard string, found []Supplement) {
	byType := publicStaysByType(m)
	names := mostBookedFirst(byType)
	if len(names) == 0 {
		return "", nil
	}
	standard = names[max(0, slices.IndexFunc(names, func(name string) bool {
		return slices.ContainsFunc(m.Property.RoomTypes, func(p hotel.Product) bool {
			return p.Code == name && p.Percent == 0 && p.Amount == 0 && p.Seasons == nil
		})
	}))]
	usual := medianByNight(byType[standard])
	for _, name := range names {
		if s := supplementOf(byType[name], usual); name != standard && s.Stays >= leastStays {
			s.RoomType = name
			found = append(found, s)
		}
	}
	return standard, found
}

func publicStaysByType(m *features.Morning) map[string][]*features.Hold {
	byType, codes := map[string][]*features.Hold{}, map[string]string{"": ""}
	for i := range m.Holds {
		h := &m.Holds[i]
		if h.Until != features.Open || h.Arrival < m.AsOf-2*hotel.Year || h.Kind() != hotel.Public || h.Rate() <= 0 {
			continue
		}
		name := h.Traits().RoomType
		if _, known := codes[name]; !known {
			codes[name] = name
			if j := slices.IndexFunc(m.Property.RoomTypes, func(p hotel.Product) bool { return p.IsCalled(name) }); j >= 0 {
				codes[name] = m.Property.RoomTypes[j].Code
			}
		}
		byType[codes[name]] = append(byType[codes[name]], h)
	}
	delete(byType, "")
	return byType
}

func medianByNight(stays []*features.Hold) map[hotel.Date]float64 {
	rates := map[hotel.Date][]float64{}
	for _, h := range stays {
		for night := h.Arrival; night < h.Departure; night++ {
			rates[night] = append(rates[night], float64(h.Revenue(night))/float64(h.Rooms))
		}
	}
	medians := make(map[hotel.Date]float64, len(rates))
	for night, all := range rates {
		if len(all) >= leastLike {
			medians[night] = features.Median(all)
		}
	}
	return medians
}

func supplementOf(stays []*features.Hold, usual map[hotel.Date]float64) Supplement {
	var all []float64
	byMonth := map[time.Month][]float64{}
	for _, h := range stays {
		var paid, standard float64
		for night := h.Arrival; night < h.Departure; night++ {
			if rate := usual[night]; rate > 0 {
				paid, standard = paid+float64(h.Revenue(night))/float64(h.Rooms), standard+rate
			}
		}
		if month := h.Arrival.Time().Month(); paid > 0 {
			all, byMonth[month] = append(all, paid/standard-1), append(byMonth[month], paid/standard-1)
		}
	}
	s := Supplement{Stays: len(all), ByMonth: map[time.Month]float64{}}
	wholePercent := func(ratios []float64) float64 { return math.Round(100*features.Median(ratios)) / 100 }
	for month, ratios := range byMonth {
		if len(ratios) >= leastStays {
			s.ByMonth[month] = wholePercent(ratios)
		}
	}
	if all != nil {
		s.Overall = wholePercent(all)
	}
	return s
}

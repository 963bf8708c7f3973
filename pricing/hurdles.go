package pricing

import (
	"pricer/features"
	"pricer/hotel"
)

// SegmentRates holds what a yieldable segment usually pays on each night of a calendar, or zero where that is unknown.
type SegmentRates struct {
	Segment string        `json:"segment"`
	Rates   []hotel.Money `json:"rates"`
}

// Hurdle sets a yieldable segment's rate against the value of a room on one night.
type Hurdle struct {
	Date            hotel.Date
	Segment         string
	Rate, RoomValue hotel.Money
}

// Closes reports whether the segment would displace better business.
func (h Hurdle) Closes() bool { return h.Rate > 0 && h.Rate < h.RoomValue }

// Hurdles returns one for each night and yieldable segment, by night.
func (c *Calendar) Hurdles() (hurdles []Hurdle) {
	for i := range c.Nights {
		for _, s := range c.Yieldable {
			hurdles = append(hurdles, Hurdle{c.AsOf.Add(i), s.Segment, s.Rates[i], hotel.Money(c.Nights[i].Controls.Values.At(0))})
		}
	}
	return hurdles
}

// yieldableRates takes each night's rate from the segment's own bookings in the weeks around
// it, else in those a year before, else from all of its last year.
func yieldableRates(m *features.Morning, nights int) (all []SegmentRates) {
	const around, enough = 7, 5 // nights on each side; room nights
	first := m.AsOf.LastYear() - around
	type sum struct{ revenue, rooms float64 }
	for _, s := range m.Segments {
		if s.Kind != hotel.Yieldable {
			continue
		}
		upTo, key := make([]sum, hotel.Year+nights+2*around+1), hotel.SegmentKey(s.Name)
		for i := range m.Holds {
			h := &m.Holds[i]
			if h.SegmentKind != hotel.Yieldable || h.Departure <= first || h.Rate() <= 0 || h.Traits().Segment != s.Name && hotel.SegmentKey(h.Traits().Segment) != key {
				continue
			}
			for j := max(0, h.Arrival.Sub(first)) + 1; j < min(len(upTo), h.Departure.Sub(first)+1); j++ {
				upTo[j] = sum{upTo[j].revenue + h.Rate()*float64(h.Rooms), upTo[j].rooms + float64(h.Rooms)}
			}
		}
		for j := 1; j < len(upTo); j++ {
			upTo[j] = sum{upTo[j].revenue + upTo[j-1].revenue, upTo[j].rooms + upTo[j-1].rooms}
		}
		rates := SegmentRates{s.Name, make([]hotel.Money, nights)}
		for i := range rates.Rates {
			for _, span := range [][2]int{{i + hotel.Year, i + hotel.Year + 2*around + 1}, {i, i + 2*around + 1}, {0, len(upTo) - 1}} {
				if from, to := upTo[span[0]], upTo[span[1]]; to.rooms-from.rooms >= enough {
					rates.Rates[i] = hotel.Money((to.revenue-from.revenue)/(to.rooms-from.rooms) + 0.5)
					break
				}
			}
		}
		all = append(all, rates)
	}
	return all
}

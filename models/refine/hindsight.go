package refine

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/adp"
	"pricer/models/pace"
	"pricer/models/response"
)

// byBucket holds a number for each bucket.
type byBucket [features.Buckets]float64

// inBuckets sums a night's demand from that many days out on.
func inBuckets(demand *[hotel.Horizon]float64, daysOut int) (sums byBucket) {
	for b := range features.Bucket(features.Buckets) {
		sums[b] = floats.Sum(demand[min(daysOut+1, b.Start()):min(daysOut+1, end(b))])
	}
	return sums
}

// end returns the first days out past b.
func end(b features.Bucket) int {
	if b == features.Buckets-1 {
		return hotel.Horizon
	}
	return (b + 1).Start()
}

// seller knows the best price in each bucket for any value of a room. Prices and
// values are multiples of base BAR.
type seller struct {
	curves  [features.Buckets]*response.Curve
	menus   [features.Buckets]*adp.Menu
	highest float64
}

// newSeller takes guests to be stretch times as elastic as believed.
func newSeller(past []pace.Past, guests *response.Guests, stretch float64, g hotel.Guardrails) *seller {
	var demand, toCome byBucket
	for i := range past {
		sums := inBuckets(&past[i].Demand, hotel.Horizon)
		floats.Add(demand[:], sums[:])
	}
	floats.CumSum(toCome[:], demand[:])
	s := &seller{highest: 1 + g.MaxAdjustment}
	for b := range demand {
		believed := guests.At((toCome[b] - demand[b]/2) / floats.Sum(demand[:]))
		s.curves[b] = response.NewCurve(func(price float64) float64 { return math.Pow(believed.Sales(price), stretch) })
		s.menus[b] = adp.NewMenu(s.curves[b], 0, 1+g.MinAdjustment, s.highest)
	}
	return s
}

// value returns the least value of a room at which the best prices sell no more
// than the free rooms.
func (s *seller) value(demand *byBucket, free float64) float64 {
	const halvings = 10
	oversold := func(value float64) bool {
		sold := 0.0
		for b, rooms := range demand {
			sold += rooms * s.curves[b].Sales(s.menus[b].Price(value))
		}
		return sold > free
	}
	if !oversold(0) {
		return 0
	}
	low, high := 0.0, s.highest
	for range halvings {
		if middle := (low + high) / 2; oversold(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return (low + high) / 2
}

// view is a night that is over, as it stood some days before.
type view struct {
	night   hotel.Date
	daysOut int
	// rooms is the demand of the days that the view stands for, and toCome that
	// from the view on.
	rooms  float64
	toCome byBucket
	// free counts the rooms not yet taken by guests who went on to stay.
	free float64
}

// best returns the adjustment that the view should have had, and whether the
// night's rooms were worth anything.
func (s *seller) best(v *view) (adjustment float64, filled bool) {
	value := s.value(&v.toCome, v.free)
	return s.menus[features.BucketOf(v.daysOut)].Price(value) - 1, value > 0
}

// views looks at each night a few times in each bucket, unless it was full by
// then or nobody wanted it, when no price would have mattered.
func views(m *features.Morning, past []pace.Past) []view {
	const looks = 3
	var all []view
	kept := keptRooms(m, past)
	for i := range past {
		p := &past[i]
		for b := range features.Bucket(features.Buckets) {
			for look := range looks {
				from, to := b.Start()+look*(end(b)-b.Start())/looks, b.Start()+(look+1)*(end(b)-b.Start())/looks
				v := view{night: p.Night, daysOut: (from + to) / 2, rooms: floats.Sum(p.Demand[from:to])}
				if v.rooms > 0 && m.Rooms(v.night, v.night.Add(-v.daysOut)) < m.Property.Rooms {
					v.toCome, v.free = inBuckets(&p.Demand, v.daysOut), float64(m.Property.Rooms)-floats.Sum(kept[v.night][v.daysOut+1:])
					all = append(all, v)
				}
			}
		}
	}
	return all
}

// keptRooms returns the rooms that were stayed on each night, by the days out at
// which they were booked.
func keptRooms(m *features.Morning, past []pace.Past) map[hotel.Date]*[hotel.Horizon + 1]float64 {
	kept := make(map[hotel.Date]*[hotel.Horizon + 1]float64, len(past))
	for i := range past {
		kept[past[i].Night] = new([hotel.Horizon + 1]float64)
	}
	for i := range m.Holds {
		h := &m.Holds[i]
		for night := h.Arrival; night < h.Departure && h.Until == features.Open; night++ {
			if byDaysOut := kept[night]; byDaysOut != nil {
				byDaysOut[max(0, min(hotel.Horizon, night.Sub(h.BookedOn)))] += float64(h.Rooms)
			}
		}
	}
	return kept
}

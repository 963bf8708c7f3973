package refine

import (
	"gonum.org/v1/gonum/floats"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/pace"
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

// view is a night that is over, as it stood some days before.
type view struct {
	*pace.Past
	daysOut int
	// rooms is the demand of the days that the view stands for, and toCome that
	// from the view on.
	rooms  float64
	toCome byBucket
	// free counts the rooms not yet taken by guests who went on to stay.
	free float64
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
				v := view{Past: p, daysOut: (from + to) / 2, rooms: floats.Sum(p.Demand[from:to])}
				if v.rooms > 0 && m.Rooms(v.Night, v.Night.Add(-v.daysOut)) < m.Property.Rooms {
					v.toCome, v.free = inBuckets(&p.Demand, v.daysOut), float64(m.Property.Rooms)-floats.Sum(kept[v.Night][v.daysOut+1:])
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

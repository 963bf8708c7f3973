package demand

import (
	"math"
	"slices"

	"pricer/features"
	"pricer/hotel"
)

// Forecast is the outlook for one night, in rooms. None is above the hotel's.
type Forecast struct {
	// Known is false when the hotel has too little history for a forecast.
	Known bool `json:"known"`
	// Rooms is the median of the final rooms; Low and High bound its 80% interval.
	Rooms float64 `json:"rooms"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	// Surviving is the part of the books that is expected to stay, at most Rooms.
	Surviving float64 `json:"surviving"`
}

// Forecast returns the outlook for that many nights from m.AsOf on. m may be any
// morning from the one that the model was fitted on.
func (d *Model) Forecast(m *features.Morning, nights int) []Forecast {
	books := newLedger(m.Books, d.Cancel, m.AsOf, m.AsOf, m.AsOf.Add(nights)+2*reach)
	closed := findClosures(m.Books)
	staying := inHouse(m.Books, nights)
	forecasts := make([]Forecast, nights)
	var in inputs
	for daysOut := range forecasts {
		night := m.AsOf.Add(daysOut)
		p := books.position(night, m.AsOf, float64(m.Property.Rooms))
		switch {
		case len(d.Horizons) == 0:
			forecasts[daysOut] = Forecast{Surviving: p.surviving}
		case closed.on(night):
			forecasts[daysOut] = Forecast{Known: true}
		default:
			d.Design.calendar(&in, night, m.Property.Events)
			forecasts[daysOut] = d.blend(&in, &p, night, daysOut).atLeast(min(staying[daysOut], p.capacity))
		}
	}
	return forecasts
}

// inHouse returns the rooms of guests who have arrived, for that many nights from b.AsOf on.
func inHouse(b *features.Books, nights int) []float64 {
	rooms := make([]float64, nights)
	for i := range b.Holds {
		if h := &b.Holds[i]; h.Arrival < b.AsOf && h.Until == features.Open {
			for n := range min(nights, h.Departure.Sub(b.AsOf)) {
				rooms[n] += float64(h.Rooms)
			}
		}
	}
	return rooms
}

// atLeast raises f to the rooms that are certain, and keeps its parts in order.
func (f Forecast) atLeast(certain float64) Forecast {
	f.Low, f.Rooms, f.High = max(f.Low, certain), max(f.Rooms, certain), max(f.High, certain)
	f.Surviving = min(f.Surviving, f.Rooms)
	return f
}

// blend forecasts a night from the two horizons on either side of daysOut.
func (d *Model) blend(in *inputs, p *position, night hotel.Date, daysOut int) Forecast {
	i, _ := slices.BinarySearchFunc(d.Horizons, daysOut, func(h horizon, days int) int { return h.DaysOut - days })
	near, far := &d.Horizons[max(0, i-1)], &d.Horizons[min(i, len(d.Horizons)-1)]
	share := 0.0
	if near != far {
		share = math.Log(float64(daysOut+1)/float64(near.DaysOut+1)) / math.Log(float64(far.DaysOut+1)/float64(near.DaysOut+1))
	}
	mix := func(a, b float64) float64 { return a + share*(b-a) }

	rooms := p.rooms(mix(near.fill(in, p), far.fill(in, p)))
	x := risks(p, rooms)
	f := Forecast{
		Known: true, Rooms: rooms, Surviving: p.surviving,
		Low:  max(0, rooms-mix(near.Interval.Below.width(x), far.Interval.Below.width(x))),
		High: min(p.capacity, rooms+mix(near.Interval.Above.width(x), far.Interval.Above.width(x))),
	}
	return d.Design.hedge(f, night, p, mix(near.Pickup[night.Weekday()], far.Pickup[night.Weekday()]))
}

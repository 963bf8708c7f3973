package demand

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/response"
)

// Final is what a night is expected to end with, in rooms. None is above the hotel's.
type Final struct {
	// Known is false when the hotel has too little history for a forecast.
	Known bool
	// Rooms is the median; Low and High bound its 80% interval.
	Rooms, Low, High float64
	// Held and Pickup are the parts of Rooms that are on the books and that are to come.
	Held, Pickup [hotel.Kinds]float64
}

// Finals sells the rooms that are left to the demand that is to come, at the prices that were
// last on sale, and corrects the result by how the hotel's nights have ended from like positions.
// The nights are those that Forecast gave for m.
func (d *Model) Finals(m *features.Morning, nights []Night, guests *response.Guests) []Final {
	finals := make([]Final, len(nights))
	if d.Nights < leastNights {
		return finals
	}
	curves, list := d.Responses(guests), m.OnSale(m.AsOf-1)
	inHouse, recent := presentBooks(m.Books, len(nights))
	for i, at := range d.markets(m, m.AsOf, m.AsOf.Add(len(nights))) {
		n, s := &nights[i], setting{price: 1, curves: &curves, recent: recent[i]}
		e := entry{night: n.Date, market: at}
		_, s.usual = d.usualNight(&e, d.usual(&e, m.Property.Events), n.DaysOut)
		if list != nil && n.Date.Sub(list.AsOf) < len(list.Rates) {
			s.price += list.Rates[n.Date-list.AsOf].Over(list.Base[n.Date-list.AsOf])
		}
		s.staying = func(offset int) float64 {
			if i+offset < 0 {
				return float64(m.Rooms(n.Date.Add(offset), m.AsOf))
			}
			return nights[min(i+offset, len(nights)-1)].Staying()
		}
		p := d.position(n, s)
		if _, found := d.Calendar.newEvent(n.Date, m.Property.Events); found {
			p.doubt += eventVariance
		}
		low, rooms, high := n.Staying(), n.Staying(), n.Books
		if !n.Closed {
			low, rooms, high = d.fillAt(n, &p)
		}
		within := func(rooms float64) float64 { return min(n.Capacity, max(inHouse[i], rooms)) }
		finals[i] = Final{Known: true, Rooms: within(rooms), Low: within(low), High: within(high)}
		finals[i].share(n.Kept, p.asking)
	}
	return finals
}

// fillAt returns a night's median and interval, from the horizons on either side of it.
// Past errors say nothing of a season that history lacks, or of books that hold no data.
func (d *Model) fillAt(n *Night, p *position) (low, rooms, high float64) {
	i := 1
	for i < len(horizons)-1 && horizons[i] < n.DaysOut {
		i++
	}
	near, far := &d.Fills[i-1], &d.Fills[i]
	along := func(daysOut int) float64 { return math.Log(float64(daysOut+1) / float64(horizons[i-1]+1)) }
	mix := func(a, b float64) float64 { return a + ramp(along(n.DaysOut)/along(horizons[i]))*(b-a) }

	trust := (1 - n.Novelty) * flag(!n.Absent)
	rooms = p.rooms(p.expected + trust*mix(near.correction(p), far.correction(p)))
	spread := p.spread(rooms)
	return rooms - spread*mix(near.Below, far.Below), rooms, rooms + spread*mix(near.Above, far.Above)
}

// share divides f.Rooms among the kinds: first the rooms that are held, then in proportion to those asking.
func (f *Final) share(held, asking [hotel.Kinds]float64) {
	f.Held = held
	staying, asked := floats.Sum(held[:]), floats.Sum(asking[:])
	switch {
	case f.Rooms < staying:
		floats.Scale(f.Rooms/staying, f.Held[:])
	case asked > 0:
		floats.ScaleTo(f.Pickup[:], (f.Rooms-staying)/asked, asking[:])
	default:
		f.Pickup[hotel.Public] = f.Rooms - staying
	}
}

// presentBooks returns the rooms of guests who have arrived, and those that were
// booked lately, for that many nights from b.AsOf on.
func presentBooks(b *features.Books, nights int) (inHouse []float64, recent []pickup) {
	inHouse, recent = make([]float64, nights), make([]pickup, nights)
	for i := range b.Holds {
		h := &b.Holds[i]
		for n := max(0, h.Arrival.Sub(b.AsOf)); n < min(nights, h.Departure.Sub(b.AsOf)) && h.Until == features.Open; n++ {
			inHouse[n] += float64(h.Rooms) * flag(h.Arrival < b.AsOf)
			recent[n].add(h, b.AsOf)
		}
	}
	return inHouse, recent
}

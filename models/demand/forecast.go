package demand

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/response"
)

// lookBack is the number of nights that are over whose surges inform those to come.
const lookBack = 56

// Night is one night's business as seen on one morning. Rooms count by their chance to be stayed.
type Night struct {
	Date    hotel.Date
	DaysOut int
	// Capacity is the number of rooms that are in order.
	Capacity float64
	Held
	// ToCome is the demand of each kind and stage at base BAR, if the hotel never filled.
	ToCome [hotel.Kinds]ByStage
	// ToComeVariance is that of their sum, doubt about the surge included.
	ToComeVariance float64
	// Pays is each kind's mean rate as a multiple of BAR.
	Pays [hotel.Kinds]float64

	// Competitors is the factor that their rates put on the usual public demand,
	// and Surge the factor that the night's pace puts on both.
	Competitors, Surge float64
	// Uplift is what the manager expects of an event that the hotel has not been through.
	Uplift float64
	// Sensitivity is the night's price elasticity over the hotel's, and Dearer the
	// part in it of competitors: the share by which they are dearer than usual.
	Sensitivity, Dearer float64
	// TurnedAway is the demand so far that did not book because of the price or a
	// full night, less what a discount drew in.
	TurnedAway float64
	// Novelty runs from 0 to 1 at a time of year that history does not hold.
	Novelty float64
	// Closed is true if the hotel looks set to be shut, and Absent if the books seem
	// to hold no data for the night, as opposed to few bookings.
	Closed, Absent bool
}

// Demand returns the rooms of all kinds that are to come.
func (n *Night) Demand() (rooms float64) {
	for kind := range n.ToCome {
		rooms += floats.Sum(n.ToCome[kind][:])
	}
	return rooms
}

// Expected returns the rooms of one kind that the night would end with, at base BAR and with no limit.
func (n *Night) Expected(kind hotel.Kind) float64 {
	return n.Kept[kind] + floats.Sum(n.ToCome[kind][:])
}

// Unconstrained returns the same for all kinds.
func (n *Night) Unconstrained() float64 { return n.Staying() + n.Demand() }

// Left returns the part of a stage that is not over.
func (n *Night) Left(stage int) float64 { return daysLeft(stage, n.DaysOut) / width(stage) }

// Stages returns the number of stages that are not over.
func (n *Night) Stages() int { return stageOf[min(n.DaysOut, hotel.Horizon-1)] + 1 }

// Forecast returns that many nights from m.AsOf on. It reads the morning's own
// books, so the model may be days old.
func (d *Model) Forecast(m *features.Morning, nights int, guests *response.Guests) []Night {
	entries := d.ledger(m, m.AsOf-lookBack, m.AsOf.Add(nights+reach))
	d.expose(entries, guests)
	usual, absent := make([][hotel.Kinds]float64, len(entries)), make([]bool, len(entries))
	_, recorded := m.Recorded()
	last := lastArrival(m)
	for i := range entries {
		e := &entries[i]
		usual[i] = d.usual(e, m.Property.Events)
		absent[i] = e.night > last || recorded < m.AsOf || d.missing(e, usual[i][hotel.Public]) && m.Rooms(e.night, m.AsOf) == 0
	}
	forecast, capacity := make([]Night, nights), m.Capacity(m.AsOf, nights)
	for daysOut := range forecast {
		e := &entries[lookBack+daysOut]
		forecast[daysOut] = Night{Date: e.night, DaysOut: daysOut, Capacity: float64(capacity[daysOut]), Held: e.held,
			Competitors: d.Competitors.lift(e.market), Sensitivity: d.Rationing.sensitivity(e.night, e.market), Dearer: math.Expm1(d.Rationing.dearer(e.night, e.market)),
			Novelty: d.Calendar.novelty(e.night), Closed: m.Closed(e.night), Absent: absent[lookBack+daysOut]}
		forecast[daysOut].Uplift, _ = d.Calendar.newEvent(e.night, m.Property.Events)
	}
	paces, shares := make([]pace, len(entries)), make([]*ByStage, len(entries))
	for kind := range hotel.Kinds {
		b := &d.Kinds[kind]
		if b.Season == nil {
			continue
		}
		for i := range entries {
			shares[i] = b.Curves.shares(entries[i].night)
			if paces[i] = d.pace(m, &entries[i], kind, usual[i][kind], shares[i]); absent[i] {
				paces[i].expected = 0
			}
		}
		for daysOut, surge := range b.surges(paces)[lookBack:][:nights] {
			i, n := lookBack+daysOut, &forecast[daysOut]
			factor := max(leastSurge, 1+surge.Mean)
			if n.Pays[kind] = b.Pays.on(n.Date); kind == hotel.Public {
				n.Surge = factor
			}
			if n.Closed {
				continue
			}
			whole := factor * usual[i][kind]
			left := n.spread(kind, whole, shares[i])
			n.ToComeVariance += left*b.Noise.Dispersion + left*left*(1/surge.Precision/max(1, factor)+b.Noise.Late)
			if !n.Absent {
				n.TurnedAway += whole*(1-entries[i].seen(kind, shares[i])) - left
			}
		}
	}
	return forecast
}

// spread shares a night's whole demand among the days that are left, and returns their sum.
func (n *Night) spread(kind hotel.Kind, whole float64, shares *ByStage) float64 {
	for stage, share := range shares {
		n.ToCome[kind][stage] = whole * share * n.Left(stage)
	}
	return floats.Sum(n.ToCome[kind][:])
}

func (d *Model) pace(m *features.Morning, e *entry, kind hotel.Kind, usual float64, shares *ByStage) pace {
	p := pace{booked: e.rooms(kind), expected: usual * e.seen(kind, shares), seen: 1, slow: unseenVariance * d.Calendar.novelty(e.night)}
	for stage, share := range shares {
		p.seen -= share * daysLeft(stage, e.night.Sub(m.AsOf)) / width(stage)
	}
	p.seen = ramp(p.seen)
	if kind == hotel.Public && !e.market.shopped {
		p.quick = d.Competitors.Explained
	}
	if _, found := d.Calendar.newEvent(e.night, m.Property.Events); found && kind == hotel.Public {
		p.quick += eventVariance
	} else if listed(m.Property.Events, e.night, 0) {
		p.timing = eventVariance
	}
	return p
}

// missing reports whether the night would surely have some public bookings by now.
func (d *Model) missing(e *entry, usual float64) bool {
	const surelySome = 6 // bookings
	b := &d.Kinds[hotel.Public]
	return usual*e.seen(hotel.Public, b.Curves.shares(e.night)) > surelySome*b.Noise.Dispersion
}

// lastArrival returns the last night that the books are sure to speak for: an
// export may have been cut off after it.
func lastArrival(m *features.Morning) (last hotel.Date) {
	for i := range m.Holds {
		last = max(last, m.Holds[i].Arrival)
	}
	return last
}

// Suppose returns a night of no particular date, with that many rooms on its books and
// as many more expected net of cancellations, all from the public.
func (d *Model) Suppose(daysOut int, rooms, books, gain float64) Night {
	b := &d.Kinds[hotel.Public]
	n := Night{DaysOut: min(daysOut, hotel.Horizon-1), Capacity: rooms, Held: Held{Books: books}, Competitors: 1, Surge: 1, Sensitivity: 1}
	n.Kept[hotel.Public], n.Pays[hotel.Public] = books*d.Retention[n.Stages()-1], floats.Sum(b.Pays[:])/seasons
	left := max(0, books+gain-n.Staying())
	n.spread(hotel.Public, left/n.spread(hotel.Public, 1, &b.Curves.Overall), &b.Curves.Overall)
	n.ToComeVariance = left*b.Noise.Dispersion + left*left*b.Noise.Surge/2
	return n
}

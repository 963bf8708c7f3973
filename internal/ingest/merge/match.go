package merge

import (
	"math"

	"pricer/db"
	"pricer/hotel"
)

// round is one attempt to pair bookings without ids, which always share their
// days of booking and arrival. A new price or a new description may be a change
// to one booking, but both at once are another booking: a round that asks for
// neither the price nor the rate pairs only those that are described alike.
type round struct {
	status, cancelledOn, price, rate, traits bool // what else they must share
	ontoStanding                             bool // the stored one must stand
	undated                                  bool // one of the two must be a cancellation without a date
	across                                   bool // one has an id and the other none
	newLength                                bool // they share the rooms, not the departure
}

// rounds go from the surest pairing to the least sure. A new cancellation takes
// a standing room before it takes another cancellation's, so none is lost.
var rounds = []round{
	{status: true, cancelledOn: true, price: true, traits: true},
	{status: true, cancelledOn: true, price: true},
	{status: true, cancelledOn: true, rate: true},
	{status: true, cancelledOn: true},
	{status: true, undated: true, rate: true},
	{status: true, undated: true},
	{ontoStanding: true, price: true, traits: true},
	{ontoStanding: true, price: true},
	{ontoStanding: true, rate: true},
	{ontoStanding: true},
	{ontoStanding: true, rate: true, traits: true, newLength: true},
	{price: true},
	{rate: true},
	{},
}

// likeness is what two bookings must share to be paired in a round.
type likeness struct {
	id                           string
	modifiedOn                   hotel.Date
	bookedOn, arrival, departure hotel.Date
	status                       hotel.Status
	cancelledOn                  hotel.Date
	rooms                        int
	amount                       hotel.Money
	traits                       hotel.Traits
}

func (r round) likeness(b *hotel.Booking) likeness {
	if b.ID != "" && !r.across {
		return likeness{id: b.ID, modifiedOn: b.ModifiedOn}
	}
	l := likeness{bookedOn: b.BookedOn, arrival: b.Arrival, departure: b.Departure}
	if r.newLength {
		l.departure, l.rooms = 0, b.Rooms
	}
	if r.status {
		l.status = b.Status
	}
	if r.cancelledOn {
		l.cancelledOn = b.CancelledOn
	}
	if r.price {
		l.rooms, l.amount = b.Rooms, b.Total
	}
	if r.rate {
		l.amount = hotel.Money(math.Round(float64(b.Total) / float64(max(1, b.Rooms*b.Nights()))))
	}
	if r.traits {
		l.traits = b.Traits
	}
	return l
}

// description is what else decides whether two like bookings are paired. An
// empty word agrees with any, so it cannot be part of the likeness.
type description struct {
	channel, segment, customerType string
	rooms                          int
	emptied, undated               bool
}

func (r round) describe(b *hotel.Booking) (d description) {
	if !r.price && !r.rate {
		d = description{b.Channel, b.Segment, b.CustomerType, b.Rooms, !stands(b) && b.Total == 0, false}
	}
	d.undated = r.undated && isUndated(b)
	return d
}

func (r round) allows(a, b description) bool {
	clash := func(a, b string) bool { return a != b && a != "" && b != "" }
	return (!r.undated || a.undated || b.undated) && (a.emptied || b.emptied || a.rooms == b.rooms) &&
		!clash(a.channel, b.channel) && !clash(a.segment, b.segment) && !clash(a.customerType, b.customerType)
}

// candidates indexes the stored rows that are free in a round, so that finding
// one takes the same time however many share their dates.
type candidates struct {
	round
	rows         map[candidateKey][]*row
	descriptions map[likeness][]description
}

type candidateKey struct {
	likeness
	description
}

// mostDescriptions bounds the search among like bookings that are not described exactly alike.
const mostDescriptions = 64

func (c *candidates) add(stored *row) {
	key := candidateKey{c.likeness(&stored.Record), c.describe(&stored.Record)}
	if known := c.descriptions[key.likeness]; c.rows[key] == nil && len(known) < mostDescriptions {
		c.descriptions[key.likeness] = append(known, key.description)
	}
	c.rows[key] = append(c.rows[key], stored)
}

// take removes and returns a row that b can be a version of, or nil.
func (c *candidates) take(b *hotel.Booking) *row {
	own := candidateKey{c.likeness(b), c.describe(b)}
	key, others := own, c.descriptions[own.likeness]
	for !c.allows(own.description, key.description) || len(c.rows[key]) == 0 {
		if len(others) == 0 {
			return nil
		}
		key.description, others = others[0], others[1:]
	}
	free := c.rows[key]
	c.rows[key] = free[1:]
	return free[0]
}

// match gives each step a different stored row, where there is one that it can be a version of.
func (m *reservationMerger) match(steps []step, stored []row, rounds []round) {
	if len(steps) == 1 && len(stored) == 1 && rounds[0].likeness(&steps[0].Booking.Booking) == rounds[0].likeness(&stored[0].Record) {
		steps[0].stored = &stored[0]
		return
	}
	taken, left := db.SeqSet{}, min(len(steps), len(stored))
	for n, r := range rounds {
		if left == 0 {
			return
		}
		byID := func(b *hotel.Booking) bool { return n > 0 && b.ID != "" && !r.across } // settled by the first round
		free := candidates{r, map[candidateKey][]*row{}, map[likeness][]description{}}
		for i := range stored {
			b := &stored[i].Record
			if !taken.Has(stored[i].Seq) && !byID(b) && (stands(b) || !r.ontoStanding) && (!r.newLength || m.wouldList(b)) {
				free.add(&stored[i])
			}
		}
		for i := 0; i < len(steps) && len(free.rows) > 0; i++ {
			if s := &steps[i]; s.stored == nil {
				if s.stored = free.take(&s.Booking.Booking); s.stored != nil {
					taken.Add(s.stored.Seq)
					left--
				}
			}
		}
	}
}

// wouldList reports whether the export would hold a booking that was still as
// stored. One chosen by day of departure says nothing of stays that end on other days.
func (m *reservationMerger) wouldList(stored *hotel.Booking) bool {
	early, late := stored.Departure < m.Departures.From, stored.Departure > m.Departures.To
	return !m.Explicit && (!early || stored.Arrival == m.Arrivals.From) && (!late || stored.Arrival == m.Arrivals.To)
}

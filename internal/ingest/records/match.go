package records

import (
	"math"
	"slices"

	"pricer/hotel"
)

// Bookings returns the feed of a reservations upload. knownUntil is the latest
// ActiveOn of the imports before it.
func (u *Upload) Bookings(knownUntil hotel.Date) Feed[Booking] {
	merge := func(steps []Step[Booking], stored, incoming []Booking) []Step[Booking] {
		start := len(steps)
		for i := range incoming {
			steps = append(steps, Step[Booking]{Record: &incoming[i], Stored: -1})
		}
		u.match(steps[start:], stored, rounds)
		for i := start; i < len(steps); i++ {
			step := &steps[i]
			if step.Stored >= 0 {
				step.Effect = u.effect(step.Record, &stored[step.Stored])
			} else if earlier := versionBefore(step.Record, stored); earlier != nil {
				u.complete(step.Record, earlier)
			}
			if day, leaves := step.Record.LeavesOn(); leaves {
				step.Record.KnownUntil = max(knownUntil, day)
				if isUndated(step.Record) {
					step.Record.KnownUntil = max(step.Record.KnownUntil, u.ActiveOn)
				}
			}
		}
		return steps
	}
	return Feed[Booking]{folded(u, &u.lines, u.fold), merge}
}

// versionBefore returns the stored version that b follows, or nil.
func versionBefore(b *Booking, stored []Booking) (before *Booking) {
	for i := range stored {
		if s := &stored[i]; s.ID == b.ID && s.ModifiedOn < b.ModifiedOn && (before == nil || s.ModifiedOn > before.ModifiedOn) {
			before = s
		}
	}
	return before
}

func isUndated(b *Booking) bool { return b.Status == hotel.Cancelled && b.CancelledOn == 0 }

// effect decides what b does to the stored booking that it is a version of. An
// export neither takes back a cancellation that it may be older than, nor takes
// the date off one.
func (u *Upload) effect(b, stored *Booking) Effect {
	u.complete(b, stored)
	same := samePart(b.Reservation, stored.Reservation) && slices.EqualFunc(b.More, stored.More, samePart)
	switch {
	case same && b.ModifiedAt <= stored.ModifiedAt:
		return Repeats
	case b.ModifiedAt != 0 && b.ModifiedAt < stored.ModifiedAt:
		return Yields
	case u.explicit || stored.stands() || stored.ModifiedAt != 0 && b.ModifiedAt > stored.ModifiedAt:
		return Replaces
	case standingRooms(b) > standingRooms(stored) && u.ActiveOn <= stored.KnownUntil:
		u.Report.note(keptCancelled)
		return Yields
	case isUndated(b) && stored.CancelledOn != 0 && standingRooms(b) >= standingRooms(stored):
		return Yields
	}
	return Replaces
}

func standingRooms(b *Booking) (rooms int) {
	for _, part := range b.parts() {
		if part.Status == hotel.Confirmed {
			rooms += part.Rooms
		}
	}
	return rooms
}

func samePart(a, b hotel.Reservation) bool {
	same := a.BookedOn == b.BookedOn && a.Arrival == b.Arrival && a.Departure == b.Departure && a.Rooms == b.Rooms &&
		a.Status == b.Status && a.CancelledOn == b.CancelledOn && a.Total == b.Total && a.Traits == b.Traits
	return same && (a.Nightly == nil && b.Nightly == nil || slices.Equal(nightly(a), nightly(b)))
}

// likeness is what two bookings must share to be taken for the same one.
type likeness struct {
	id                           string
	modifiedOn                   hotel.Date
	bookedOn, arrival, departure hotel.Date
	status                       hotel.Status
	cancelledOn                  hotel.Date
	rooms                        int
	total                        hotel.Money
	traits                       hotel.Traits
}

// round is one attempt to pair bookings without ids, which always share their
// days of booking and arrival.
type round struct {
	status, cancelledOn, price, traits bool // what else they must share
	ontoStanding                       bool // the stored one must stand
	undated                            bool // one of the two must be a cancellation without a date
	across                             bool // one has an id and the other none
	newLength                          bool // they share the nightly rate and the rooms, not the departure
}

// rounds go from the surest pairing to the least sure. A new cancellation takes
// a standing room before it takes another cancellation's, so none is lost.
var rounds = []round{
	{status: true, cancelledOn: true, price: true, traits: true},
	{status: true, cancelledOn: true, price: true},
	{status: true, cancelledOn: true},
	{status: true, undated: true},
	{price: true, traits: true, ontoStanding: true},
	{price: true, ontoStanding: true},
	{ontoStanding: true},
	{ontoStanding: true, traits: true, newLength: true},
	{price: true},
	{},
}

// roundsAcross pair a booking that has an id with one that has none. They may
// well be from different sources, so the price must agree too.
var roundsAcross = []round{
	{across: true, price: true, status: true, cancelledOn: true},
	{across: true, price: true, status: true, undated: true},
	{across: true, price: true, ontoStanding: true},
	{across: true, price: true},
}

// MatchesAcross reports whether b, if it is new, may be a stored booking that came
// the other way: without an id if b has one, or with one if the whole export has none.
func (u *Upload) MatchesAcross(b *Booking) bool { return b.ID != "" || !u.WithIDs && !u.explicit }

// MatchAcross gives a new effect to those of the steps, which all add a booking,
// that turn out to be versions of such stored ones. The pair keeps its id.
func (u *Upload) MatchAcross(steps []Step[Booking], stored []Booking) {
	u.match(steps, stored, roundsAcross)
	for i := range steps {
		step := &steps[i]
		if step.Stored < 0 {
			continue
		}
		b, old := step.Record, &stored[step.Stored]
		if b.ID == "" {
			b.ID, b.ModifiedOn, b.ModifiedAt, b.Nightly, b.More = old.ID, old.ModifiedOn, old.ModifiedAt, old.Nightly, old.More
		}
		if step.Effect = u.effect(b, old); step.Effect == Repeats && old.ID == "" {
			step.Effect = Replaces
		}
	}
}

func (r round) likeness(b *Booking) likeness {
	if b.ID != "" && !r.across {
		return likeness{id: b.ID, modifiedOn: b.ModifiedOn}
	}
	l := likeness{bookedOn: b.BookedOn, arrival: b.Arrival, departure: b.Departure}
	if r.newLength {
		l.departure, l.rooms, l.total = 0, b.Rooms, nightlyRate(b)
	}
	if r.status {
		l.status = b.Status
	}
	if r.cancelledOn {
		l.cancelledOn = b.CancelledOn
	}
	if r.price {
		l.rooms, l.total = b.Rooms, b.Total
	}
	if r.traits {
		l.traits = b.Traits
	}
	return l
}

// match sets each step's Stored to a different stored booking, where there is
// one that it can be a version of.
func (u *Upload) match(steps []Step[Booking], stored []Booking, rounds []round) {
	if len(stored) == 0 {
		return
	}
	if len(steps) == 1 && len(stored) == 1 && rounds[0].likeness(steps[0].Record) == rounds[0].likeness(&stored[0]) {
		steps[0].Stored = 0
		return
	}
	taken, left := make([]bool, len(stored)), min(len(steps), len(stored))
	for _, r := range rounds {
		free := map[likeness][]int{}
		for i := 0; i < len(stored) && left > 0; i++ {
			if b := &stored[i]; !taken[i] && (b.stands() || !r.ontoStanding) {
				free[r.likeness(b)] = append(free[r.likeness(b)], i)
			}
		}
		for n := 0; n < len(steps) && left > 0; n++ {
			step, l := &steps[n], r.likeness(steps[n].Record)
			if step.Stored >= 0 {
				continue
			}
			if i := slices.IndexFunc(free[l], func(i int) bool { return u.allows(r, step.Record, &stored[i]) }); i >= 0 {
				step.Stored, free[l][i] = free[l][i], free[l][0]
				free[l], taken[step.Stored], left = free[l][1:], true, left-1
			}
		}
	}
}

// allows has the last word on a pair. A new price or a new description may be a
// change to one booking, but both at once are another booking.
func (u *Upload) allows(r round, b, stored *Booking) bool {
	switch {
	case b.ID != "" && !r.across:
		return true
	case r.undated && !isUndated(b) && !isUndated(stored):
		return false
	case r.newLength:
		return u.wouldList(stored)
	}
	clash := func(a, b string) bool { return a != b && a != "" && b != "" }
	emptied := !b.stands() && b.Total == 0 || !stored.stands() && stored.Total == 0
	described := clash(b.Channel, stored.Channel) || clash(b.Segment, stored.Segment) || clash(b.CustomerType, stored.CustomerType)
	return nightlyRate(b) == nightlyRate(stored) || !described && (emptied || b.Rooms == stored.Rooms)
}

// wouldList reports whether the export would hold a booking that was still as
// stored. One chosen by day of departure says nothing of stays that end on other days.
func (u *Upload) wouldList(stored *Booking) bool {
	early, late := stored.Departure < u.departures.From, stored.Departure >= u.departures.To
	return !u.explicit && (!early || stored.Arrival == u.arrivals.From) && (!late || stored.Arrival == u.arrivals.To-1)
}

func nightlyRate(b *Booking) hotel.Money {
	return hotel.Money(math.Round(float64(b.Total) / float64(max(1, b.Rooms*b.Nights()))))
}

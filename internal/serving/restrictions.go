package serving

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pricer/hotel"
)

// restrict returns a publication with the restrictions that go with s's calendar.
// One that is not on sale, or was published without any, gets those of its own morning.
func (s *Snapshot) restrict() *hotel.Publication {
	if s.Served != nil && s.Served.Restrictions != nil {
		return s.Served
	}
	p := &hotel.Publication{PriceList: s.Calendar.PriceList(s.Policy()), Advice: s.Calendar.Advice()}
	p.Restrict(&s.Property, s.OutOfOrder, s.Booked)
	return p
}

func (s *Snapshot) rooms() int { return cmp.Or(s.Booked.HotelRooms, s.Property.Rooms) }

// Capacity returns the rooms that are in order on night i of the calendar.
func (s *Snapshot) Capacity(i int) int { return s.capacity[i] }

// Inventory is what lies behind a night's restrictions.
type Inventory struct {
	hotel.Restrictions
	SoldOut         []string `json:"sold_out,omitempty" doc:"The room types that have no room left."`
	Capacity        int      `json:"capacity" example:"187" doc:"Rooms, less those out of order."`
	Booked          int      `json:"booked" example:"140" doc:"Rooms on the books, with today's bookings."`
	WalkChance      float32  `json:"walk_chance,omitempty" example:"0.04" doc:"The chance of walking a guest if the books reach the recommended sell limit."`
	OverbookingGain float64  `json:"overbooking_gain,omitempty" doc:"What overbooking is expected to earn, net of walks; while it is off, what it would."`
}

// Inventory describes night i of the calendar.
func (s *Snapshot) Inventory(i int) Inventory {
	advised := &s.Calendar.Nights[i].Controls
	return Inventory{s.restricted.Restrictions[i], s.restricted.SoldOutOn(i), s.capacity[i], s.Booked.On(s.Calendar.AsOf.Add(i)),
		advised.WalkChance, s.Calendar.Currency.Major(advised.OverbookingGain)}
}

// ExplainRestrictions says in sentences why night i is restricted or overbooked, if it is.
func (s *Snapshot) ExplainRestrictions(i int) (reasons []string) {
	say := func(format string, args ...any) { reasons = append(reasons, fmt.Sprintf(format, args...)) }
	n, night := s.Inventory(i), s.Calendar.AsOf.Add(i)
	manual := hotel.ManualOn(s.Manual, night)
	if out := s.rooms() - n.Capacity; out > 0 {
		say("Out of order: %d of %d rooms%s.", out, s.rooms(), s.whyOutOfOrder(night))
	}
	if n.Closed && n.Booked >= n.SellLimit && n.SellLimit > 0 {
		say("Sold out: %d booked, against a sell limit of %d.", n.Booked, n.SellLimit)
	}
	if len(n.SoldOut) > 0 {
		say("Room types sold out: %s.", strings.Join(n.SoldOut, ", "))
	}
	if advised := &s.Calendar.Nights[i].Controls; advised.Reason != "" && n.SellLimit == advised.SellLimit && n.MinStay == max(1, advised.MinStay) {
		say("%s", advised.Reason)
	}
	if !manual.Empty() {
		say("Set by hand: %s.", strings.TrimSuffix(DescribeManual(manual), "."))
	}
	return reasons
}

func (s *Snapshot) whyOutOfOrder(night hotel.Date) string {
	var reasons []string
	for _, o := range s.OutOfOrder {
		if o.From <= night && night <= o.To && o.Reason != "" && !slices.Contains(reasons, o.Reason) {
			reasons = append(reasons, o.Reason)
		}
	}
	if reasons == nil {
		return ""
	}
	return " (" + strings.Join(reasons, "; ") + ")"
}

// Describe lists what restricts stays, as "closed to arrival, at least 2 nights". It is empty if nothing does.
func Describe(r hotel.Restrictions) string {
	return strings.Join(restrictionWords(r.Closed, r.ClosedToArrival, r.MinStay), ", ")
}

func restrictionWords(closed, closedToArrival bool, minStay int) (words []string) {
	if closed {
		words = append(words, "closed")
	}
	if closedToArrival {
		words = append(words, "closed to arrival")
	}
	if minStay > 1 {
		words = append(words, fmt.Sprintf("at least %d nights", minStay))
	}
	return words
}

// DescribeManual lists what a person has set, and why.
func DescribeManual(m hotel.ManualRestriction) string {
	words := restrictionWords(m.Closed, m.ClosedToArrival, m.MinStay)
	if m.MinStay == 1 {
		words = append(words, "no minimum stay")
	}
	switch {
	case !m.SetsOverbooking:
	case m.Overbooking == 0:
		words = append(words, "no overbooking")
	case m.Overbooking > 0:
		words = append(words, fmt.Sprint("overbooking of ", m.Overbooking))
	default:
		words = append(words, fmt.Sprint(-m.Overbooking, " held back"))
	}
	if m.Yieldable != "" {
		words = append(words, "yieldable segments "+string(m.Yieldable))
	}
	if m.Reason == "" || words == nil {
		return strings.Join(words, ", ")
	}
	return strings.Join(words, ", ") + " (" + m.Reason + ")"
}

// obstacle says why a stay that starts on night first cannot be booked, or is empty.
// Booking engines show it to guests, so it holds none of the hotel's own notes.
func (s *Snapshot) obstacle(first, nights int, roomType string) string {
	p := s.restricted
	for i := first; i < first+nights; i++ {
		switch night, r := p.AsOf.Add(i), p.Restrictions[i]; {
		case r.Closed && r.SellLimit > 0 && s.Booked.On(night) >= r.SellLimit:
			return night.String() + " is closed: it is sold out"
		case r.Closed:
			return night.String() + " is closed"
		case slices.Contains(p.SoldOutOn(i), roomType):
			return fmt.Sprintf("room type %s is sold out on %s", roomType, night)
		}
	}
	switch arrival := p.Restrictions[first]; {
	case arrival.ClosedToArrival:
		return p.AsOf.Add(first).String() + " is closed to arrival"
	case nights < arrival.MinStay:
		return fmt.Sprintf("the minimum stay from %s is %d nights", p.AsOf.Add(first), arrival.MinStay)
	}
	return ""
}

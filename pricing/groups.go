package pricing

import (
	"cmp"
	"math"
	"slices"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/adp"
	"pricer/models/demand"
)

// GroupHabits are what a group quote needs to know of the hotel beside its nights.
type GroupHabits struct {
	// Wash is the share of its rooms that a group which comes gives back.
	Wash float32 `json:"wash"`
	// Before and After hold, by weekday, how far the nights 1, 2, ... away lose guests with a night.
	Before [7][]float32 `json:"before"`
	After  [7][]float32 `json:"after"`
}

func groupHabits(m *features.Morning, model *demand.Model) *GroupHabits {
	g := &GroupHabits{Wash: float32(math.Round(1000*m.Wash()) / 1000)}
	for weekday, stays := range model.Kinds[hotel.Public].Stays {
		for j := range stays.Before {
			g.Before[weekday] = append(g.Before[weekday], float32(math.Round(1000*stays.Before[j]*adp.InStep(stays.Before[j]))/1000))
			g.After[weekday] = append(g.After[weekday], float32(math.Round(1000*stays.After[j]*adp.InStep(stays.After[j]))/1000))
		}
	}
	return g
}

// GroupQuote is what a group must pay. Rates are for one room and night.
type GroupQuote struct {
	Arrival hotel.Date
	// BreakEven earns as much as the business that the group displaces. Suggested leaves a margin.
	BreakEven, Suggested hotel.Money
	// Stayed is the number of its rooms that are expected to be left after wash.
	Stayed float64
	// Fits is false if some night has too few rooms left to sell.
	Fits   bool
	Nights []GroupNight
	// Cheaper holds up to three nearby arrivals that fit and cost less, the cheapest first.
	Cheaper []GroupQuote
}

// GroupNight is one night of a GroupQuote.
type GroupNight struct {
	Date hotel.Date
	Free int
	// Displaced is the revenue lost on the night itself, and Shoulders that lost on the nights before and after the group.
	Displaced, Shoulders hotel.Money
}

// Gain returns what the group adds at a rate, or loses if that is negative.
func (q GroupQuote) Gain(rate hotel.Money) hotel.Money {
	return hotel.Money(math.Round(float64(rate-q.BreakEven) * q.Stayed * float64(len(q.Nights))))
}

// QuoteGroup prices a group from the value curves of its nights.
func (c *Calendar) QuoteGroup(arrival hotel.Date, nights, rooms int) (GroupQuote, error) {
	const nearby, shown, saving = 14, 3, 0.95
	switch {
	case nights < 1 || rooms < 1 || rooms > hotel.MaxRooms:
		return GroupQuote{}, hotel.Invalidf("a group needs at least one night, and 1 to %d rooms", hotel.MaxRooms)
	case arrival < c.AsOf || nights > len(c.Nights)-arrival.Sub(c.AsOf):
		return GroupQuote{}, hotel.Invalidf("the stay must lie within the priced nights, %s to %s", c.AsOf, c.AsOf.Add(len(c.Nights)-1))
	case c.Groups == nil:
		return GroupQuote{}, hotel.Conflictf("the run of %s did not value the rooms; price the property again", c.AsOf)
	}
	q := c.quoteGroup(arrival, nights, rooms)
	for other := max(c.AsOf, arrival-nearby); other <= min(arrival+nearby, c.AsOf.Add(len(c.Nights)-nights)); other++ {
		if o := c.quoteGroup(other, nights, rooms); o.Fits && (!q.Fits || float64(o.BreakEven) < saving*float64(q.BreakEven)) {
			q.Cheaper = append(q.Cheaper, o)
		}
	}
	away := func(o GroupQuote) hotel.Date { return max(o.Arrival-arrival, arrival-o.Arrival) }
	slices.SortStableFunc(q.Cheaper, func(a, b GroupQuote) int {
		return cmp.Or(cmp.Compare(a.BreakEven, b.BreakEven), cmp.Compare(away(a), away(b)))
	})
	q.Cheaper = q.Cheaper[:min(shown, len(q.Cheaper))]
	return q, nil
}

// quoteGroup sums the values of the rooms that the group takes. A night's curve supposes
// that the nights around it fill too and bear their part of each stay that is lost. Beside
// a group they do not, so the rise along the curve is charged for them as well.
func (c *Calendar) quoteGroup(arrival hotel.Date, nights, rooms int) GroupQuote {
	const margin = 1.15
	q := GroupQuote{Arrival: arrival, Stayed: float64(rooms) * float64(1-c.Groups.Wash), Fits: true}
	var cost, usual float64
	for j := range nights {
		night := arrival.Add(j)
		n := &c.Nights[night-c.AsOf]
		displaced := n.Controls.Values.sum(q.Stayed)
		shoulders := (displaced - q.Stayed*n.Controls.Values.At(0)) * c.Groups.outside(night, j, nights-1-j)
		q.Nights = append(q.Nights, GroupNight{night, n.Controls.Free, hotel.Money(displaced + 0.5), hotel.Money(shoulders + 0.5)})
		cost, usual, q.Fits = cost+displaced+shoulders, usual+float64(cmp.Or(n.Controls.GroupRate, n.Base.Rate)), q.Fits && rooms <= n.Controls.Free
	}
	q.BreakEven = hotel.Money(cost/q.Stayed/float64(nights) + 0.5)
	q.Suggested = max(hotel.Money(usual/float64(nights)+0.5), q.BreakEven.Adjust(margin-1))
	return q
}

// outside sums the links of a night to those beyond the given numbers before and after it.
func (g *GroupHabits) outside(night hotel.Date, before, after int) (sum float64) {
	earlier, later := g.Before[night.Weekday()], g.After[night.Weekday()]
	for _, link := range slices.Concat(earlier[min(before, len(earlier)):], later[min(after, len(later)):]) {
		sum += float64(link)
	}
	return sum
}

// sum returns the value of that many rooms.
func (c ValueCurve) sum(rooms float64) (sum float64) {
	for taken := 0.0; taken < rooms; taken++ {
		sum += min(1, rooms-taken) * c.At(taken)
	}
	return sum
}

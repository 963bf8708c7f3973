package pricing

import (
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"pricer/hotel"
	"pricer/models/demand"
)

// usualOverbooking is the max_overbooking whose gain is shown to a hotel that has none.
const usualOverbooking = 0.1

// overbooking weighs one more booking against the chance that it finds no room.
type overbooking struct {
	demand.Held
	rooms int
	// keeps is the chance that a booking yet to be made is stayed.
	keeps float64
	// earns is what one more booking is worth if it is stayed, and walk what walking a guest costs, the lost stay included.
	earns, walk float64
}

// overbooking measures money in nights at the public rate. Long before the night a
// booking that is refused costs little, since a room that is freed will be sold again.
func (n *nightPlan) overbooking(walkCost float64) overbooking {
	const least = 0.3
	o := overbooking{Held: n.Held, rooms: int(n.Capacity), keeps: n.kept, walk: 1 + walkCost/n.Pays[hotel.Public]}
	later := n.Demand() * float64(n.DaysOut) / float64(n.DaysOut+1)
	o.earns = max(least, math.Exp(-later/(1+o.lost(o.rooms))))
	return o
}

// lost returns the rooms expected to cancel or not show, of that many on the books.
func (o overbooking) lost(books int) float64 {
	if more := float64(books) - o.Books; more >= 0 {
		return o.Books - o.Staying() + more*(1-o.keeps)
	}
	return float64(books) * (1 - o.Staying()/o.Books)
}

// exceeds returns the chance that more than rooms of that many bookings are stayed. They
// are binomial, in batches as large as it takes to match the variance where groups cancel as one.
func (o overbooking) exceeds(books, rooms int) float64 {
	n := float64(books)
	lost := o.lost(books) / n
	switch {
	case books <= rooms:
		return 0
	case lost <= 0:
		return 1
	}
	variance := o.KeptVariance*min(1, n/max(1, o.Books)) + max(0, n-o.Books)*o.keeps*(1-o.keeps)
	batch := max(1, variance/(n*lost*(1-lost)+1e-9))
	return mathext.RegIncBeta((float64(rooms)+0.5)/batch+0.5, (n-float64(rooms)-0.5)/batch+0.5, 1-lost)
}

// limit returns the books at which one more booking would cost more in walks than it earns,
// or the rooms and that share more.
func (o overbooking) limit(most float64) int {
	limit := o.rooms
	for limit < o.rooms+int(most*float64(o.rooms)+1e-9) && o.walk*o.exceeds(limit, o.rooms-1) < o.earns {
		limit++
	}
	return limit
}

// gain returns what the bookings beyond the rooms are expected to earn, each by the
// chance that the night's demand reaches it.
func (o overbooking) gain(limit int, n *nightPlan) (gain float64) {
	wanted := distuv.Normal{Mu: n.Unconstrained(), Sigma: math.Sqrt(n.KeptVariance + n.ToComeVariance + 1e-9)}
	for books := o.rooms; books < limit; books++ {
		gain += wanted.Survival(float64(books)) * o.keeps * (o.earns - o.walk*o.exceeds(books, o.rooms-1))
	}
	return gain
}

package pricing

import (
	"fmt"
	"math"
	"strings"

	"pricer/hotel"
	"pricer/models/adp"
)

// Controls are what Pricer recommends for a night beside its price. They come from the
// value of its rooms, whichever policy is live.
type Controls struct {
	// Capacity is the rooms in order, and SellLimit the most that may be on the books.
	Capacity  int `json:"capacity"`
	SellLimit int `json:"sell_limit"`
	// MinStay is for arrivals that day, and zero for none.
	MinStay int `json:"min_stay,omitempty"`
	// WalkChance is that of walking a guest if the books reach SellLimit today.
	WalkChance float32 `json:"walk_chance,omitempty"`
	// OverbookingGain is what overbooking is expected to earn net of walks, or would if it were on.
	OverbookingGain hotel.Money `json:"overbooking_gain,omitempty"`
	Reason          string      `json:"reason,omitempty"`

	// Free is the number of rooms that can still be sold, and Values what they would earn.
	Free   int        `json:"free"`
	Values ValueCurve `json:"values,omitzero"`
	// GroupRate is what groups usually pay.
	GroupRate hotel.Money `json:"group_rate,omitempty"`
}

// ValueCurve gives what each further room of a night would earn if it were kept.
type ValueCurve struct {
	// Points are the values of the next room, of the one Step rooms later and so on. Rooms count if they are stayed.
	Points []hotel.Money `json:"points"`
	Step   float32       `json:"step"`
}

// At returns the value of the next room once that many more are taken.
func (c ValueCurve) At(taken float64) float64 {
	if len(c.Points) == 0 {
		return 0
	}
	at := taken / float64(c.Step)
	i := int(at)
	if i >= len(c.Points)-1 {
		return float64(c.Points[len(c.Points)-1])
	}
	return float64(c.Points[i]) + (at-float64(i))*float64(c.Points[i+1]-c.Points[i])
}

// sample reads a curve from the night's books up to a full hotel.
func (n *nightPlan) sample(curve *adp.Curve) ValueCurve {
	const most = 12
	free := max(0, n.Capacity-n.Staying())
	c := ValueCurve{Step: float32(max(1, math.Round(10*free/most)/10))}
	for taken := 0.0; taken < free+float64(c.Step); taken += float64(c.Step) {
		c.Points = append(c.Points, hotel.Money(min(n.high, curve.Value((n.Staying()+taken)/n.kept))*n.rate()+0.5))
	}
	return c
}

// controls returns those of the i-th night.
func (plan *plan) controls(p *hotel.Property, i int) Controls {
	n := &plan.nights[i]
	c := Controls{Capacity: int(n.Capacity), SellLimit: int(n.Capacity), Values: n.sample(&n.curve)}
	if n.Pays[hotel.Group] > 0 {
		c.GroupRate = n.base.Adjust(n.Pays[hotel.Group] - 1)
	}
	var reasons []string
	o := n.overbooking(p.WalkCost)
	limit := o.limit(p.MaxOverbooking)
	if c.OverbookingGain = hotel.Money(o.gain(limit, n) * n.rate()); p.MaxOverbooking == 0 {
		c.OverbookingGain = hotel.Money(o.gain(o.limit(usualOverbooking), n) * n.rate())
	}
	if c.SellLimit, c.WalkChance = limit, float32(math.Round(1000*o.exceeds(limit, c.Capacity))/1000); limit > c.Capacity {
		reasons = append(reasons, fmt.Sprintf("Of %d rooms on the books about %.0f would cancel or not show, so that many may be sold. The chance of walking a guest is then %.0f%%.",
			limit, o.lost(limit), 100*c.WalkChance))
	}
	if c.Free = max(0, c.SellLimit-int(n.Books)); c.Free > 0 && plan.needsMinStay(i) {
		c.MinStay = 2
		reasons = append(reasons, "The price is at its ceiling, and one-night stays would take the rooms of longer ones.")
	}
	c.Reason = strings.Join(reasons, " ")
	return c
}

// needsMinStay reports whether a room is worth more than a one-night stay may be charged,
// while the night after has rooms for the stays that would take its place.
func (plan *plan) needsMinStay(i int) bool {
	const clearly = 1.1
	n := &plan.nights[i]
	return i+1 < len(plan.nights) && n.curve.Value(n.Staying()/n.kept) > clearly*n.high && plan.nights[i+1].value < plan.nights[i+1].high/2
}

package simulate

import (
	"math"
	"slices"

	"pricer/hotel"
	"pricer/internal/market"
	"pricer/pricing"
)

// truth is a world's demand as rates and laws, without its individual guests.
// Nights are counted from the world's first, and money is in minor units.
type truth struct {
	world *market.World
	// stays lists the kinds of stay by arrival.
	stays [][]stay
	// leads holds each segment's share of shoppers by days ahead, and staying the
	// part of that share that would not cancel.
	leads, staying [][]float64
	// low and high are the guardrails' bounds on each night's rate.
	low, high []float64
}

// stay is the demand of one segment for one arrival and length.
type stay struct {
	*market.Segment
	segment, arrival, nights int
	rooms                    float64 // mean rooms shopped for, over all lead times
	worth, low, high         float64 // summed over the nights
	ideal                    *idealPrices
	// yield is the multiple of BAR that it pays, and fixed its price if it does not pay BAR.
	yield, fixed float64
}

func newTruth(w *market.World) *truth {
	t := &truth{world: w, stays: make([][]stay, w.Nights())}
	for n := range w.Nights() {
		low, high := pricing.Bounds(w.Guardrails, w.OwnBAR(w.First.Add(n)))
		t.low, t.high = append(t.low, float64(low)), append(t.high, float64(high))
	}
	for i := range w.Segments {
		s := &w.Segments[i]
		leads, staying := s.Leads(w.Reach), make([]float64, w.Reach)
		for lead, share := range leads {
			staying[lead] = share * (1 - s.Cancels(lead))
		}
		t.leads, t.staying = append(t.leads, leads), append(t.staying, staying)
		t.addStays(i)
	}
	return t
}

func (t *truth) addStays(segment int) {
	w := t.world
	s := &w.Segments[segment]
	var ideal *idealPrices
	if s.Kind == hotel.Public {
		ideal = newIdealPrices(s)
	}
	for arrival := range w.End.Sub(w.First) {
		st := stay{Segment: s, segment: segment, arrival: arrival, ideal: ideal, yield: w.Yield()}
		for k, share := range s.Stays {
			n := arrival + k
			st.nights, st.rooms = k+1, share*float64(s.Party)*(1-s.Wash)*w.Shoppers(s, w.First.Add(arrival))
			if s.Kind != hotel.Public {
				st.fixed += w.FixedRate(s, w.First.Add(arrival))
			}
			st.worth, st.low, st.high = st.worth+w.GoingRate(w.First.Add(n)), st.low+t.low[n], st.high+t.high[n]
			if st.rooms > 0 {
				t.stays[arrival] = append(t.stays[arrival], st)
			}
		}
	}
}

// covering returns the stays that take a room on night n.
func (t *truth) covering(n int) []*stay {
	var stays []*stay
	for arrival := max(0, n-t.world.LongestStay()+1); arrival <= n; arrival++ {
		for i := range t.stays[arrival] {
			if s := &t.stays[arrival][i]; arrival+s.nights > n {
				stays = append(stays, s)
			}
		}
	}
	return stays
}

func (t *truth) index(night hotel.Date) int { return night.Sub(t.world.First) }

// sum adds up a nightly figure over the stay.
func (s *stay) sum(nightly []float64) (total float64) {
	for _, x := range nightly[s.arrival:][:s.nights] {
		total += x
	}
	return total
}

// offer returns the share of shoppers who buy, and the margin on each, at the
// stay's best price when its rooms are worth cost.
func (s *stay) offer(cost float64) (buys, margin float64) {
	if s.Kind != hotel.Public {
		return 1, s.fixed - cost
	}
	price := max(s.low, min(s.high, s.worth*s.ideal.at(cost/s.yield/s.worth)))
	if margin = s.yield*price - cost; margin <= 0 {
		return 0, 0
	}
	return s.Buys(price / s.worth), margin
}

// idealPrices tabulates the x that maximises Buys(x) × (x - cost), for costs from
// 0 to 4 times the going rate.
type idealPrices [200]float64

const idealStep = 0.02

func newIdealPrices(s *market.Segment) *idealPrices {
	const finer = 1.002
	var table idealPrices
	x := s.Budget * math.Exp(-3*s.Spread)
	for i := range table {
		cost := float64(i) * idealStep
		for x = max(x, cost); s.Buys(x*finer)*(x*finer-cost) > s.Buys(x)*(x-cost); {
			x *= finer
		}
		table[i] = x
	}
	return &table
}

func (p *idealPrices) at(cost float64) float64 { return interpolate(p[:], cost/idealStep) }

// interpolate reads a table between its entries, and as its last entry beyond them.
func interpolate(table []float64, at float64) float64 {
	i := int(max(0, at))
	if i >= len(table)-1 {
		return table[len(table)-1]
	}
	return table[i] + (at-float64(i))*(table[i+1]-table[i])
}

// refuses reports whether the hotel turns such a stay away when it pays too little.
func (t *truth) refuses(s *stay) bool {
	return slices.Contains(t.world.Property.Segments, hotel.Segment{Name: s.Name, Kind: hotel.Yieldable})
}

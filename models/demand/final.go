package demand

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/response"
)

// z80 is the number of standard deviations on each side of an 80% interval.
const z80 = 1.2816

// Final is what a night is expected to end with, in rooms. None is above the hotel's.
type Final struct {
	// Known is false when the hotel has too little history for a forecast.
	Known bool
	// Rooms is the median; Low and High bound its 80% interval.
	Rooms, Low, High float64
	// Held and Pickup are the parts of Rooms that are on the books and that are to come.
	Held, Pickup [hotel.Kinds]float64
}

// Finals sells the rooms that are left to the demand that is to come, at the prices
// that were last on sale. The interval comes of doing so with more demand and with less.
func (d *Model) Finals(m *features.Morning, nights []Night, guests *response.Guests) []Final {
	finals := make([]Final, len(nights))
	if d.Nights < leastNights {
		return finals
	}
	s := sale{Model: d, nights: nights, sales: make([]ByStage, len(nights))}
	s.respond(m.OnSale(m.AsOf-1), guests)
	low, median, high, certain := s.run(-z80), s.run(0), s.run(z80), inHouse(m.Books, len(nights))
	for i := range finals {
		f, least := &finals[i], min(certain[i], nights[i].Capacity)
		*f = Final{Known: true, Held: nights[i].Kept, Pickup: median[i].pickup, Rooms: max(least, median[i].rooms)}
		f.Low, f.High = max(least, min(f.Rooms, low[i].rooms)), max(f.Rooms, high[i].rooms)
		if staying := nights[i].Staying(); staying > nights[i].Capacity {
			floats.Scale(nights[i].Capacity/staying, f.Held[:])
		}
	}
	return finals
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

// sale runs the stages that are left, for all the nights together.
type sale struct {
	*Model
	nights []Night
	// sales is the public's response to each night's price.
	sales []ByStage
}

func (s *sale) respond(list *hotel.PriceList, guests *response.Guests) {
	curves := s.Responses(guests)
	for i := range s.nights {
		n, price := &s.nights[i], 1.0
		if list != nil && n.Date.Sub(list.AsOf) < len(list.Rates) {
			price += list.Rates[n.Date-list.AsOf].Over(list.Base[n.Date-list.AsOf])
		}
		for stage, curve := range curves {
			s.sales[i][stage] = curve.Sales(response.Stretch(price, n.Sensitivity))
		}
	}
}

// outcome is one night's rooms in the course of a sale.
type outcome struct {
	rooms  float64
	pickup [hotel.Kinds]float64
	// scale multiplies its demand.
	scale float64
}

// run returns the outcome when the nights' demand lies z standard deviations above its median.
func (s *sale) run(z float64) []outcome {
	outcomes, free := make([]outcome, len(s.nights)), make([]float64, len(s.nights)+2*reach)
	for i := range outcomes {
		outcomes[i] = s.nights[i].draw(z)
		outcomes[i].rooms = min(outcomes[i].rooms, s.nights[i].Capacity)
	}
	floats.AddConst(1, free)
	c := s.Capacity
	c.Margin *= 1 - z/z80
	for stage := Stages - 1; stage >= 0; stage-- {
		limit := 1.0
		if !s.Capacity.Overbooks {
			limit *= s.Retention[max(0, stage-1)]
		}
		for i := range outcomes {
			free[i+reach] = c.availability(1 - outcomes[i].rooms/max(1, s.nights[i].Capacity))
		}
		for i := stageStarts[stage]; i < len(outcomes); i++ {
			o, n := &outcomes[i], &s.nights[i]
			var asked [hotel.Kinds]float64
			for kind := range asked {
				if demand := n.ToCome[kind][stage]; demand > 0 {
					asked[kind] = o.scale * demand * s.Kinds[kind].Stays[n.Date.Weekday()].fitting(free[i:])
				}
			}
			asked[hotel.Public] *= s.sales[i][stage]
			if all := floats.Sum(asked[:]); all > 0 && n.Capacity > 0 {
				taken := max(0, min(n.Capacity*c.sell(1-o.rooms/n.Capacity, all/n.Capacity), limit*n.Capacity-o.rooms))
				floats.AddScaled(o.pickup[:], taken/all, asked[:])
				o.rooms += taken
			}
		}
	}
	return outcomes
}

// draw shares z between the books and the demand to come, by their variances. Demand
// follows a gamma law, whose quantiles are Wilson and Hilferty's.
func (n *Night) draw(z float64) outcome {
	deviation, demand := math.Sqrt(n.KeptVariance+n.ToComeVariance+1e-9), n.Demand()
	o := outcome{rooms: max(0, min(n.Books, n.Staying()+z*n.KeptVariance/deviation))}
	if demand > 0 {
		c := n.ToComeVariance / (9 * demand * demand)
		o.scale = math.Pow(max(0, 1-c+z*math.Sqrt(c*n.ToComeVariance)/deviation), 3)
	}
	return o
}

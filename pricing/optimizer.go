package pricing

import (
	"cmp"
	"errors"
	"slices"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/adp"
	"pricer/models/demand"
	"pricer/models/response"
)

// Optimizer prices each night to maximise expected revenue net of the value of
// the rooms sold. The zero value is the live policy.
type Optimizer struct {
	Valuation Valuation
	// PriorScale multiplies the prior's elasticity, to see what a wrong one costs. Zero is 1.
	PriorScale float64
}

// Name returns "optimizer".
func (Optimizer) Name() string { return "optimizer" }

// Describe introduces the policy to a revenue manager.
func (Optimizer) Describe() Description {
	return Description{"Optimiser", "Aims for the most revenue, from the forecast and the value of a room."}
}

// plan is the optimiser's view of the nights of a Situation.
type plan struct {
	model  *demand.Model
	belief *response.Belief
	prices [demand.Stages]*adp.Prices
	nights []nightPlan
}

func newPlan(model *demand.Model, belief *response.Belief) *plan {
	p := &plan{model: model, belief: belief}
	for stage, curve := range model.Responses(&belief.Guests) {
		p.prices[stage] = adp.NewPrices(curve)
	}
	return p
}

// nightPlan is the optimiser's view of one night. Its prices and values are multiples of rate.
type nightPlan struct {
	demand.Night
	base hotel.Money
	// low and high bound the prices that the guardrails allow.
	low, high float64
	// paid holds the price of each public room on the books.
	paid []float64
	// kept is the share of a usual booking on today's books that is stayed, and curve counts in such bookings.
	kept  float64
	curve adp.Curve
	// value is that of the next room, and shared what the nights around add to it.
	value, shared float64
	// price is the best price, ideal the best if nobody rebooked, and unfilled the best if rooms were worth nothing too.
	price, ideal, unfilled float64
}

func (plan *plan) add(p *hotel.Property, state *features.State, n demand.Night) {
	base := max(1, p.Currency.Money(state.BaseBAR))
	low, high := Bounds(p.Guardrails, base)
	plan.nights = append(plan.nights, nightPlan{Night: n, base: base, low: 1 + low.Over(base), high: 1 + high.Over(base)})
}

// rate returns what the public pays at base BAR, with its room types and plans, in minor units.
func (n *nightPlan) rate() float64 { return float64(n.base) * n.Pays[hotel.Public] }

// Propose returns the best price of each night.
func (o Optimizer) Propose(s *Situation) ([]Proposal, error) {
	if s.Morning == nil {
		return o.suppose(s)
	}
	if s.plan == nil {
		return nil, errors.New("it has no model of demand: " + s.Models.Demand.failure())
	}
	if o != (Optimizer{}) {
		return o.plan(s).propose(s), nil
	}
	return s.plan.propose(s), nil
}

// plan values each night's rooms and finds its best price.
func (o Optimizer) plan(s *Situation) *plan {
	model := s.Models.Demand.Model
	plan := newPlan(model, model.Belief(s.Property.Elasticity, cmp.Or(o.PriorScale, 1)))
	for i := range s.States {
		plan.add(&s.Property, &s.States[i], s.demand[i])
	}
	plan.notePaid(s.Morning)
	whole, rooms := *plan, float64(s.Property.Rooms)
	whole.nights = slices.Clone(plan.nights)
	plan.solve(o.Valuation, s.Property.MaxOverbooking)
	if slices.ContainsFunc(plan.nights, func(n nightPlan) bool { return n.Capacity < rooms }) {
		// Rooms out of order keep longer stays from the nights around, which is no reason to sell those for less.
		for i := range whole.nights {
			whole.nights[i].Capacity = rooms
		}
		whole.solve(o.Valuation, s.Property.MaxOverbooking)
		for i, n := range whole.nights {
			if own := &plan.nights[i]; own.Capacity == rooms && n.price > own.price {
				*own = n
			} else {
				own.price = max(own.price, n.price)
			}
		}
	}
	return plan
}

func (plan *plan) solve(how Valuation, overbooking float64) {
	plan.value(how, overbooking)
	plan.choose(overbooking)
}

func (plan *plan) propose(s *Situation) []Proposal {
	tests, proposals := planTests(s, plan), make([]Proposal, len(plan.nights))
	for i := range proposals {
		n := &plan.nights[i]
		p := Proposal{Adjustment: steady(s, n.Date, n.price-1), RoomValue: hotel.Money(n.value*n.rate() + 0.5)}
		if n.Absent || n.Closed {
			p.Adjustment = max(0, p.Adjustment)
		} else {
			p.Test = tests.on(n.Date, min(n.high/(1+p.Adjustment)-1, 1-n.low/(1+p.Adjustment)))
		}
		p.Reason = plan.reason(s, i, p)
		proposals[i] = p
	}
	return proposals
}

// suppose prices each state alone, with the demand that its own forecast implies.
func (o Optimizer) suppose(s *Situation) (proposals []Proposal, err error) {
	var model *demand.Model
	if s.Models != nil && s.Models.Demand != nil {
		model = s.Models.Demand.Model
	}
	if model == nil {
		if model, err = demand.Fit(features.NewMorning(s.Property, hotel.History{}, hotel.MinDate+10*hotel.Year)); err != nil {
			return nil, err
		}
	}
	for i := range s.States {
		state, belief := &s.States[i], model.Belief(s.Property.Elasticity, cmp.Or(o.PriorScale, 1))
		if e := state.Elasticity; e != nil && *e != s.Property.Elasticity {
			belief = new(response.Evidence).Believe(response.Prior{Implied: *e, Own: *e, Cautious: true})
		}
		plan := newPlan(model, belief)
		books, gain := supposed(state, float64(s.Property.Rooms))
		plan.add(&s.Property, state, model.Suppose(max(0, state.DaysOut), float64(s.Property.Rooms), books, gain))
		plan.solve(o.Valuation, s.Property.MaxOverbooking)
		proposals = append(proposals, plan.propose(s)...)
	}
	return proposals, nil
}

// supposed returns a made-up night's books and the rooms that it will gain: up
// to its forecast, else as many as last year, else none.
func supposed(s *features.State, rooms float64) (books, gain float64) {
	books = *cmp.Or(s.RoomsTY, new(0.0))
	switch {
	case s.ForecastTY != nil:
		gain = *s.ForecastTY - books
	case s.FinalLY != nil && s.RoomsLY != nil:
		gain = *s.FinalLY - *s.RoomsLY
	}
	return max(0, books), min(gain, 10*rooms)
}

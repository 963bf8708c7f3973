package pricing

import (
	"cmp"
	"errors"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/pace"
	"pricer/models/response"
)

// Valuation is a way to value the rooms that a sale uses up.
type Valuation int

// The valuations. The last two are the lecture's simpler policies, kept for comparison.
const (
	// Dynamic values rooms by approximate dynamic programming.
	Dynamic Valuation = iota
	// Myopic gives them no value.
	Myopic
	// Lookahead values them as if demand were certain.
	Lookahead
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

// strategy is the optimiser's view of the nights of a Situation.
type strategy struct {
	guests
	Nights []nightPlan
	// History runs from 0 to 1, when the hotel has enough past nights to be priced in full.
	History float64
}

// nightPlan is the optimiser's view of one night.
type nightPlan struct {
	pace.Night
	// Base is its base BAR in major units, and Books the rooms held.
	Base, Books float64
	// Low and High bound the prices that the guardrails allow.
	Low, High float64
	// Value is that of the last free room, Price the best price, and Unfilled the
	// best price were rooms worth nothing. All five are multiples of base BAR.
	Value, Price, Unfilled float64
	// Spilled is added to the adjustment, to stand in for the rises of neighbours at their bound.
	Spilled float64
}

func newNightPlan(p *hotel.Property, state *features.State, n pace.Night, books float64) nightPlan {
	base := max(1, p.Currency.Money(state.BaseBAR))
	low, high := Bounds(p.Guardrails, base)
	return nightPlan{Night: n, Base: state.BaseBAR, Books: books, Low: 1 + low.Over(base), High: 1 + high.Over(base)}
}

// leeway returns the share by which the guardrails let a price move both up and down.
func (n *nightPlan) leeway(price float64) float64 { return min(n.High/price-1, 1-n.Low/price) }

// enoughNights of history let the optimiser price in full; with none it makes
// leastTrust of each move.
const enoughNights, leastTrust = 56, 0.1

// Propose returns the best price of each night.
func (o Optimizer) Propose(s *Situation) ([]Proposal, error) {
	plan, err := o.plan(s)
	if err != nil {
		return nil, err
	}
	tests := planTests(s, plan)
	proposals := make([]Proposal, len(s.States))
	for i := range proposals {
		n, night := &plan.Nights[i], s.States[i].Date
		p := Proposal{Adjustment: steady(s, night, plan.wanted(n)), RoomValue: s.Property.Currency.Money(n.Value * n.Base)}
		if n.Absent {
			p.Adjustment = max(0, p.Adjustment)
		} else {
			p.Test = tests.on(night, n.leeway(1+p.Adjustment))
		}
		p.Reason = plan.reason(s, i, p)
		proposals[i] = p
	}
	return proposals, nil
}

// move returns the night's best adjustment, drawn toward base BAR where little is known.
func (plan *strategy) move(n *nightPlan) float64 {
	return max(leastTrust, plan.History) * (1 - n.Unseen/2) * (n.Price - 1)
}

// wanted returns the night's adjustment before it is steadied.
func (plan *strategy) wanted(n *nightPlan) float64 { return plan.move(n) + n.Spilled }

// plan forecasts each night's demand, values its rooms and finds its best price.
func (o Optimizer) plan(s *Situation) (*strategy, error) {
	if s.Morning == nil {
		return o.planWhatIf(s), nil
	}
	if s.Models == nil || s.Models.Demand == nil || s.Models.Demand.Pace == nil {
		return nil, errors.New("it has no model of demand; run with retrain")
	}
	d, m := s.Models.Demand, s.Morning
	g := o.believe(d, s.Property.Elasticity)
	plan := &strategy{guests: g, History: min(1, float64(d.Pace.Nights)/enoughNights)}
	for i, n := range d.Pace.Forecast(m, len(s.States), &g.Guests) {
		plan.Nights = append(plan.Nights, newNightPlan(&s.Property, &s.States[i], n, float64(m.Rooms(m.AsOf.Add(i), m.AsOf))))
	}
	o.price(plan, s.Property.Rooms, d.Pace)
	plan.spill(s.Property.Rooms)
	return plan, nil
}

// planWhatIf prices each state alone, with the demand that its own forecast implies.
func (o Optimizer) planWhatIf(s *Situation) *strategy {
	d := &Demand{Pace: pace.Guess(s.Property.Rooms), Evidence: &response.Evidence{}}
	if s.Models != nil && s.Models.Demand != nil && s.Models.Demand.Pace != nil {
		d = s.Models.Demand
	}
	plan := &strategy{History: 1}
	for i := range s.States {
		state := &s.States[i]
		if state.Elasticity == nil {
			plan.guests = o.believe(d, s.Property.Elasticity)
		} else {
			plan.guests = o.believe(&Demand{Pace: d.Pace, Evidence: &response.Evidence{}}, max(*state.Elasticity, 0.01))
		}
		books, gain := supposed(state, float64(s.Property.Rooms))
		plan.Nights = append(plan.Nights, newNightPlan(&s.Property, state, d.Pace.Suppose(max(0, state.DaysOut), books, gain), books))
		o.price(&strategy{guests: plan.guests, Nights: plan.Nights[i:]}, s.Property.Rooms, d.Pace)
	}
	return plan
}

// supposed returns a made-up night's books and the rooms that it will gain: up
// to its forecast, else as many as last year, else none.
func supposed(s *features.State, rooms float64) (books, gain float64) {
	books = *cmp.Or(s.RoomsTY, new(0.0))
	switch {
	case s.ForecastTY != nil:
		books = min(books, rooms-1) // a full night is priced for the next room to be cancelled
		gain = *s.ForecastTY - books
	case s.FinalLY != nil && s.RoomsLY != nil:
		gain = *s.FinalLY - *s.RoomsLY
	}
	return max(0, min(books, rooms)), min(gain, 10*rooms)
}

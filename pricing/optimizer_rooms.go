package pricing

import (
	"cmp"

	"gonum.org/v1/gonum/floats"

	"pricer/models/adp"
	"pricer/models/pace"
	"pricer/models/response"
)

// ownFigureTrust is the weight that the hotel's own elasticity has, before any
// evidence, in the price of nights that will not fill.
const ownFigureTrust = 0.2

// guests is the belief about price response, beside the prior that it came from.
type guests struct {
	*response.Belief
	prior *response.Belief
	// anchor is the weight, from 0 to 1, of the view that base BAR is the best
	// price for a night that will not fill. It fades as evidence narrows the belief.
	anchor float64
}

func (o Optimizer) believe(evidence *response.Evidence, own float64) guests {
	centre := priorElasticity(own) * cmp.Or(o.PriorScale, 1)
	g := guests{Belief: evidence.Believe(centre), prior: new(response.Evidence).Believe(centre)}
	g.anchor = min(1, g.Variance()/g.prior.Variance())
	if own > 0 {
		g.anchor *= 1 - ownFigureTrust
	}
	return g
}

// menus returns each stage's best prices within the bounds. The anchor enters as
// the cost per room, 1 - 1/e, at which base BAR is the prior's best price.
func (g guests) menus(usual *pace.Model, low, high float64) (menus [pace.Stages]*adp.Menu) {
	priors := usual.Responses(&g.prior.Guests)
	for stage, curve := range usual.Responses(&g.Guests) {
		menus[stage] = adp.NewMenu(curve, g.anchor*(1-1/priors[stage].Elasticity()), low, high)
	}
	return menus
}

// price fills in each night's room value and prices. Rooms are valued under the
// guardrails' bounds, but the prices are left unbounded, so that the answer can
// name the guardrail that acts.
func (o Optimizer) price(plan *Plan, s *Situation, usual *pace.Model, g guests) {
	rails := s.Property.Guardrails
	bounded := g.menus(usual, 1+rails.MinAdjustment, 1+rails.MaxAdjustment)
	problem := &adp.Problem{Rooms: float64(s.Property.Rooms), Nights: make([]adp.Night, len(plan.Nights))}
	for i := range plan.Nights {
		state := &s.States[i]
		stays := &usual.Stays[state.Date.Weekday()]
		if s.Morning == nil {
			stays = &pace.Stays{Alone: 1}
		}
		problem.Nights[i] = plan.Nights[i].problem(problem.Rooms, state.BaseBAR, usual.Noise.Lump, stays, &bounded)
	}
	free := g.menus(usual, response.MinPrice, response.MaxPrice)
	for i, value := range o.values(problem) {
		n := &plan.Nights[i]
		menu := free[len(n.Demand)-1]
		n.Value, n.Price, n.Unfilled = value, menu.Price(value), menu.Price(0)
	}
}

// problem counts doubt about the night's surge as more variance in its demand.
func (n *NightPlan) problem(rooms, base, lump float64, stays *pace.Stays, menus *[pace.Stages]*adp.Menu) adp.Night {
	night := adp.Night{Base: base, Free: max(0, rooms-n.Books), Lump: lump + n.Variance*floats.Sum(n.Demand),
		Alone: stays.Alone, Before: stays.Before[:], After: stays.After[:], Periods: make([]adp.Period, len(n.Demand))}
	for stage := range night.Periods {
		night.Periods[stage] = adp.Period{Demand: n.Demand[stage], Hazard: n.Hazard[stage], Menu: menus[stage]}
	}
	return night
}

func (o Optimizer) values(problem *adp.Problem) []float64 {
	switch o.Valuation {
	case Myopic:
		return make([]float64, len(problem.Nights))
	case Lookahead:
		return problem.Fluid()
	default:
		return cmp.Or(o.Solver, new(adp.Default())).Solve(problem)
	}
}

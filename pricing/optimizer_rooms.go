package pricing

import (
	"cmp"
	"math"

	"pricer/models/adp"
	"pricer/models/pace"
	"pricer/models/response"
)

// ownFigureTrust is the weight that the hotel's own elasticity has, before any
// evidence, in the price of nights that will not fill.
const ownFigureTrust = 0.2

// guests is the belief about price response, and how far it may be acted on.
// A prior alone must not move the price of a night that will not fill.
type guests struct {
	*response.Belief
	prior *response.Belief
	// unconfirmed is the share of the prior's variance that is left. unproven is the
	// part of that move that is held back, and fades sooner.
	unconfirmed, unproven float64
	// doubt is as inDoubt. It takes evidence to lower it; a confident prior does not.
	doubt float64
}

func (o Optimizer) believe(d *Demand, own float64) guests {
	centre, usual := d.prior(own)*cmp.Or(o.PriorScale, 1), d.Evidence.Believe(d.prior(0))
	g := guests{Belief: usual, prior: new(response.Evidence).Believe(centre), doubt: inDoubt(usual)}
	if centre != d.prior(0) {
		g.Belief = d.Evidence.Believe(centre)
	}
	g.unconfirmed = min(1, g.Variance()/g.prior.Variance())
	g.unproven = math.Pow(g.unconfirmed, 4)
	if own > 0 {
		g.unconfirmed, g.unproven = (1-ownFigureTrust)*g.unconfirmed, (1-ownFigureTrust)*g.unproven
	}
	return g
}

// tariff holds what the nights' menus are made from.
type tariff struct {
	guests
	prices       [pace.Stages]*adp.Prices
	elasticities pace.ByStage
}

func (g guests) tariff(d *pace.Model) *tariff {
	t := &tariff{guests: g}
	for stage, curve := range d.Responses(&g.Guests) {
		t.prices[stage], t.elasticities[stage] = adp.NewPrices(curve), curve.Elasticity()
	}
	return t
}

// menu returns the best prices of one stage of a night. An unproven move is held back by a cost per room.
func (t *tariff) menu(stage int, n *pace.Night, low, high float64) adp.Menu {
	cost := t.unproven * adp.CostAtBase(n.Sensitivity*t.elasticities[stage])
	return adp.Menu{Prices: t.prices[stage], Sensitivity: n.Sensitivity, Cost: cost, Low: low, High: high}
}

// venture holds back a price that the belief alone calls for while the belief is
// in doubt, and so keeps it where tests can still run.
func (t *tariff) venture(price float64) float64 {
	const low, high = 0.75, 1.3
	return t.doubt*max(low, min(high, price)) + (1-t.doubt)*price
}

// temper holds back the largest rises until there is evidence, since they rest on
// the far end of a curve that nobody has measured: past knee, they only approach ceiling.
func (t *tariff) temper(price float64) float64 {
	const knee, ceiling = 1.3, 1.5
	if price <= knee {
		return price
	}
	held := knee + (ceiling-knee)*(price-knee)/(price-knee+ceiling-knee)
	return t.unproven*held + (1-t.unproven)*price
}

// price fills in each night's room value and prices. Rooms are valued under the
// guardrails' bounds, but the prices are left unbounded, so that the answer can
// name the guardrail that acts.
func (o Optimizer) price(plan *strategy, rooms int, usual *pace.Model) {
	t := plan.tariff(usual)
	problem := &adp.Problem{Rooms: float64(rooms), Nights: make([]adp.Night, len(plan.Nights))}
	for i := range plan.Nights {
		problem.Nights[i] = plan.Nights[i].problem(problem.Rooms, t)
	}
	for i, value := range o.values(problem) {
		n := &plan.Nights[i]
		menu := t.menu(len(n.Demand)-1, &n.Night, response.MinPrice, response.MaxPrice)
		n.Value, n.Unfilled = value, t.venture(menu.Price(0))
		heldBack := max(0, menu.Price(0)-n.Unfilled)
		n.Price = t.temper(max(n.Unfilled, menu.Price(value)-heldBack))
	}
}

func (n *nightPlan) problem(rooms float64, t *tariff) adp.Night {
	night := adp.Night{Base: n.Base, Free: max(0, rooms-n.Books), Lump: n.Lump,
		Alone: n.Stays.Alone, Before: n.Stays.Before[:], After: n.Stays.After[:], Periods: make([]adp.Period, len(n.Demand))}
	for stage := range night.Periods {
		night.Periods[stage] = adp.Period{Demand: n.Demand[stage], Hazard: n.Hazard[stage], Menu: t.menu(stage, &n.Night, n.Low, n.High)}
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
		return adp.Default().Solve(problem)
	}
}

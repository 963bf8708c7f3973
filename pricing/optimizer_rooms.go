package pricing

import (
	"cmp"
	"math"

	"pricer/hotel"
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

func (o Optimizer) believe(d *Demand, own float64) guests {
	centre := d.prior(own) * cmp.Or(o.PriorScale, 1)
	g := guests{Belief: d.Evidence.Believe(centre), prior: new(response.Evidence).Believe(centre)}
	g.anchor = math.Pow(min(1, g.Variance()/g.prior.Variance()), 2)
	if own > 0 {
		g.anchor *= 1 - ownFigureTrust
	}
	return g
}

// tariff holds what the nights' menus are made from.
type tariff struct {
	prices [pace.Stages]*adp.Prices
	priors pace.ByStage // elasticities
	anchor float64
}

func (g guests) tariff(usual *pace.Model) *tariff {
	t, priors := &tariff{anchor: g.anchor}, usual.Responses(&g.prior.Guests)
	for stage, curve := range usual.Responses(&g.Guests) {
		t.prices[stage], t.priors[stage] = adp.NewPrices(curve), priors[stage].Elasticity()
	}
	return t
}

// menu returns the best prices of one stage of a night. The anchor enters as the
// cost per room at which base BAR is the prior's best price: 1 - 1/e.
func (t *tariff) menu(stage int, n *pace.Night, low, high float64) adp.Menu {
	cost := 1 - 1/(n.Sensitivity*t.priors[stage])
	return adp.Menu{Prices: t.prices[stage], Sensitivity: n.Sensitivity, Cost: t.anchor * cost, Low: low, High: high}
}

// temper holds back the largest rises while the anchor holds, since they rest on
// the far end of a curve that nobody has measured: past knee, they only approach ceiling.
func (t *tariff) temper(price float64) float64 {
	const knee, ceiling = 1.3, 1.5
	if price <= knee {
		return price
	}
	held := knee + (ceiling-knee)*(price-knee)/(price-knee+ceiling-knee)
	return t.anchor*held + (1-t.anchor)*price
}

// price fills in each night's room value and prices. Rooms are valued under the
// guardrails' bounds, but the prices are left unbounded, so that the answer can
// name the guardrail that acts.
func (o Optimizer) price(plan *Plan, s *Situation, usual *pace.Model, g guests) {
	t := g.tariff(usual)
	problem := &adp.Problem{Rooms: float64(s.Property.Rooms), Nights: make([]adp.Night, len(plan.Nights))}
	for i := range plan.Nights {
		problem.Nights[i] = plan.Nights[i].problem(&s.Property, s.States[i].BaseBAR, t)
	}
	for i, value := range o.values(problem) {
		n := &plan.Nights[i]
		menu := t.menu(len(n.Demand)-1, &n.Night, response.MinPrice, response.MaxPrice)
		n.Value, n.Price, n.Unfilled = value, t.temper(menu.Price(value)), menu.Price(0)
	}
}

func (n *NightPlan) problem(p *hotel.Property, base float64, t *tariff) adp.Night {
	night := adp.Night{Base: base, Free: max(0, float64(p.Rooms)-n.Books), Lump: n.Lump,
		Alone: n.Stays.Alone, Before: n.Stays.Before[:], After: n.Stays.After[:], Periods: make([]adp.Period, len(n.Demand))}
	for stage := range night.Periods {
		menu := t.menu(stage, &n.Night, 1+p.Guardrails.MinAdjustment, 1+p.Guardrails.MaxAdjustment)
		night.Periods[stage] = adp.Period{Demand: n.Demand[stage], Hazard: n.Hazard[stage], Menu: menu}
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

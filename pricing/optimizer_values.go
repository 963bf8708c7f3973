package pricing

import (
	"math"

	"pricer/hotel"
	"pricer/models/adp"
	"pricer/models/demand"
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

// value sets the value of each night's next room.
func (plan *plan) value(how Valuation, overbooking float64) {
	problem := make(adp.Problem, len(plan.nights))
	for i := range plan.nights {
		problem[i] = plan.problem(&plan.nights[i], overbooking)
	}
	switch how {
	case Dynamic:
		for i, curve := range adp.Default().Solve(problem) {
			n := &plan.nights[i]
			n.curve, n.value = curve, min(n.high, curve.Value(problem[i].Books))
		}
	case Lookahead:
		for i, value := range problem.Fluid() {
			plan.nights[i].value = value
		}
	}
}

// problem states a night in bookings, cancelled ones included, since those are what
// the hotel stops taking when it is full. Its books are as many usual ones as would leave its own rooms staying.
func (plan *plan) problem(n *nightPlan, overbooking float64) adp.Night {
	stays, retention := plan.stays(n), &plan.model.Retention
	night := adp.Night{Rate: n.rate(), Rooms: n.Capacity, Overbooking: math.Floor(overbooking * n.Capacity), Shows: retention[0], Periods: make([]adp.Period, n.Stages()),
		Alone: stays.Alone, Before: stays.Before[:], After: stays.After[:]}
	kept := retention[0]
	for stage := range night.Periods {
		p := &night.Periods[stage]
		p.Menu, p.Hazard = plan.menu(n, stage, n.low, n.high), math.Log(kept/retention[stage])*n.Left(stage)
		staying := kept * math.Exp(-p.Hazard/2)
		p.Demand, kept = n.ToCome[hotel.Public][stage]/staying, kept*math.Exp(-p.Hazard)
		for kind, to := range [hotel.Kinds]*adp.Business{hotel.Yieldable: &p.Yieldable, hotel.Contract: &p.Fixed, hotel.Group: &p.Fixed} {
			if to != nil {
				to.Add(n.ToCome[kind][stage]/staying, n.Pays[kind]/n.Pays[hotel.Public])
			}
		}
	}
	n.kept = kept
	night.Books, night.Dispersion = n.Staying()/kept, n.ToComeVariance/(n.Demand()+1e-9)/math.Sqrt(kept*retention[0])
	return night
}

func (plan *plan) stays(n *nightPlan) *demand.Stays {
	if n.Date == 0 {
		return &demand.Stays{Alone: 1}
	}
	return &plan.model.Kinds[hotel.Public].Stays[n.Date.Weekday()]
}

func (plan *plan) menu(n *nightPlan, stage int, low, high float64) adp.Menu {
	return adp.Menu{Prices: plan.prices[stage], Sensitivity: n.Sensitivity, Low: low, High: high}
}

// unbounded returns today's menu without the guardrails, so that the answer can name the one that acts.
func (plan *plan) unbounded(n *nightPlan) adp.Menu {
	return plan.menu(n, n.Stages()-1, response.MinPrice, response.MaxPrice)
}

package simulate

import (
	"pricer/features"
	"pricer/hotel"
	"pricer/internal/market"
	"pricer/pricing"
	"pricer/zakrules"
)

// pairLimit bounds the pairs that the imitating policies train on each week.
const pairLimit = 1500

// Needs says what a policy's prices depend on, so that nothing else is trained for it.
type Needs int

// The needs. Everything is the default, and what production trains.
const (
	Everything Needs = iota
	Books            // only the rooms held for nights to come
	History          // the records, and no model
	Demand           // the model of demand
)

func needsOf(p pricing.Policy) Needs {
	switch p := p.(type) {
	case fixed:
		return Books
	case ladder:
		if !p.forecast {
			return Books
		}
		return Demand
	case textbook:
		return History
	case pricing.Zak, pricing.Optimizer:
		return Demand
	default:
		return Everything
	}
}

func (n Needs) of(m *market.Market, h *market.Hotel) hotel.History {
	if n != Books {
		known := h.History
		if m.NoBAR {
			known.BAR = nil
		}
		return known
	}
	toCome := hotel.History{BAR: h.History.BAR}
	for i := range h.History.Reservations {
		if r := &h.History.Reservations[i]; r.Departure > h.Today && r.Status == hotel.Confirmed {
			toCome.Reservations = append(toCome.Reservations, *r)
		}
	}
	return toCome
}

func (n Needs) train(m *features.Morning, table *zakrules.Table, policy pricing.Policy) *pricing.Models {
	models := &pricing.Models{Demand: &pricing.Demand{}, Expert: &pricing.Expert{}}
	if n == Demand || n == Everything {
		models.Demand = pricing.TrainDemand(m)
	}
	if n == Everything {
		models.Expert = pricing.TrainExpert(pricing.Pairs(m, table, models.Demand, pairLimit), policy)
	}
	return models
}

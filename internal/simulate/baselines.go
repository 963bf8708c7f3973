package simulate

import (
	"pricer/internal/market"
	"pricer/pricing"
)

// fixed charges a rate card whatever happens, or with no card the base BAR.
type fixed struct{ card *market.Card }

func (fixed) Name() string { return "fixed" }

func (f fixed) Propose(s *pricing.Situation) ([]pricing.Proposal, error) {
	proposals := make([]pricing.Proposal, len(s.States))
	for i, state := range s.States {
		if f.card != nil {
			proposals[i].Adjustment = f.card.Rate(state.Date)/state.BaseBAR - 1
		}
	}
	return proposals, nil
}

// ladder moves the price in steps as occupancy passes each rung.
type ladder struct {
	// forecast reads the forecast of final occupancy in place of the books.
	forecast bool
	rungs    []rung // from the lowest
}

type rung struct{ occupancy, adjustment float64 }

// Of the rungs tried on seeds 1 to 3, these earned most over the built-in markets.
var (
	occupancyLadder = ladder{rungs: []rung{{0, -0.05}, {0.4, 0}, {0.6, 0.15}, {0.75, 0.3}, {0.9, 0.5}}}
	forecastLadder  = ladder{forecast: true, rungs: []rung{{0, -0.2}, {0.55, -0.15}, {0.7, -0.05}, {0.8, 0.1}, {0.88, 0.3}, {0.94, 0.5}}}
)

func (ladder) Name() string { return "ladder" }

func (l ladder) Propose(s *pricing.Situation) ([]pricing.Proposal, error) {
	proposals := make([]pricing.Proposal, len(s.States))
	for i, state := range s.States {
		rooms := state.RoomsTY
		if l.forecast {
			rooms = state.ForecastTY
		}
		proposals[i].Adjustment = l.at(rooms, s.Property.Rooms)
	}
	return proposals, nil
}

// at returns the adjustment of the highest rung that the rooms reach, or none if they are unknown.
func (l ladder) at(rooms *float64, capacity int) (adjustment float64) {
	for _, r := range l.rungs {
		if rooms != nil && *rooms >= r.occupancy*float64(capacity) {
			adjustment = r.adjustment
		}
	}
	return adjustment
}

// textbook is a revenue manager who forecasts each night from last year's pickup,
// and steps BAR up or down by how full that makes it.
type textbook struct{}

func (textbook) Name() string { return "textbook" }

func (textbook) Propose(s *pricing.Situation) ([]pricing.Proposal, error) {
	steps := ladder{rungs: []rung{{0, -0.1}, {0.65, -0.05}, {0.8, 0}, {0.9, 0.1}, {0.99, 0.25}}}
	proposals := make([]pricing.Proposal, len(s.States))
	for i, state := range s.States {
		proposals[i].Adjustment = steps.at(s.Morning.PickupForecast(state.Date, s.Morning.AsOf), s.Property.Rooms)
	}
	return proposals, nil
}

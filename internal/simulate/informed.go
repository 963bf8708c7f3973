package simulate

import (
	"pricer/hotel"
	"pricer/internal/market"
	"pricer/pricing"
)

// informed is told every night's true shoppers, budgets and cancellation rates,
// surges included, but not who will turn up. It values rooms by backward
// induction night by night, and sets the rates together, since a guest pays their sum.
type informed struct {
	*truth
	fluid, cancels []float64
	solved         map[int]*solution // of the nights to come
}

func newInformed(w *market.World) pricing.Policy {
	t := newTruth(w)
	return &informed{truth: t, fluid: t.fluidValues(), cancels: t.cancelRates(), solved: make(map[int]*solution)}
}

func (*informed) Name() string { return Informed }

func (p *informed) Propose(s *pricing.Situation) ([]pricing.Proposal, error) {
	today := p.index(s.Morning.AsOf)
	delete(p.solved, today-1)
	values, rates := make([]float64, p.world.Nights()), make([]float64, p.world.Nights())
	for out, state := range s.States {
		n := today + out
		if p.solved[n] == nil {
			p.solved[n] = p.roomValues(n, p.fluid, p.cancels)
		}
		values[n] = p.solved[n].values[out][min(int(*state.RoomsTY), p.solved[n].limits[out]-1)] / p.world.Yield()
		rates[n] = max(p.low[n], min(p.high[n], p.world.GoingRate(state.Date)+values[n]/2))
	}
	p.climb(rates, values, today, today+len(s.States))
	proposals := make([]pricing.Proposal, len(s.States))
	for out, state := range s.States {
		proposals[out].Adjustment = rates[today+out]/float64(s.Morning.BaseBAR(state.Date).Rate) - 1
	}
	return proposals, nil
}

// climb moves the rates of the nights from today to end toward those that earn
// the most margin from today's shoppers, by damped Newton steps.
func (p *informed) climb(rates, values []float64, today, end int) {
	const steps, nudge, longest = 12, 1.01, 0.1
	slope, bend := make([]float64, end), make([]float64, end)
	for range steps {
		clear(slope)
		clear(bend)
		for arrival := today; arrival < min(end, today+p.world.Reach); arrival++ {
			for i := range p.stays[arrival] {
				s := &p.stays[arrival][i]
				if arrival+s.nights > end || s.Kind != hotel.Public {
					continue
				}
				price, shoppers := s.sum(rates), s.rooms*p.staying[s.segment][arrival-today]
				buys := s.Buys(price / s.worth)
				lost := (buys - s.Buys(nudge*price/s.worth)) / ((nudge - 1) * price) // for each unit of price
				rise := shoppers * (buys - lost*(price-s.sum(values)))
				for n := arrival; n < arrival+s.nights; n++ {
					slope[n], bend[n] = slope[n]+rise, bend[n]+shoppers*lost*1.5*float64(s.nights)
				}
			}
		}
		for n := today; n < end; n++ {
			if bend[n] > 0 {
				rates[n] += max(-longest*rates[n], min(longest*rates[n], slope[n]/bend[n]))
				rates[n] = max(p.low[n], min(p.high[n], rates[n]))
			}
		}
	}
}

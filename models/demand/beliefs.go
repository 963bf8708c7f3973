package demand

import (
	"pricer/features"
	"pricer/hotel"
	"pricer/models/response"
)

// Posterior returns n equally likely price responses. own is as in Belief.
func (d *Model) Posterior(own float64, n int) []response.Guests {
	return d.Evidence.Quantiles(d.prior(own, 1), n)
}

// Sensitivities returns each night's price elasticity over the hotel's, from first up to end.
func (d *Model) Sensitivities(m *features.Morning, first, end hotel.Date) []float64 {
	sensitivities := make([]float64, end-first)
	for i, at := range d.markets(m, first, end) {
		sensitivities[i] = d.Rationing.sensitivity(first.Add(i), at)
	}
	return sensitivities
}

// StageOf returns the stage that a booking made that many days out belongs to.
func StageOf(daysOut int) int { return stageOf[max(0, min(daysOut, hotel.Horizon-1))] }

// Pays returns the mean rate of a kind of business on a night, as a multiple of BAR.
func (d *Model) Pays(kind hotel.Kind, night hotel.Date) float64 { return d.Kinds[kind].Pays.on(night) }

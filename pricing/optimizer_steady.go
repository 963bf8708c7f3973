package pricing

import (
	"math"

	"pricer/features"
	"pricer/hotel"
)

const (
	// deadBand is the least change of adjustment for which a live price moves.
	deadBand = 0.015
)

// steady rounds an adjustment to a tenth of a point, and keeps a live one from jittering.
func steady(s *Situation, night hotel.Date, adjustment float64) float64 {
	if s.Live && s.Morning != nil {
		adjustment = damp(s.Morning, night, adjustment)
	}
	return math.Round(1000*adjustment)/1000 + 0 // adding zero turns -0 into 0
}

func damp(m *features.Morning, night hotel.Date, adjustment float64) float64 {
	yesterday, listed := untested(m, night, m.AsOf-1)
	if !listed {
		return adjustment
	}
	move := adjustment - yesterday
	if math.Abs(move) < deadBand {
		if math.Abs(adjustment) <= deadBand/3 { // the way back to base BAR is always open
			return adjustment
		}
		return yesterday
	}
	return adjustment
}

// untested returns the adjustment that was published for a night on a day, less its price test.
func untested(m *features.Morning, night, day hotel.Date) (adjustment float64, listed bool) {
	offer, listed := m.Offer(night, day)
	if !listed {
		return 0, false
	}
	return (1+offer.Rate.Over(offer.Base))/(1+offer.Test) - 1, true
}

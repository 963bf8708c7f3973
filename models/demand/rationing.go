package demand

import (
	"math"

	"pricer/hotel"
)

// Rationing is what sell-outs imply of the guests, if BAR was set with care. The best fixed
// price of a night that never fills is where the elasticity is 1. Where a rise costs nothing
// a share s of the time, because the night fills anyway, it is where it is 1/(1 - s).
type Rationing struct {
	// Elasticity is that over the year, and Seasons that of each season.
	Elasticity float64  `json:"elasticity"`
	Seasons    BySeason `json:"seasons"`
	// Gaps holds each season's usual gap between competitors' rates and BAR.
	Gaps BySeason `json:"gaps"`
}

// sensitivity returns a night's price elasticity over the hotel's. Guests mind a rise
// the less, the dearer than usual the alternatives are.
func (r *Rationing) sensitivity(night hotel.Date, at market) float64 {
	return r.Seasons.on(night) / r.Elasticity * math.Exp(-r.dearer(night, at))
}

// dearer returns the log of how much dearer competitors are than is usual for the season.
func (r *Rationing) dearer(night hotel.Date, at market) float64 {
	if !at.shopped {
		return 0
	}
	return max(-widestGap, min(widestGap, at.gap-r.Gaps.on(night)))
}

func (d *Model) fitRationing(past []entry) (r Rationing) {
	const (
		// A night's last stages show only a part of s: it may fill earlier, and reopen.
		lastStages, shown = 3, 0.8
		// A slight loss of guests is no sell-out.
		slight = 0.2
		// BAR may simply be too low, so nights that always fill imply no more than most.
		most = 1.9
		// A season is pooled with the two beside it, and with that many nights of the year's mean.
		yearNights = 14
	)
	var year ratio
	var shares, gaps [seasons]ratio
	for i := max(0, len(past)-hotel.Year); i < len(past); i++ {
		e, turnedAway := &past[i], 0.0
		if e.closed {
			continue
		}
		for stage := range lastStages {
			turnedAway = max(turnedAway, 1-e.open[hotel.Public][stage]*d.Capacity.availability(e.free[stage]))
		}
		turnedAway = max(0, turnedAway-slight) / (1 - slight)
		year.add(1, ratio{turnedAway / shown, 1})
		season, _, _ := seasonsOf(e.night + seasonNights/2)
		for _, near := range []int{season + seasons - 1, season, season + 1} {
			shares[near%seasons].add(1, ratio{turnedAway / shown, 1})
			gaps[near%seasons].add(flag(e.market.shopped), ratio{e.market.gap, 1})
		}
	}
	for season := range seasons {
		r.Seasons[season] = 1 / max(1/most, 1-shares[season].toward(year.toward(0, yearNights), yearNights))
		r.Gaps[season] = gaps[season].toward(0, yearNights)
		r.Elasticity += r.Seasons[season] / seasons
	}
	return r
}

// Fills runs from 0 for a hotel that never sells out to 1 for one that does so on about one night in 25.
func (r *Rationing) Fills() float64 { return ramp((r.Elasticity - 1.01) / 0.04) }

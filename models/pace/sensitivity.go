package pace

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"pricer/features"
	"pricer/hotel"
)

// Rationing is what sell-outs imply of the guests, if BAR was set with care. Where
// nights fill, a rise costs nothing on those, so the best fixed price lies further up
// the curve, where guests are more elastic: 1/(1 - s) for a share s of revenue on full nights.
type Rationing struct {
	// Mean is over the year's demand. Since BAR may simply be too low, only 1 + s is taken, up to maxRationing.
	Mean float64 `json:"mean"`
	// Sensitivities holds each night's elasticity over the hotel's, or is nil if too few had a BAR.
	Sensitivities []float64 `json:"sensitivities"`
}

const maxRationing = 1.6

func (r *Rationing) sensitivity(night hotel.Date) float64 {
	if r.Sensitivities == nil {
		return 1
	}
	return r.Sensitivities[dayOfYear(night)]
}

// fitRationing looks at the year of nights before end. One year says little of a
// single night's s, so the elasticity is taken to be a power of BAR, and the power is fitted.
func (d *Model) fitRationing(m *features.Morning, end hotel.Date) Rationing {
	const (
		leastNights, mostPower = 28, 3
		// Stays of several nights blur a sell-out, so that only a part of s counts.
		blurred = 0.7
		// A BAR that varies by less than flat tells busy nights from quiet ones only weakly.
		flat = 0.03
	)
	var mean ratio
	var days []int
	var bars, elasticities, weights []float64 // the first two as logs
	for night := end - hotel.Year; night < end; night++ {
		day, share := dayOfYear(night), d.sellOut(night, float64(m.Property.Rooms))
		mean.add(d.Season.Rooms[day], ratio{min(maxRationing, 1+share), 1})
		if bar := m.BaseBAR(night).Rate; bar > 0 && d.Season.Unseen[day] < 0.5 {
			days, weights = append(days, day), append(weights, 1+d.Season.Rooms[day])
			bars, elasticities = append(bars, math.Log(float64(bar))), append(elasticities, -math.Log(1-blurred*share))
		}
	}
	r := Rationing{Mean: mean.toward(1, 1)}
	if len(days) < leastNights {
		return r
	}
	centre, variance := stat.MeanVariance(bars, weights)
	power := max(0, min(mostPower, stat.Covariance(bars, elasticities, weights)/(variance+flat*flat)))
	r.Sensitivities = slices.Repeat([]float64{1}, hotel.Year)
	for i, day := range days {
		r.Sensitivities[day] = max(0.5, min(2, math.Exp(power*(bars[i]-centre))))
	}
	return r
}

// sellOut returns the share of a night's usual demand that falls in years when
// it exceeds the rooms, taking demand to be log-normal.
func (d *Model) sellOut(night hotel.Date, rooms float64) float64 {
	n := d.night(&entry{night: night}, hotel.Horizon-1, d.Season.Rooms[dayOfYear(night)])
	staying := n.Staying(0)
	if staying <= 0 {
		return 0
	}
	variance := d.Noise.Surge + d.Rivals.Explained + d.Noise.Lump/staying
	z := (math.Log(staying/rooms) + variance/2) / math.Sqrt(variance)
	return math.Erfc(-z/math.Sqrt2) / 2 * (1 - d.Season.Unseen[dayOfYear(night)])
}

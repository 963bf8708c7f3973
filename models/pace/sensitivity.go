package pace

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"pricer/features"
	"pricer/hotel"
)

// Rationing is the elasticity at which base BAR would be the best fixed price.
// That is 1 for nights that never sell out. Where they do, a rise costs nothing on
// the nights that fill, so the best fixed price lies further up the curve, where
// guests are more elastic: 1/(1 - s) for a share s of revenue on full nights.
// Since BAR may simply be too low, only 1 + s is taken, up to maxRationing.
type Rationing struct {
	// Mean is over the year's demand.
	Mean float64 `json:"mean"`
	// Nights holds each night of the year, or is nil if BAR does not tell busy nights from quiet.
	Nights []float64 `json:"nights"`
}

const maxRationing = 1.6

// Sensitivity returns the elasticity of a night over the hotel's own.
func (d *Model) Sensitivity(night hotel.Date) float64 {
	if d.Rationing.Nights == nil {
		return 1
	}
	return d.Rationing.Nights[dayOfYear(night)] / d.Rationing.Mean
}

// fitRationing looks at the year of nights before end.
func (d *Model) fitRationing(m *features.Morning, end hotel.Date) Rationing {
	const follows = 0.2 // the least correlation of BAR and demand
	var mean ratio
	nights, bars := make([]float64, hotel.Year), make([]float64, hotel.Year)
	for night := end - hotel.Year; night < end; night++ {
		day := dayOfYear(night)
		nights[day], bars[day] = min(maxRationing, 1+d.sellOut(night, float64(m.Property.Rooms))), float64(m.BaseBAR(night).Rate)
		mean.add(d.Season.Rooms[day], ratio{nights[day], 1})
	}
	r := Rationing{Mean: mean.toward(1, 1)}
	if stat.Correlation(bars, d.Season.Rooms[:], nil) > follows {
		r.Nights = nights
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
	variance := d.Noise.Surge + d.Noise.Lump/staying
	z := (math.Log(staying/rooms) + variance/2) / math.Sqrt(variance)
	return math.Erfc(-z/math.Sqrt2) / 2 * (1 - d.Season.Unseen[dayOfYear(night)])
}

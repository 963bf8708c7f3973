package pace

import (
	"math"

	"pricer/hotel"
)

const maxRationing = 1.6

// rationing returns the elasticity at which base BAR would be the best fixed
// price for nights like this one. That is 1 where they never sell out. Where
// they do, a rise costs nothing on the nights that fill, so the best fixed price
// lies further up the curve, where guests are more elastic: 1/(1 - s) for a share s
// of revenue on full nights. Since BAR may simply be too low, only 1 + s is taken.
func (d *Model) rationing(night hotel.Date) float64 {
	return min(maxRationing, 1+d.SellOut[dayOfYear(night)])
}

// Sensitivity returns the elasticity of a night over the hotel's own.
func (d *Model) Sensitivity(night hotel.Date) float64 { return d.rationing(night) / d.MeanRationing }

// fitSellOut finds the share of each night's usual demand that falls in years
// when it exceeds the rooms, taking demand to be log-normal.
func (d *Model) fitSellOut(rooms float64) {
	var mean ratio
	for day, usual := range d.Season.Rooms {
		night := hotel.Date(day)
		n := d.night(&entry{night: night}, hotel.Horizon-1, usual)
		if staying := n.Staying(0); staying > 0 {
			variance := d.Noise.Surge + d.Noise.Lump/staying
			z := (math.Log(staying/rooms) + variance/2) / math.Sqrt(variance)
			d.SellOut[day] = math.Erfc(-z/math.Sqrt2) / 2 * (1 - d.Season.Unseen[day])
		}
		mean.add(usual, ratio{d.rationing(night), 1})
	}
	d.MeanRationing = mean.toward(1, 1)
}

package pace

import (
	"math"

	"pricer/hotel"
	"pricer/models/recursive"
)

// Rivals is what competitors' rates have told of this hotel's demand. The zero value is nothing.
type Rivals struct {
	// Night and Before are the rise in log demand for each unit of the night's
	// premium, and of the premiums of the earlier nights that its guests hold.
	Night  float64 `json:"night"`
	Before float64 `json:"before"`
	// Explained is the variance of log demand that they account for.
	Explained float64 `json:"explained"`
}

// lift returns the factor on a night's usual demand.
func (r *Rivals) lift(at market) float64 {
	const most = 1.2
	return math.Exp(max(-most, min(most, r.Night*at.premium+r.Before*at.before)))
}

// fitRivals regresses the log of each night's bookings over its usual on the premiums.
func (d *Model) fitRivals(entries []entry, events []hotel.Event) Rivals {
	const steady = 2 // rooms added to both, so that a small count has a log
	regression := recursive.NewLeastSquares([]float64{4, 1, 1})
	for i := range entries {
		e := &entries[i]
		if expected := d.Season.usual(e.night, events) * e.seen(d.Curves.shares(e.night)); e.market.shopped && e.rooms() > 0 && expected > 0 {
			variance := guessedNoise.Surge + guessedNoise.Lump/expected
			regression.Observe([]float64{e.market.premium, e.market.before, 1}, math.Log((e.rooms()+steady)/(expected+steady)), 1/variance)
		}
	}
	r := Rivals{Night: regression.Theta[0], Before: regression.Theta[1]}
	var lifts recursive.Moments
	for i := range entries {
		if entries[i].market.shopped {
			lifts = lifts.Observe(math.Log(r.lift(entries[i].market)))
		}
	}
	r.Explained = lifts.Variance()
	return r
}

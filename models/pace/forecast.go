package pace

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/response"
)

const (
	// A night's surge is learned in a window of 2×margin + core nights.
	margin, core = 7, 14
	// leastSurge keeps some demand on a night whose bookings have not come.
	leastSurge = 0.1
)

// Night is the demand for one night at base BAR, as seen on one morning.
type Night struct {
	// Demand and Hazard hold, for each stage that is not over, the rooms to come
	// and the cancellation rate summed over its days.
	Demand, Hazard []float64
	// Rivals is the factor that competitors' rates put on the night's usual demand,
	// and Surge the factor that its pace puts on both.
	Rivals, Surge float64
	// Lump is the variance over the mean of the demand to come, doubt about Surge included.
	Lump  float64
	Stays *Stays
	// Sensitivity is the night's price elasticity over the hotel's, and Dearer the
	// part in it of competitors: the share by which they are dearer than usual.
	Sensitivity, Dearer float64
	// TurnedAway is the demand so far that did not book because of the price or a
	// full night, less what a discount drew in. It counts only guests who would have stayed.
	TurnedAway float64
	// Unseen is the part of the demand that rests neither on history at that
	// time of year nor on the night's own pace.
	Unseen float64
	// Absent is true when the books seem to hold no data for the night, as opposed to few bookings.
	Absent bool
}

// Staying returns the rooms that the night would end with, at base BAR and with
// no limit, from those on the books.
func (n *Night) Staying(books float64) float64 {
	for stage := len(n.Demand) - 1; stage >= 0; stage-- {
		keep := math.Exp(-n.Hazard[stage] / 2)
		books = (books*keep + n.Demand[stage]) * keep
	}
	return books
}

// Forecast returns that many nights from m.AsOf on. It reads the morning's own
// books, so the model may be days old.
func (d *Model) Forecast(m *features.Morning, nights int, guests *response.Guests) []Night {
	entries := d.ledger(m, m.AsOf-margin, m.AsOf.Add(nights+margin), guests)
	paces := d.paces(m, entries)
	drift := d.drift(paces)
	forecast := make([]Night, nights)
	for start := 0; start < nights; start += core {
		end := min(start+core, nights)
		belief := d.surges(paces[start:end+2*margin], drift)
		for daysOut := start; daysOut < end; daysOut++ {
			i, e := daysOut-start+margin, &entries[daysOut+margin]
			surge := max(leastSurge, 1+belief.Mean[i])
			n := d.night(e, daysOut, drift*surge*d.expected(e, m.Property.Events))
			n.Surge, n.Lump = drift*surge, d.Noise.Lump+floats.Sum(n.Demand)*belief.Covariance[i][i]/max(1, surge)
			n.Stays, n.Sensitivity, n.Rivals = &d.Stays[e.night.Weekday()], e.sensitivity, d.Rivals.lift(e.market)
			n.Absent, n.Dearer = paces[daysOut+margin].absent, math.Expm1(e.market.gap)
			forecast[daysOut] = n
		}
	}
	return forecast
}

// night spreads a night's whole demand over its stages.
func (d *Model) night(e *entry, daysOut int, rooms float64) Night {
	stages, shares := stageOf[daysOut]+1, d.Curves.shares(e.night)
	n := Night{Demand: make([]float64, stages), Hazard: make([]float64, stages)}
	hazard := 0.0
	for stage, share := range shares {
		days := daysLeft(stage, daysOut)
		if stage < stages {
			n.Demand[stage], n.Hazard[stage] = rooms*share*days/width(stage), d.Hazard[stage]*days
			n.Unseen += share * days / width(stage) * d.Season.Unseen[dayOfYear(e.night)]
		}
		whole := d.Hazard[stage] * width(stage)
		n.TurnedAway += rooms * share * (1 - days/width(stage) - e.exposure[stage]) * math.Exp(-hazard-whole/2)
		hazard += whole
	}
	return n
}

// Suppose returns a night of no particular date that is expected to gain that
// many rooms, net of cancellations, on top of its books.
func (d *Model) Suppose(daysOut int, books, gain float64) Night {
	n := d.night(&entry{}, min(daysOut, hotel.Horizon-1), 1)
	perRoom := n.Staying(0)
	kept := n.Staying(books) - perRoom
	floats.Scale(max(0, books+gain-kept)/perRoom, n.Demand)
	return Night{Demand: n.Demand, Hazard: n.Hazard, Rivals: 1, Surge: 1, Lump: d.Noise.Lump + floats.Sum(n.Demand)*d.Noise.Surge/2,
		Stays: &Stays{Alone: 1}, Sensitivity: 1}
}

package pace

import (
	"math"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/response"
)

// Past is the demand that a night turned out to have.
type Past struct {
	Night hotel.Date
	// Sensitivity is the night's price elasticity over the hotel's.
	Sensitivity float64
	// Demand holds, by days out, the rooms that guests would have booked and kept
	// at base BAR had the hotel never filled.
	Demand [hotel.Horizon]float64
}

// Hindsight returns at most that many of the latest nights that are over. A
// night with next to no bookings is left out, since the hotel may have been shut.
func (d *Model) Hindsight(m *features.Morning, nights int, guests *response.Guests) []Past {
	const leastSeen = 0.05
	first, end := history(m)
	var past []Past
	for _, e := range d.ledger(m, max(first, end.Add(-nights)), end, guests) {
		shares := d.Curves.shares(e.night)
		if seen := e.seen(shares); seen > leastSeen && e.rooms() > 0 {
			// What was missed is guessed from the usual demand too: one early booking that fills an inn is no surge.
			usual, trust := d.expected(&e, m.Property.Events), d.Noise.Lump/(d.Noise.Surge+d.swing())
			whole := usual * (e.rooms() + trust) / (usual*seen + trust)
			p, stays := Past{Night: e.night, Sensitivity: e.sensitivity}, 1.0
			for daysOut, stage := range stageOf {
				missed := whole * shares[stage] * (1 - e.exposure[stage])
				p.Demand[daysOut] = stays * max(0, e.booked[stage]+missed) / width(stage)
				stays *= math.Exp(-d.Hazard[stageOf[min(daysOut+1, hotel.Horizon-1)]])
			}
			past = append(past, p)
		}
	}
	return past
}

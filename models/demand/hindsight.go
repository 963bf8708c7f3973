package demand

import (
	"pricer/features"
	"pricer/hotel"
	"pricer/models/response"
)

// Past is the demand that a night turned out to have.
type Past struct {
	Night hotel.Date
	// Sensitivity is the night's price elasticity over the hotel's.
	Sensitivity float64
	// Demand holds, by days out, the rooms that the public would have booked and kept
	// at base BAR had the hotel never filled.
	Demand [hotel.Horizon]float64
	// Others is the number of rooms that other business took.
	Others float64
}

// Hindsight returns at most that many of the latest nights that are over. A
// night with next to no public bookings is left out.
func (d *Model) Hindsight(m *features.Morning, nights int, guests *response.Guests) []Past {
	const leastSeen, public = 0.05, hotel.Public
	first, end := history(m)
	entries, b := d.ledger(m, max(first, end.Add(-nights)), end), &d.Kinds[public]
	d.expose(entries, guests)
	var past []Past
	for i := range entries {
		e := &entries[i]
		shares := b.Curves.shares(e.night)
		if seen := e.seen(public, shares); seen > leastSeen && e.rooms(public) > 0 {
			// What was missed is guessed from the usual demand too: one early booking that fills an inn is no surge.
			usual, trust := d.usual(e, m.Property.Events)[public], b.Noise.Dispersion/(b.Noise.Surge+b.slowVariance())
			whole := usual * (e.rooms(public) + trust) / (usual*seen + trust)
			p := Past{Night: e.night, Sensitivity: d.Rationing.sensitivity(e.night, e.market), Others: e.rooms(hotel.Yieldable) + e.rooms(hotel.Contract) + e.rooms(hotel.Group)}
			for daysOut, stage := range stageOf {
				p.Demand[daysOut] = max(0, e.booked[public][stage]+whole*shares[stage]*(1-e.exposure[public][stage])) / width(stage)
			}
			past = append(past, p)
		}
	}
	return past
}

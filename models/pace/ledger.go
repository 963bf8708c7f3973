package pace

import (
	"gonum.org/v1/gonum/floats"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/response"
)

// entry sums up the selling of one night.
type entry struct {
	night       hotel.Date
	market      market
	sensitivity float64
	booked      ByStage
	// exposure is the part of each stage's demand at base BAR that could have
	// booked: less for days that are to come, were sold out or were dear.
	exposure ByStage
	// busiest holds the rooms booked on its two busiest days, the busier first.
	busiest [2]float64
}

// group returns the rooms that may all be one party's: those by which the busiest day stands alone.
func (e *entry) group() float64 { return max(0, e.busiest[0]-e.busiest[1]-1) }

// seen returns the part of the night's whole demand that could have booked.
func (e *entry) seen(shares *ByStage) float64 { return floats.Dot(e.exposure[:], shares[:]) }

func (e *entry) rooms() float64 { return floats.Sum(e.booked[:]) }

// entries returns one for each night from first up to end, with no sales in it.
func (d *Model) entries(m *features.Morning, first, end hotel.Date) []entry {
	entries := make([]entry, max(0, end.Sub(first)))
	for i, at := range d.markets(m, first, end) {
		entries[i] = entry{night: first.Add(i), market: at, sensitivity: d.Rationing.sensitivity(first.Add(i)) * at.sensitivity()}
	}
	return entries
}

// ledger returns the entries with their sales.
func (d *Model) ledger(m *features.Morning, first, end hotel.Date, guests *response.Guests) []entry {
	entries := d.entries(m, first, end)
	curves := d.Responses(guests)
	for s := range sales(m, first, end, &d.Stays, inRooms, soldOut) {
		e, stage := &entries[s.night-first], stageOf[s.daysOut]
		e.booked[stage] += s.booked
		if s.booked > e.busiest[1] {
			e.busiest = [2]float64{max(e.busiest[0], s.booked), min(e.busiest[0], s.booked)}
		}
		e.exposure[stage] += s.open * curves[stage].Sales(response.Felt(s.price, e.sensitivity))
	}
	for i := range entries {
		for stage := range Stages {
			entries[i].exposure[stage] /= width(stage)
		}
	}
	return entries
}

// expected returns the night's whole demand, before its own bookings are seen.
func (d *Model) expected(e *entry, events []hotel.Event) float64 {
	return d.Season.usual(e.night, events) * d.Rivals.lift(e.market)
}

// Responses returns the price response of each stage's guests.
func (d *Model) Responses(guests *response.Guests) (curves [Stages]*response.Curve) {
	for stage, toCome := range d.Curves.toCome() {
		curves[stage] = guests.At(toCome)
	}
	return curves
}

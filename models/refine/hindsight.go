package refine

import (
	"gonum.org/v1/gonum/floats"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/demand"
)

// byBucket holds a number for each bucket.
type byBucket [features.Buckets]float64

// end returns the first days out past b.
func end(b features.Bucket) int {
	if b == features.Buckets-1 {
		return hotel.Horizon
	}
	return (b + 1).Start()
}

// night is a night that is over, cut into the spells in which it was sold, the earliest first.
type night struct {
	*demand.Past
	spells []spell
}

// spell is some days of selling a night, and the cell that it was in halfway through them.
type spell struct {
	cell
	// rooms is the demand of those days at base BAR, and stake what it would pay.
	rooms, stake float64
}

// nightsOf cuts each bucket into a few spells, and leaves out those in which nobody wanted the night.
func nightsOf(m *features.Morning, past []demand.Past) []night {
	const cuts = 3
	nights := make([]night, len(past))
	for i := range past {
		n := &nights[i]
		n.Past = &past[i]
		for part := features.Buckets*cuts - 1; part >= 0; part-- {
			b := features.Bucket(part / cuts)
			days := end(b) - b.Start()
			from, to := b.Start()+part%cuts*days/cuts, b.Start()+(part%cuts+1)*days/cuts
			rooms, day := floats.Sum(n.Demand[from:to]), n.Night.Add(-(from+to)/2)
			if stake := rooms * m.Property.Currency.Major(m.BaseBAR(n.Night).Rate); stake > 0 {
				state := m.State(n.Night, day, features.Estimates{Forecast: m.PickupForecast(n.Night, day)})
				n.spells = append(n.spells, spell{cellOf(state.Factors(), b), rooms, stake})
			}
		}
	}
	return nights
}

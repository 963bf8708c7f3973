package demand

import (
	"slices"

	"pricer/features"
	"pricer/hotel"
)

// fitFills replays each night that is over as it stood at each horizon, at its usual demand.
// Mornings before the first night are left out, since a hotel that has yet to open books differently.
func (d *Model) fitFills(m *features.Morning, past []entry) {
	var examples [len(horizons)][]example
	books, curves := d.replay(m, past), d.Responses(&d.Belief(m.Property.Elasticity, 1).Guests)
	recorded, _ := m.Recorded()
	for i := range past {
		e := &past[i]
		if e.closed {
			continue
		}
		usual, final := d.usual(e, m.Property.Events), min(e.capacity, float64(m.Final(e.night)))
		for h, daysOut := range horizons {
			day := e.night.Add(-daysOut)
			if day < max(recorded, past[0].night) {
				break
			}
			n, toCome := d.usualNight(e, usual, daysOut)
			then := books.at(e.night, day)
			n.Held = then.Held
			s := setting{usual: toCome, price: e.price[stageOf[daysOut]], curves: &curves, recent: then.recent}
			s.staying = func(offset int) float64 {
				if daysOut+offset < 0 {
					return float64(m.Rooms(e.night.Add(offset), day))
				}
				return books.at(e.night.Add(offset), day).Staying()
			}
			examples[h] = append(examples[h], example{d.position(&n, s), final})
		}
	}
	for h := range horizons {
		d.Fills[h] = fitFill(examples[h])
	}
}

// replayed are the days out of the nights that a position at a horizon looks at, in rising order.
var replayed = func() (daysOut []int) {
	for _, h := range horizons {
		daysOut = append(daysOut, max(0, h-week), max(0, h-1), h, h+1, h+week)
	}
	slices.Sort(daysOut)
	return slices.Compact(daysOut)
}()

// pastBooks holds the books of the nights from first on, at each of the replayed days out.
type pastBooks struct {
	first  hotel.Date
	nights [][]snapshot
}

type snapshot struct {
	Held
	recent pickup
}

func (b *pastBooks) at(night, day hotel.Date) *snapshot {
	return &b.nights[night-b.first][slices.Index(replayed, night.Sub(day))]
}

func (d *Model) replay(m *features.Morning, past []entry) (b pastBooks) {
	if len(past) == 0 {
		return b
	}
	b = pastBooks{past[0].night - week, make([][]snapshot, len(past)+2*week)}
	for i := range b.nights {
		b.nights[i] = make([]snapshot, len(replayed))
	}
	end := b.first.Add(len(b.nights))
	var chances []float64
	for r := range d.Cancel.Risks(m.Books, b.first) {
		from, to := max(r.From+1, r.Arrival.Add(-slices.Max(replayed))), min(r.Until, r.Departure-1, m.AsOf)
		if from > to || r.Arrival >= end {
			continue
		}
		chances = append(chances[:0], make([]float64, to-from+1)...)
		r.Chances(from, chances)
		for night := max(r.Arrival, b.first); night < min(r.Departure, end); night++ {
			for i, daysOut := range replayed {
				day := night.Add(-daysOut)
				if day < from {
					break
				}
				if day <= to {
					s := &b.nights[night-b.first][i]
					s.add(r.Hold, chances[day-from])
					s.recent.add(r.Hold, day)
				}
			}
		}
	}
	return b
}

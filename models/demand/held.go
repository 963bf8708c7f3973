package demand

import (
	"gonum.org/v1/gonum/floats"

	"pricer/features"
	"pricer/hotel"
)

// Held sums up a night's books.
type Held struct {
	// Books is the number of rooms, and Kept those of each kind that are expected to stay.
	Books float64
	Kept  [hotel.Kinds]float64
	// KeptVariance is that of their sum.
	KeptVariance float64
}

func (h *Held) add(hold *features.Hold, chance float64) {
	rooms := float64(hold.Rooms)
	h.Books += rooms
	h.Kept[hold.Kind()] += rooms * chance
	h.KeptVariance += rooms * chance * (1 - chance) * max(rooms, 1+float64(hold.Excess)*float64(hold.Block)) // a block may cancel as one
}

// Staying returns the rooms on the books that will stay.
func (h *Held) Staying() float64 { return floats.Sum(h.Kept[:]) }

// Update brings a morning's nights up to the books of later that day. What a night has
// gained comes off the demand that was expected today, as far as that goes.
func (d *Model) Update(nights []Night, now *features.Morning) {
	if len(nights) == 0 {
		return
	}
	today, held := nights[0].Date, make([]Held, len(nights))
	for r := range d.Cancel.Risks(now.Books, today) {
		if r.Until != features.Open {
			continue
		}
		chance := r.Chance(today)
		for night := max(r.Arrival, today); night < min(r.Departure, today.Add(len(nights))); night++ {
			held[night-today].add(r.Hold, chance)
		}
	}
	for i, rooms := range now.Capacity(today, len(nights)) {
		n := &nights[i]
		for kind, stage := 0, n.Stages()-1; kind < len(n.Kept); kind++ {
			n.ToCome[kind][stage] -= max(0, min(held[i].Kept[kind]-n.Kept[kind], n.ToCome[kind][stage]/daysLeft(stage, n.DaysOut)))
		}
		n.Absent = n.Absent && held[i].Books == n.Books
		n.Held, n.Capacity = held[i], float64(rooms)
	}
}

package market

import (
	"math"

	"pricer/hotel"
)

// rooms is a hotel's inventory and rates, by night from world.First.
type rooms struct {
	world    *World
	rates    []hotel.Money
	sold     []int
	controls Controls
}

func (w *World) emptyRooms(rate func(hotel.Date) hotel.Money) rooms {
	r := rooms{world: w, rates: make([]hotel.Money, w.Nights()), sold: make([]int, w.Nights())}
	for i := range r.rates {
		r.rates[i] = rate(w.First.Add(i))
	}
	return r
}

// stay returns the BAR of a guest's nights.
func (r *rooms) stay(g guest) []hotel.Money {
	return r.rates[g.arrival-r.world.First:][:g.nights]
}

// bar returns the sum of the BAR of a guest's nights.
func (r *rooms) bar(g guest) (sum hotel.Money) {
	for _, rate := range r.stay(g) {
		sum += rate
	}
	return sum
}

// pays returns what one of a guest's rooms costs on the i-th night of its stay.
func (r *rooms) pays(g guest, i int) hotel.Money {
	rate := float64(r.stay(g)[i])
	if s := &r.world.Segments[g.segment]; s.Kind != hotel.Public {
		rate = r.world.FixedRate(s, g.arrival)
	}
	return hotel.Money(math.Round(rate * float64(g.multiple)))
}

// sell books g if it will pay the price and is let in.
func (r *rooms) sell(g guest) bool {
	if r.world.Segments[g.segment].Kind == hotel.Public && float32(r.bar(g)) > g.budget {
		return false
	}
	if !r.admits(g) {
		return false
	}
	r.hold(g, int(g.rooms))
	return true
}

func (r *rooms) hold(g guest, rooms int) {
	for i := range int(g.nights) {
		r.sold[g.arrival.Sub(r.world.First)+i] += rooms
	}
}

// parts yields the rooms of a booking that are cancelled together: those that a group gives back, and the rest.
func (g guest) parts(yield func(guest) bool) {
	washed := g
	washed.rooms, washed.leaves, washed.noShow = g.wash, g.washes, false
	if g.rooms -= g.wash; yield(g) && washed.rooms > 0 {
		yield(washed)
	}
}

// Earns returns the revenue of each night from First when its rate never moves.
// It equals what a Hotel would take, and is many times quicker, having no records to keep.
func (w *World) Earns(rate func(hotel.Date) hotel.Money) []hotel.Money {
	r, revenue := w.emptyRooms(rate), make([]hotel.Money, w.Nights())
	leaving := make([][]guest, len(w.guests)+1)
	for day, guests := range w.guests {
		for _, g := range leaving[day] {
			r.hold(g, -int(g.rooms))
		}
		for _, party := range guests {
			if !r.sell(party) {
				continue
			}
			for g := range party.parts {
				switch {
				case g.noShow:
					leaving[g.leaves-w.Opens()+1] = append(leaving[g.leaves-w.Opens()+1], g)
				case g.leaves != 0:
					leaving[g.leaves-w.Opens()] = append(leaving[g.leaves-w.Opens()], g)
				default:
					for i := range int(g.nights) {
						revenue[g.arrival.Sub(w.First)+i] += r.pays(g, i) * hotel.Money(g.rooms)
					}
				}
			}
		}
	}
	return revenue
}

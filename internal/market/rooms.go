package market

import "pricer/hotel"

// rooms is a hotel's inventory and rates, by night from world.First.
type rooms struct {
	world *World
	rates []hotel.Money
	sold  []int
}

func (w *World) emptyRooms(rate func(hotel.Date) hotel.Money) rooms {
	r := rooms{world: w, rates: make([]hotel.Money, w.Nights()), sold: make([]int, w.Nights())}
	for i := range r.rates {
		r.rates[i] = rate(w.First.Add(i))
	}
	return r
}

// stay returns the rates of a guest's nights.
func (r *rooms) stay(g guest) []hotel.Money {
	return r.rates[g.arrival-r.world.First:][:g.nights]
}

// sell books g if it will pay the sum of its nights' rates and all of them have
// room. The hotel never overbooks.
func (r *rooms) sell(g guest) bool {
	var price hotel.Money
	for _, rate := range r.stay(g) {
		price += rate
	}
	if float32(price) > g.budget {
		return false
	}
	party := r.world.Segments[g.segment].Party
	for _, sold := range r.sold[g.arrival-r.world.First:][:g.nights] {
		if sold+party > r.world.Rooms {
			return false
		}
	}
	r.hold(g.arrival, int(g.nights), party)
	return true
}

func (r *rooms) hold(arrival hotel.Date, nights, party int) {
	for i := range nights {
		r.sold[arrival.Sub(r.world.First)+i] += party
	}
}

// Earns returns the revenue of each night from First when its rate never moves.
// It equals what a Hotel would take, and is many times quicker, having no records to keep.
func (w *World) Earns(rate func(hotel.Date) hotel.Money) []hotel.Money {
	r, revenue := w.emptyRooms(rate), make([]hotel.Money, w.Nights())
	leaving := make([][]guest, len(w.guests)+1)
	for day, guests := range w.guests {
		for _, g := range leaving[day] {
			r.hold(g.arrival, int(g.nights), -w.Segments[g.segment].Party)
		}
		for _, g := range guests {
			switch {
			case !r.sell(g):
			case g.noShow:
				leaving[g.leaves-w.Opens()+1] = append(leaving[g.leaves-w.Opens()+1], g)
			case g.leaves != 0:
				leaving[g.leaves-w.Opens()] = append(leaving[g.leaves-w.Opens()], g)
			default:
				for i, rate := range r.stay(g) {
					revenue[g.arrival.Sub(w.First)+i] += rate * hotel.Money(w.Segments[g.segment].Party)
				}
			}
		}
	}
	return revenue
}

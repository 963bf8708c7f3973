package pace

import (
	"iter"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pricer/features"
	"pricer/hotel"
)

// silence is the number of days without a booking after which the records are taken to have stopped.
const silence = 21

// A cutoff says when a night no longer shows its demand.
type cutoff struct {
	// full is the share of the rooms at which it is closed, and lastDay the part of
	// the day on which it gets there that it is taken to have been on sale.
	full, lastDay float64
	// strict also closes it while its price is one that Pricer did not choose.
	strict bool
}

var (
	// soldOut allows for the last few rooms being of the wrong type, out of order
	// or too few for the party.
	soldOut = cutoff{full: 0.985, lastDay: 0.6}
	// roomy keeps to days that began with rooms to spare, when price alone decides how many sell.
	roomy = cutoff{full: 0.93, lastDay: 1, strict: true}
)

// sale is one day of selling one night.
type sale struct {
	night   hotel.Date
	daysOut int
	// open is the share of its demand that could be given a room.
	open float64
	// price and test are those of the stays that hold the night, on average.
	price, test float64
	booked      float64
	// published is true when the price was Pricer's.
	published bool
}

// recorded returns the days that the books speak for.
func recorded(m *features.Morning) (from, to hotel.Date) {
	if len(m.Holds) == 0 {
		return m.AsOf, m.AsOf
	}
	from, to = m.Holds[0].From, m.Holds[len(m.Holds)-1].From+1
	if m.AsOf.Sub(to) < silence {
		to = m.AsOf
	}
	return from, to
}

// lastArrival returns the last night that the books are sure to speak for: an
// export may have been cut off after it.
func lastArrival(m *features.Morning) (last hotel.Date) {
	for i := range m.Holds {
		last = max(last, m.Holds[i].Arrival)
	}
	return last
}

// desk replays the selling of a run of nights, one day at a time. Its slices
// have reach more nights at each end.
type desk struct {
	*features.Morning
	origin                    hotel.Date
	open, price, test, booked []float64
	// gross is the rooms ever booked so far. A night cannot be full until it reaches full.
	gross   []int
	full    int
	lastDay float64
	// cheapest and dearest bound the prices that are believed.
	cheapest, dearest float64
	// byHand holds the overridden nights, under a strict cutoff.
	byHand map[hotel.Date]bool
}

// sales yields every recorded day on which a night from first up to end was on sale.
func sales(m *features.Morning, first, end hotel.Date, stays *[7]Stays, count measure, c cutoff) iter.Seq[*sale] {
	return func(yield func(*sale) bool) {
		d, charged := newDesk(m, first, end, c), chargedPeriods(m, first-hotel.Horizon)
		from, to := recorded(m)
		holds := m.Holds
		var s sale
		for day := max(from, first-hotel.Horizon+1); day < min(to, end); day++ {
			low, high := max(first, day).Sub(d.origin), min(end, day+hotel.Horizon).Sub(d.origin)
			var today []features.Hold
			today, holds = d.take(day, holds)
			tight := d.setOpen(day, low-reach, high+reach)
			priced := d.setPrices(day, low-reach, high+reach, charged[periodOf(day)])
			if c.strict {
				tight = max(tight, d.closeOdd(low-reach, priced))
			}
			d.setBooked(day, today, count)
			for i := low; i < high; i++ {
				night := d.origin.Add(i)
				s = sale{night: night, daysOut: night.Sub(day), open: 1, price: 1, booked: d.booked[i]}
				stay := &stays[night.Weekday()]
				if i-reach <= tight {
					s.open = stay.open(d.open[i-reach:])
				}
				if s.published = i-reach < priced && priced > low-reach; s.published {
					s.price = floats.Dot(stay.Blend[:], d.price[i-reach:i+reach+1])
					s.test = floats.Dot(stay.Blend[:], d.test[i-reach:i+reach+1])
				}
				if s.open > 0 && !yield(&s) {
					return
				}
			}
		}
	}
}

func newDesk(m *features.Morning, first, end hotel.Date, c cutoff) *desk {
	n := max(0, end.Sub(first)) + 2*reach
	d := &desk{Morning: m, origin: first - reach, gross: make([]int, n), full: int(c.full*float64(m.Property.Rooms)) + 1, lastDay: c.lastDay,
		open: make([]float64, n), price: make([]float64, n), test: make([]float64, n), booked: make([]float64, n)}
	d.cheapest, d.dearest = believable(m.Property.Guardrails)
	if c.strict {
		d.byHand = overridden(m)
	}
	return d
}

// span returns the positions of a hold's nights, which may be none.
func (d *desk) span(h *features.Hold) (low, high int) {
	high = max(0, min(len(d.booked), h.Departure.Sub(d.origin)))
	return min(high, max(0, h.Arrival.Sub(d.origin))), high
}

// take splits off the holds made up to day, and adds them to gross.
func (d *desk) take(day hotel.Date, holds []features.Hold) (made, later []features.Hold) {
	n := 0
	for ; n < len(holds) && holds[n].From <= day; n++ {
		for i, high := d.span(&holds[n]); i < high; i++ {
			d.gross[i] += int(holds[n].Rooms)
		}
	}
	return holds[:n], holds[n:]
}

// setOpen notes how much of the day each night was on sale, and returns the
// position of the last that was full, or -1.
func (d *desk) setOpen(day hotel.Date, low, high int) (tight int) {
	tight = -1
	for i := low; i < high; i++ {
		night := d.origin.Add(i)
		switch {
		case d.gross[i] < d.full || night < day:
			d.open[i] = 1
		case d.Rooms(night, day) >= d.full:
			d.open[i], tight = 0, i
		case d.Rooms(night, day+1) >= d.full:
			d.open[i], tight = d.lastDay, i
		default:
			d.open[i] = 1
		}
	}
	return tight
}

// setPrices notes the day's prices, and returns the position before which they
// were Pricer's. A night that is over takes the price of the first that is not.
func (d *desk) setPrices(day hotel.Date, low, high int, c charged) (priced int) {
	rates, tests := c.rates(), c.tests()
	for priced = low; priced < high && rates; priced++ {
		offer, listed := d.Offer(max(day, d.origin.Add(priced)), day)
		if !listed {
			break
		}
		d.price[priced], d.test[priced] = float64(offer.Rate)/float64(offer.Base), offer.Test
		if !tests {
			d.price[priced], d.test[priced] = d.price[priced]/(1+offer.Test), 0
		}
		d.price[priced] = max(d.cheapest, min(d.dearest, d.price[priced]))
	}
	for i := priced; i < min(high, priced+2*reach); i++ {
		d.price[i], d.test[i] = 1, 0
	}
	return priced
}

// setBooked counts the day's bookings. A stay through a night that began the day
// full took a cancelled room, which says little about demand, and is left out
// like the day itself.
func (d *desk) setBooked(day hotel.Date, holds []features.Hold, count measure) {
	clear(d.booked)
	for i := range holds {
		h := &holds[i]
		if low, high := d.span(h); h.From == day && isNew(h) && !slices.Contains(d.open[low:high], 0) {
			for i := low; i < high; i++ {
				d.booked[i] += count(h, d.origin.Add(i))
			}
		}
	}
}

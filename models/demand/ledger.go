package demand

import (
	"gonum.org/v1/gonum/floats"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/response"
)

// entry sums up the selling of one night. Rooms count by their chance to be stayed.
type entry struct {
	night  hotel.Date
	closed bool
	market market
	// capacity is the number of rooms that it was sold against.
	capacity float64

	booked [hotel.Kinds]ByStage
	// open is the part of each stage that is over and in which a stay could be booked.
	open [hotel.Kinds]ByStage
	// exposure is the part of each stage's unconstrained demand that could have booked.
	exposure [hotel.Kinds]ByStage
	// price is the mean that the public was asked, as a multiple of base BAR.
	price ByStage
	// books and staying are the shares of the hotel that were held at the start of each stage, in all and net.
	books, staying ByStage
	// free is the share that was expected to be free in the course of each stage.
	free ByStage

	held Held
}

// seen returns the part of the night's whole demand that could have booked.
func (e *entry) seen(kind hotel.Kind, shares *ByStage) float64 {
	return floats.Dot(e.exposure[kind][:], shares[:])
}

func (e *entry) rooms(kind hotel.Kind) float64 { return floats.Sum(e.booked[kind][:]) }

// ledger returns an entry, without its exposure, for each night from first up to end.
func (d *Model) ledger(m *features.Morning, first, end hotel.Date) []entry {
	entries := make([]entry, max(0, end.Sub(first)))
	capacity := soldAgainst(m, first, len(entries))
	for i, at := range d.markets(m, first, end) {
		night := first.Add(i)
		entries[i] = entry{night: night, market: at, closed: capacity[i] == 0 || m.Closed(night) || night < m.FirstNight(), capacity: float64(max(1, capacity[i]))}
	}
	s := newSelling(m, first, end, soldOut)
	d.enterDays(entries, s)
	d.enterHolds(entries, s)
	for i := range entries {
		e, end := &entries[i], 0.0
		if end = e.held.Staying(); e.night < m.AsOf {
			end = float64(m.Final(e.night))
		}
		end /= e.capacity
		for stage, start := range e.staying {
			if e.night.Add(1-stageStarts[stage+1]) <= m.AsOf {
				e.free[stage], end = 1-(start+end)/2, start
			} else {
				e.free[stage] = 1 - end
			}
		}
	}
	return entries
}

// enterDays notes how long each night was open, and at what price.
func (d *Model) enterDays(entries []entry, s *selling) {
	for night, daysOut := range s.days {
		e, stage := &entries[night-s.first], stageOf[daysOut]
		if e.closed {
			continue
		}
		weekday, day := night.Weekday(), 1/width(stage)
		for kind := range hotel.Kinds {
			e.open[kind][stage] += day * s.open(night, &d.Kinds[kind].Stays[weekday])
		}
		price, _ := s.price(night, &d.Kinds[hotel.Public].Stays[weekday])
		e.price[stage] += (price - 1) * day * s.open(night, &d.Kinds[hotel.Public].Stays[weekday])
	}
	for i := range entries {
		for stage, open := range entries[i].open[hotel.Public] {
			entries[i].price[stage] = 1 + entries[i].price[stage]/max(open, 1e-9)
		}
	}
}

// enterHolds posts each hold to its nights. A stay through a night that began the day
// full took a cancelled room, which says little about demand, and is left out like the day itself.
func (d *Model) enterHolds(entries []entry, s *selling) {
	var chances []float64
	for r := range d.Cancel.Risks(s.Books, s.first) {
		from, to := max(r.From+1, r.Arrival-hotel.Horizon), min(r.Until, r.Departure-1, s.AsOf)
		if r.Arrival >= s.end || r.From >= r.Departure {
			continue
		}
		from = min(from, r.Departure-1)
		chances = append(chances[:0], make([]float64, max(1, to.Sub(from)+1))...)
		r.Chances(from, chances)
		rooms, excess := float64(r.Rooms), float64(r.Excess)
		demand := rooms * chances[0] * r.New()
		if s.wasFull(r.Hold) {
			demand = 0
		}
		for night := max(r.Arrival, s.first, r.From); night < min(r.Departure, s.end); night++ {
			e, lead := &entries[night-s.first], min(night.Sub(r.From), hotel.Horizon)
			if lead < hotel.Horizon {
				e.booked[r.SegmentKind][stageOf[lead]] += demand * (1 - excess)
				e.booked[hotel.Group][stageOf[lead]] += demand * excess
			}
			for stage := 0; stage < Stages && stageStarts[stage+1] <= lead; stage++ {
				if day := night.Add(1 - stageStarts[stage+1]); day <= to {
					e.books[stage] += rooms / e.capacity
					e.staying[stage] += rooms / e.capacity * chances[max(0, day-from)]
				}
			}
			if r.Until == features.Open && night >= s.AsOf {
				e.held.add(r.Hold, chances[len(chances)-1])
			}
		}
	}
}

// expose sets the exposures, for guests who respond to price as given.
func (d *Model) expose(entries []entry, guests *response.Guests) {
	curves := d.Responses(guests)
	free := make([]float64, len(entries)+2*reach)
	for stage := range Stages {
		floats.AddConst(1, floats.ScaleTo(free, 0, free))
		for i := range entries {
			free[i+reach] = d.Capacity.availability(entries[i].free[stage])
		}
		for i := range entries {
			e := &entries[i]
			for kind := range hotel.Kinds {
				if e.exposure[kind][stage] = e.open[kind][stage]; e.open[kind][stage] > 0 {
					e.exposure[kind][stage] *= free[i+reach] * d.Kinds[kind].Stays[e.night.Weekday()].fitting(free[i:])
				}
			}
			e.exposure[hotel.Public][stage] *= curves[stage].Sales(response.Stretch(e.price[stage], d.Rationing.sensitivity(e.night, e.market)))
		}
	}
}

// fitRetention sums up the cancellation model by stage, for rooms that are yet to be booked.
func fitRetention(past []entry) (retention ByStage) {
	const guess, guessNights = 0.97, 2 // of the stage after it
	later := 1.0
	for stage := range retention {
		var r ratio
		for i := range past {
			r.add(1, ratio{past[i].staying[stage], past[i].books[stage]})
		}
		retention[stage] = max(0.2, min(later, r.toward(guess*later, guessNights)))
		later = retention[stage]
	}
	return retention
}

package market

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"pricer/features"
	"pricer/hotel"
)

const (
	leastNights, leastStays = 56, 100
	// A larger hotel is simulated at mostRooms, and a longer stay or lead is cut short.
	mostRooms, longestStay, longestReach = 200, 14, 180
)

// Calibrate returns a market that resembles the hotel's last year: its rates,
// seasons, weekdays, lead times, stays and cancellations. Bookings do not show
// who walked away, so guests' price elasticity at the BAR is given, not fitted.
func Calibrate(morning *features.Morning, elasticity float64) (Market, error) {
	p := pastOf(morning)
	if p.end.Sub(p.first) < leastNights || len(p.stays) < leastStays {
		return Market{}, hotel.Invalidf("%s has too little history to simulate: import at least %d nights and %d stays from the year before %s",
			morning.Property.ID, leastNights, leastStays, morning.AsOf)
	}
	if morning.BaseBAR(p.first).Rate == 0 || morning.BaseBAR(p.end-1).Rate == 0 {
		return Market{}, hotel.Invalidf("%s has no base BAR for %s to %s: set base_bar, or upload a BAR calendar", morning.Property.ID, p.first, p.end-1)
	}
	m := Market{Property: morning.Property, BAR: p.card(), Surges: p.surges(), Season: [12]float64(slices.Repeat([]float64{1}, 12))}
	m.Rooms, m.Worth, m.Events = min(m.Rooms, mostRooms), m.BAR, nil
	m.About = fmt.Sprintf("calibrated to %s to %s, assuming an elasticity of %.2f", p.first, p.end-1, elasticity)

	slices.SortStableFunc(p.stays, func(a, b *features.Hold) int { return lead(a) - lead(b) })
	m.Reach = max(7, min(longestReach, lead(p.stays[len(p.stays)*95/100])+1))
	half := len(p.stays) / 2
	m.Segments = []Segment{p.segment("Late", p.stays[:half], elasticity), p.segment("Early", p.stays[half:], elasticity)}
	m.matchOccupancy(p.occupancy())
	m.Best = m.SearchCard(6)
	return m, nil
}

// past is the nights of a hotel's last year, and the stays that arrived in them.
type past struct {
	*features.Morning
	first, end hotel.Date
	stays      []*features.Hold
}

func pastOf(m *features.Morning) past {
	p := past{Morning: m}
	for i := range m.Holds {
		if arrival := m.Holds[i].Arrival; arrival < m.AsOf {
			p.end = max(p.end, arrival+1)
		}
	}
	p.first = max(m.FirstNight(), p.end-hotel.Year)
	for i := range m.Holds {
		h := &m.Holds[i]
		if h.Arrival >= p.first && h.Arrival < p.end && (h.Lost || h.Until == features.Open) {
			p.stays = append(p.stays, h)
		}
	}
	return p
}

func lead(h *features.Hold) int { return max(0, h.Arrival.Sub(h.BookedOn)) }

// fit returns the card nearest to a nightly figure. A month with no nights takes the mean.
func (p past) fit(nightly func(hotel.Date) float64) Card {
	var months [12][]float64
	var weekdays [7][]float64
	var all []float64
	for night := p.first; night < p.end; night++ {
		month := &months[night.Time().Month()-1]
		*month, all = append(*month, nightly(night)), append(all, nightly(night))
	}
	var c Card
	for i, values := range months {
		if values == nil {
			values = all
		}
		c.Months[i] = stat.Mean(values, nil)
	}
	for night := p.first; night < p.end; night++ {
		if month := c.Months[night.Time().Month()-1]; month > 0 {
			weekdays[night.Weekday()] = append(weekdays[night.Weekday()], nightly(night)/month)
		}
	}
	for i, values := range weekdays {
		if values != nil {
			c.Weekdays[i] = stat.Mean(values, nil)
		}
	}
	return c
}

func (p past) card() Card {
	return p.fit(func(night hotel.Date) float64 { return p.Property.Currency.Major(p.BaseBAR(night).Rate) })
}

func (p past) occupancy() [12]float64 {
	return p.fit(func(night hotel.Date) float64 { return min(1, float64(p.Final(night))/float64(p.Property.Rooms)) }).Months
}

// surges sizes each night's own swing by how far arrivals stray from their month
// and weekday beyond chance. Rooms booked together count once. One year cannot
// tell a slow swing from the season, so that is assumed.
func (p past) surges() Surges {
	const mood, mostJitter = 0.15, 0.5
	arrivals, seen := make([]float64, p.end-p.first), make(map[[3]hotel.Date]bool)
	for _, h := range p.stays {
		if party := [3]hotel.Date{h.BookedOn, h.Arrival, h.Departure}; !seen[party] {
			seen[party] = true
			arrivals[h.Arrival-p.first]++
		}
	}
	usual := p.fit(func(night hotel.Date) float64 { return arrivals[night-p.first] })
	var excess, size float64
	for i, n := range arrivals {
		mean := usual.Rate(p.first.Add(i))
		excess, size = excess+(n-mean)*(n-mean)-mean, size+mean*mean
	}
	return Surges{Mood: mood, Jitter: min(mostJitter, math.Sqrt(math.Log1p(max(0, excess)/size)))}
}

// segment describes the guests behind some stays, which are in order of lead.
func (p past) segment(name string, stays []*features.Hold, elasticity float64) Segment {
	s := Segment{Name: name, Party: 1, Stays: make([]float64, longestStay), Cancel: 1}
	s.Budget, s.Spread = budgets(elasticity)
	var rooms, cancelled, noShows, exposed float64
	for _, h := range stays {
		n := float64(h.Rooms)
		rooms, exposed = rooms+n, exposed+n*s.Cancels(lead(h))
		s.Weekdays[h.Arrival.Weekday()] += n
		s.Stays[min(h.Nights(), longestStay)-1] += n
		if h.Lost && h.Until < h.Arrival {
			cancelled += n
		} else if h.Lost {
			noShows += n
		}
	}
	floats.Scale(7/rooms, s.Weekdays[:])
	floats.Scale(1/rooms, s.Stays)
	for s.Stays[len(s.Stays)-1] == 0 {
		s.Stays = s.Stays[:len(s.Stays)-1]
	}
	s.Cancel, s.NoShow = min(0.9, cancelled/max(1, exposed)), noShows/max(1, rooms-cancelled)
	s.Shoppers = rooms / float64(p.end.Sub(p.first)*p.Property.Rooms) / s.Buys(1)

	// A Weibull law's quartiles are scale × ln(4/3)^(1/shape) and scale × ln(4)^(1/shape).
	lower, upper := float64(lead(stays[len(stays)/4]))+0.5, float64(lead(stays[len(stays)*3/4]))+1
	s.LeadShape = min(4, math.Log(math.Log(4)/math.Log(4.0/3))/math.Log(upper/lower))
	s.Lead = upper / math.Pow(math.Log(4), 1/s.LeadShape)
	return s
}

// budgets returns log-normal budgets with that elasticity at the going rate. It
// is the normal hazard at z = -ln(median)/spread, over the spread.
func budgets(elasticity float64) (median, spread float64) {
	spread = min(0.45, 1.5/elasticity)
	z := -4.0
	for distuv.UnitNormal.Prob(z)/distuv.UnitNormal.Survival(z) < elasticity*spread {
		z += 0.001
	}
	return math.Exp(-z * spread), spread
}

// matchOccupancy scales each month's demand until the simulated hotel is as full
// as the real one. That restores the guests whom a full hotel turned away, up to
// a limit, since a month that was always full could hide any number.
func (m *Market) matchOccupancy(want [12]float64) {
	const seed, years, rounds, fullest = 1 << 41, 4, 6, 0.95
	first := hotel.NewDate(2000, 1, 1)
	for range rounds {
		w := m.World(seed, first, first.Add(years*hotel.Year))
		var rooms, nights [12]float64
		for i, revenue := range w.Earns(w.OwnBAR)[:years*hotel.Year] {
			month := first.Add(i).Time().Month() - 1
			rooms[month] += float64(revenue) / float64(w.OwnBAR(first.Add(i)))
			nights[month] += float64(m.Rooms)
		}
		for month := range m.Season {

			m.Season[month] *= pressure(min(fullest, want[month])) / pressure(max(0.01, rooms[month]/nights[month]))
		}
	}
}

// pressure is roughly the demand behind an occupancy: the last rooms take the most.
func pressure(occupancy float64) float64 { return -math.Log1p(-0.9 * occupancy) }

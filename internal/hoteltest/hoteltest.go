// Package hoteltest makes up booking histories with the traits that trouble a
// forecast: a weak first season, blocks that cancel together, closures and fairs.
package hoteltest

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat/distuv"

	"pricer/hotel"
)

// Opening is the first night of every made-up hotel, 2022-07-01.
const Opening hotel.Date = 19174

// Hotel describes a history. Shares are of the hotel's rooms.
type Hotel struct {
	Seed          uint64
	Rooms, Nights int
	// Demand is the share that transient guests ask for on an average night, and
	// Swing how far the seasons move it, from 0 to 1.
	Demand, Swing float64
	// Groups is the share that groups ask for. Blocks is the share held by
	// non-refundable blocks, which nearly all cancel.
	Groups, Blocks float64
	// FirstSeason is the part of its demand that the hotel lacks at opening. It
	// gains it over ten months.
	FirstSeason float64
	// Closed, if set, tells the nights on which the hotel is shut.
	Closed func(night hotel.Date) bool
	// Events triple the demand of late bookers.
	Events   []hotel.Event
	NoTraits bool
}

// City is a busy hotel with many group cancellations and a weak first season.
func City(seed uint64) Hotel {
	return Hotel{Seed: seed, Rooms: 226, Nights: 793, Demand: 0.9, Swing: 0.35, Groups: 0.2, Blocks: 0.2, FirstSeason: 0.7}
}

// A kind of guest books a mean lead ahead and cancels with some chance.
type kind struct {
	hotel.Traits
	share, lead, cancels, rooms float64
}

// Make returns the property and all its reservations.
func (h Hotel) Make() (hotel.Property, hotel.History) {
	random := rand.New(rand.NewPCG(h.Seed, 0))
	p := hotel.NewProperty("made-up")
	p.Rooms, p.Events = h.Rooms, h.Events
	requests := h.requests(random)
	slices.SortStableFunc(requests, func(a, b request) int { return cmp.Compare(a.BookedOn, b.BookedOn) })
	return p, hotel.History{Reservations: h.accept(requests, random)}
}

type request struct {
	hotel.Reservation
	cancels float64
}

const meanNights = 3

func (h Hotel) requests(random *rand.Rand) (all []request) {
	groupRooms := max(2, float64(h.Rooms)/12)
	kinds := []kind{
		{hotel.Traits{Segment: "Online"}, 0.55 * h.Demand, 80, 0.36, 1},
		{hotel.Traits{Segment: "Agent"}, 0.2 * h.Demand, 70, 0.15, 1},
		{hotel.Traits{Segment: "Direct"}, 0.25 * h.Demand, 9, 0.1, 1},
		{hotel.Traits{Segment: "Group"}, h.Groups, 110, 0.3, groupRooms},
		{hotel.Traits{Segment: "Group", Deposit: "Non-refundable"}, h.Blocks * 0.02, 190, 0.98, groupRooms},
	}
	var surge, drift float64
	for i := range h.Nights {
		surge, drift = 0.7*surge+0.14*random.NormFloat64(), 0.99*drift+0.012*random.NormFloat64()
		night := Opening.Add(i)
		for _, k := range kinds {
			mean := k.share * float64(h.Rooms) * h.pull(night, k) * math.Exp(surge+drift) / (meanNights * k.rooms * (1 - k.cancels))
			for range int(distuv.Poisson{Lambda: mean + 1e-9, Src: random}.Rand()) {
				all = append(all, k.request(night, random))
			}
		}
	}
	return all
}

// pull is the demand for arrivals on night, against an average night's.
func (h Hotel) pull(night hotel.Date, k kind) float64 {
	turn := 2 * math.Pi * float64(night.Time().YearDay()-15) / 365
	pull := 1 - h.Swing*(0.8*math.Cos(turn)+0.45*math.Cos(2*turn))
	pull *= [...]float64{0.8, 1.05, 0.85, 0.95, 1.15, 1.2, 1}[night.Weekday()]
	pull *= 1 - h.FirstSeason*max(0, 1-float64(night-Opening)/300)
	if k.lead < 30 && slices.ContainsFunc(h.Events, func(e hotel.Event) bool { return e.From <= night && night <= e.To }) {
		pull *= 3
	}
	return pull
}

func (k kind) request(arrival hotel.Date, random *rand.Rand) request {
	lead := int(k.lead * random.ExpFloat64())
	r := hotel.Reservation{BookedOn: arrival.Add(-lead), Arrival: arrival, Departure: arrival.Add(1 + random.IntN(2*meanNights-1)),
		Rooms: 1, Status: hotel.Confirmed, Traits: k.Traits}
	if k.rooms > 1 {
		r.Rooms = 2 + int((k.rooms-2)*random.ExpFloat64())
	}
	if random.Float64() < k.cancels {
		r.Status, r.CancelledOn = hotel.Cancelled, r.BookedOn.Add(random.IntN(lead+1))
	}
	return request{r, k.cancels}
}

// accept takes the requests that fit, a row for each room. The hotel overbooks by
// the cancellations that it expects, and sells ever less as it fills.
func (h Hotel) accept(requests []request, random *rand.Rand) (taken []hotel.Reservation) {
	held := make([]float64, h.Nights+2*meanNights)
	freed := make(map[hotel.Date][]request)
	post := func(r request, rooms float64) {
		for night := r.Arrival; night < r.Departure; night++ {
			held[night-Opening] += rooms * float64(r.Rooms)
		}
	}
	var today hotel.Date
	for _, r := range requests {
		for today = cmp.Or(today, r.BookedOn); today < r.BookedOn; today++ {
			for _, gone := range freed[today] {
				post(gone, gone.cancels-1)
			}
		}
		fullest := slices.Max(held[r.Arrival-Opening : r.Departure-Opening])
		free := float64(h.Rooms) - fullest - float64(r.Rooms)*(1-r.cancels)
		if h.shut(r) || free < 0 || random.Float64() > 0.3+4*free/float64(h.Rooms) {
			continue
		}
		if r.Status == hotel.Cancelled {
			post(r, 1-r.cancels)
			freed[r.CancelledOn] = append(freed[r.CancelledOn], r)
		} else {
			post(r, 1) // so that the rooms stayed never pass the hotel's
		}
		taken = h.appendRows(taken, r.Reservation, hotel.Money(8000+random.IntN(4000)))
	}
	return taken
}

func (h Hotel) shut(r request) bool {
	return h.Closed != nil && (h.Closed(r.Arrival) || h.Closed(r.Departure-1))
}

func (h Hotel) appendRows(rows []hotel.Reservation, r hotel.Reservation, rate hotel.Money) []hotel.Reservation {
	rooms := r.Rooms
	r.Rooms, r.Total = 1, rate*hotel.Money(r.Nights())
	if h.NoTraits {
		r.Traits = hotel.Traits{}
	}
	for range rooms {
		r.ID = strconv.Itoa(len(rows))
		rows = append(rows, r)
	}
	return rows
}

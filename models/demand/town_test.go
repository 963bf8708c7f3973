package demand

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/response"
)

// town generates a history whose demand is known. Lead times are geometric, stays
// last one to three nights, and willingness to pay is logistic around base BAR.
type town struct {
	seed     uint64
	rooms    int
	arrivals float64 // parties a day at base BAR
	// elasticity is that at base BAR; swing is the deviation of each day's log demand.
	elasticity, swing, cancels float64
	// bar, if set, gives the hotel's own price of a night from its log surge.
	bar func(surge float64, random *rand.Rand) float64
	// live, if set, gives Pricer's price from the share of rooms sold; a test is added.
	live func(sold float64) float64
	// ignored makes the hotel charge base BAR whatever is published.
	ignored bool
	// untested leaves the test out of Pricer's prices.
	untested bool
	// surge multiplies the demand of some arrival days.
	surge map[hotel.Date]float64
}

const (
	townNights, townReach, townBase = 500, 60, 10000
	meanStay                        = 1.7
)

var opening, today = hotel.NewDate(2024, 1, 1), hotel.NewDate(2024, 1, 1) + townNights

// trade returns the history up to today.
func (w town) trade() hotel.History {
	random := rand.New(rand.NewPCG(w.seed, 7))
	var h hotel.History
	level, own, sold := make(map[hotel.Date]float64), make(map[hotel.Date]float64), make(map[hotel.Date]int)
	for night := opening; night < today+townReach+3; night++ {
		surge := w.swing * random.NormFloat64()
		level[night], own[night] = w.arrivals*math.Exp(surge-w.swing*w.swing/2), 1
		if factor, ok := w.surge[night]; ok {
			level[night] *= factor
		}
		if w.bar != nil {
			own[night] = w.bar(surge, random)
		}
		h.BAR = append(h.BAR, hotel.BAR{Date: night, Rate: hotel.Money(townBase * own[night])})
	}
	leaving := make(map[hotel.Date][]hotel.Reservation)
	for day := opening - townReach; day < today; day++ {
		price := func(night hotel.Date) float64 { return own[night] }
		if w.live != nil && day >= opening+100 {
			list := w.publish(day, sold)
			if h.PriceLists = append(h.PriceLists, list); !w.ignored {
				price = func(night hotel.Date) float64 { return float64(list.Rates[night-day]) / townBase }
			}
		}
		for _, r := range leaving[day] {
			hold(sold, r, -1)
		}
		for lead := range townReach {
			share := math.Pow(0.92, float64(lead)) * 0.08
			// Twice as many look as book at base BAR.
			for range int(distuv.Poisson{Lambda: max(1e-9, 2*share*level[day.Add(lead)]), Src: random}.Rand()) {
				if r, ok := w.book(day, lead, price, sold, random); ok {
					h.Reservations, leaving[r.CancelledOn] = append(h.Reservations, r), append(leaving[r.CancelledOn], r)
				}
			}
		}
	}
	return h
}

func hold(sold map[hotel.Date]int, r hotel.Reservation, rooms int) {
	for night := r.Arrival; night < r.Departure; night++ {
		sold[night] += rooms
	}
}

func (w town) book(day hotel.Date, lead int, price func(hotel.Date) float64, sold map[hotel.Date]int, random *rand.Rand) (hotel.Reservation, bool) {
	nights := [...]int{1, 1, 1, 1, 1, 2, 2, 2, 3, 3}[random.IntN(10)]
	r := hotel.Reservation{BookedOn: day, Arrival: day.Add(lead), Departure: day.Add(lead + nights), Rooms: 1, Status: hotel.Confirmed}
	for night := r.Arrival; night < r.Departure; night++ {
		if sold[night] >= w.rooms {
			return r, false
		}
		r.Nightly = append(r.Nightly, hotel.Money(townBase*price(night)))
		r.Total += r.Nightly[night-r.Arrival]
	}
	if random.Float64() > 1/(1+math.Exp(2*w.elasticity*(float64(r.Total)/float64(nights*townBase)-1))) {
		return r, false
	}
	if lead > 1 && random.Float64() < w.cancels {
		r.Status, r.CancelledOn = hotel.Cancelled, day.Add(1+random.IntN(lead-1))
	}
	hold(sold, r, 1)
	return r, true
}

func (w town) publish(day hotel.Date, sold map[hotel.Date]int) hotel.PriceList {
	list := hotel.PriceList{AsOf: day}
	for night := day; night < day+townReach+3; night++ {
		block, _ := BlockOf(night)
		test := 0.16*float64(rand.NewPCG(w.seed, uint64(block)<<32|uint64(day/7)).Uint64()&1) - 0.08
		if w.untested {
			test = 0
		}
		list.Base, list.Tests = append(list.Base, townBase), append(list.Tests, float32(test))
		list.Rates = append(list.Rates, hotel.Money(townBase*w.live(float64(sold[night])/float64(w.rooms))*(1+test)))
	}
	return list
}

func (w town) morning(h hotel.History) *features.Morning {
	return features.NewMorning(hotel.Property{Rooms: w.rooms}, h, today)
}

// learn fits the model to a morning, and forms the belief from a prior of the given elasticity.
func learn(t *testing.T, m *features.Morning, prior float64) (*Model, *response.Evidence, *response.Belief) {
	t.Helper()
	d, err := Fit(m)
	if err != nil {
		t.Fatal(err)
	}
	return d, &d.Evidence, d.Evidence.Believe(response.Prior{Implied: prior})
}

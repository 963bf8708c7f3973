package cancel_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/hoteltest"
	"pricer/models/cancel"
)

const asOf = hoteltest.Opening + 500

func fit(t *testing.T, h hotel.History) (*features.Morning, *cancel.Model) {
	t.Helper()
	m := features.NewMorning(hotel.NewProperty("test"), h, asOf)
	model, err := cancel.Fit(m)
	if err != nil {
		t.Fatal(err)
	}
	return m, model
}

// A booking that is lost with the same chance every day has (1 - chance)^days to stay.
func TestRecoversAKnownHazard(t *testing.T) {
	t.Parallel()
	hazards := map[string]float64{"Online": 0.01, "Direct": 0.002}
	random := rand.New(rand.NewPCG(1, 1))
	var h hotel.History
	for i := range 30000 {
		r := hotel.Reservation{Arrival: hoteltest.Opening.Add(random.IntN(600)), Rooms: 1, Total: 10000, Status: hotel.Confirmed}
		r.BookedOn, r.Departure, r.Segment = r.Arrival.Add(-random.IntN(100)), r.Arrival+1, []string{"Online", "Direct"}[i%2]
		for day := r.BookedOn + 1; day <= r.Arrival && r.Status == hotel.Confirmed; day++ {
			if random.Float64() < hazards[r.Segment] {
				r.Status, r.CancelledOn = hotel.Cancelled, day
			}
		}
		h.Reservations = append(h.Reservations, r)
	}
	m, model := fit(t, h)
	live, miss := 0.0, 0.0
	for r := range model.Risks(m.Books, asOf) {
		if r.On(asOf) {
			want := math.Pow(1-hazards[r.Traits().Segment], float64(r.Arrival-asOf+1))
			live, miss = live+1, miss+math.Abs(r.Chance(asOf)-want)
		}
	}
	if live < 1000 || miss/live > 0.015 {
		t.Errorf("the chances of %v holds are out by %.3f on average", live, miss/live)
	}
}

func TestNonRefundableBlocksAreDoomedAndGuestsInHouseAreSafe(t *testing.T) {
	t.Parallel()
	_, h := hoteltest.City(5).Make()
	m, model := fit(t, h)
	var blocked, kept float64
	for r := range model.Risks(m.Books, asOf) {
		switch chance := r.Chance(asOf); {
		case !r.On(asOf):
		case r.Arrival < asOf && chance < 0.999:
			t.Fatalf("a guest in house has a chance of %v", chance)
		case r.Traits().Deposit != "" && r.Arrival > asOf+7:
			blocked, kept = blocked+1, kept+chance
		}
	}
	if blocked < 100 || kept/blocked > 0.1 {
		t.Errorf("%.0f of %v rooms in non-refundable blocks are expected to stay", kept, blocked)
	}
}

func TestChancesRiseAsABookingLasts(t *testing.T) {
	t.Parallel()
	_, h := hoteltest.Hotel{Seed: 2, Rooms: 30, Nights: 600, Demand: 0.7, Groups: 0.1}.Make()
	m, model := fit(t, h)
	for r := range model.Risks(m.Books, asOf) {
		chances := make([]float64, r.Departure-r.From-1)
		r.Chances(r.From+1, chances)
		for i, chance := range chances {
			if alone := r.Chance(r.From.Add(1 + i)); math.Abs(chance-alone) > 1e-9 || (i > 0 && chance < chances[i-1]) {
				t.Fatalf("day %d of %+v: %v, or %v alone, in %v", i, *r.Hold, chance, alone, chances)
			}
		}
	}
}

func TestNewHotelExpectsMostBookingsToStay(t *testing.T) {
	t.Parallel()
	m, model := fit(t, hotel.History{Reservations: []hotel.Reservation{
		{BookedOn: asOf - 1, Arrival: asOf + 30, Departure: asOf + 32, Rooms: 1, Status: hotel.Confirmed}}})
	for r := range model.Risks(m.Books, asOf) {
		if chance := r.Chance(asOf); chance > 0.8 && chance < 0.99 {
			return
		}
	}
	t.Error("the first booking has no chance between 0.8 and 0.99")
}

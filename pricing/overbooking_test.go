package pricing

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"pricer/hotel"
	"pricer/models/adp"
	"pricer/models/demand"
	"pricer/models/response"
)

// The exact limit is found by summing the revenue of every number of shows, for every limit.
func TestTheOverbookingLimitMatchesTheExactAnswer(t *testing.T) {
	for _, rooms := range []int{5, 20, 100} {
		for _, shows := range []float64{0.75, 0.9, 0.97} {
			for _, walkCost := range []float64{0.5, 2, 6} {
				want, best := 0, 0.0
				for limit := rooms; limit <= rooms*3/2; limit++ {
					law, revenue := distuv.Binomial{N: float64(limit), P: shows}, 0.0
					for k := 0.0; k <= float64(limit); k++ {
						revenue += law.Prob(k) * (min(k, float64(rooms)) - walkCost*max(0, k-float64(rooms)))
					}
					if revenue > best {
						want, best = limit, revenue
					}
				}
				books := float64(rooms)
				n := nightPlan{kept: shows, Night: demand.Night{Capacity: books, Pays: [hotel.Kinds]float64{1},
					Held: demand.Held{Books: books, Kept: [hotel.Kinds]float64{books * shows}, KeptVariance: books * shows * (1 - shows)}}}
				o := n.overbooking(walkCost)
				walks := distuv.Binomial{N: float64(want), P: shows}.Survival(books)
				if got := o.limit(0.5); got != want || o.limit(0) != rooms || math.Abs(o.exceeds(want, rooms)-walks) > 1e-6 {
					t.Errorf("%d rooms, %g show, walks cost %g: limit %d, want %d", rooms, shows, walkCost, got, want)
				}
			}
		}
	}
}

// ExactCase returns the calendar of one night at a fixed rate of 100, with Poisson demand and no cancellations.
func ExactCase(rooms, mean float64) *Calendar {
	const periods = 200
	night := adp.Night{Rate: 1, Rooms: rooms, Shows: 1, Dispersion: 1, Alone: 1}
	menu := adp.Menu{Prices: adp.NewPrices(response.NewCurve(func(x float64) float64 { return math.Exp(1 - x) })), Sensitivity: 1, Low: 1, High: 1}
	for range periods {
		night.Periods = append(night.Periods, adp.Period{Demand: mean / periods, Menu: menu})
	}
	n := nightPlan{base: 10000, high: 1, kept: 1, Night: demand.Night{Capacity: rooms, Pays: [hotel.Kinds]float64{1}}}
	controls := Controls{Free: int(rooms), Values: n.sample(&adp.Default().Solve(adp.Problem{night})[0])}
	return &Calendar{AsOf: hotel.NewDate(2025, 6, 1), Nights: []Night{{Controls: controls}}, Groups: &GroupHabits{}}
}

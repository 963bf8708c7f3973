// Package modeltest makes up experts whose rule is known, for tests and benchmarks.
package modeltest

import (
	"math"
	"math/rand/v2"
	"time"

	"pricer/features"
	"pricer/hotel"
	"pricer/models"
	"pricer/zakrules"
)

// Expert is a rule that gives the adjustment in a state whose inputs are all known.
type Expert func(s *features.State) float64

// Experts are rules of different shapes, by name.
var Experts = map[string]Expert{"smooth": Smooth, "table": Table, "steps": Steps, "wavy": Wavy}

// Smooth leans on pace, forecast, competitors and elasticity, harder near arrival.
func Smooth(s *features.State) float64 {
	lean := 0.12*math.Tanh(3*(*s.RoomsTY-*s.RoomsLY)/(*s.RoomsLY+5)) + 0.25*math.Log(*s.ForecastTY / *s.FinalLY) +
		0.3*(*s.CompetitorRate/s.BaseBAR-1) - 0.06*(*s.Elasticity-1)
	return lean * (0.4 + 0.6*math.Exp(-float64(s.DaysOut)/40))
}

var builtIn = zakrules.Default()

// Table is the built-in rule table.
func Table(s *features.State) float64 { return builtIn.Adjustment(s) }

// Steps has thresholds that are not those of the factors or the buckets.
func Steps(s *features.State) (adjustment float64) {
	if *s.RoomsTY > 1.15**s.RoomsLY {
		adjustment += 0.1
	}
	if *s.CompetitorRate < 0.93*s.BaseBAR && s.DaysOut < 40 {
		adjustment -= 0.12
	}
	if s.HotelType == hotel.Resort && *s.PickupTY > *s.PickupLY+1 {
		adjustment += 0.05
	}
	return adjustment
}

// Wavy has turns and interactions that no straight line can follow.
func Wavy(s *features.State) float64 {
	price, outlook := *s.PriceTY / *s.PriceLY - 1, *s.ForecastTY / *s.FinalLY - 1
	return 0.06*math.Sin(20*price) + 0.4*outlook*(*s.Elasticity-1.1) + 0.03*math.Cos(float64(s.DaysOut)/50)
}

// Pairs returns n of the expert's decisions, over two years of nights, each
// blurred by normal noise of the given deviation.
func Pairs(expert Expert, n int, noise float64, seed uint64) []models.Pair {
	random := rand.New(rand.NewPCG(seed, 0))
	pairs := make([]models.Pair, n)
	for i := range pairs {
		s := state(random)
		pairs[i] = models.Pair{State: s, Adjustment: math.Round(1e5*(expert(&s)+noise*random.NormFloat64())) / 1e5, Source: models.Manager}
	}
	return pairs
}

func state(random *rand.Rand) features.State {
	cents := func(x float64) *float64 { return new(math.Round(100*x) / 100) }
	near := func(x, spread float64) *float64 { return cents(x * math.Exp(spread*random.NormFloat64())) }
	s := features.State{
		Date:      hotel.NewDate(2024, time.January, 1).Add(random.IntN(730)),
		DaysOut:   int(hotel.Horizon * math.Pow(random.Float64(), 3)),
		HotelType: []hotel.Type{hotel.City, hotel.Resort}[random.IntN(2)],
		BaseBAR:   *near(130, 0.3),
	}
	final := float64(60 + random.IntN(140))
	books := final * math.Exp(-float64(s.DaysOut)/120)
	s.RoomsTY, s.RoomsLY = new(math.Round(*near(books, 0.2))), new(math.Round(*near(books, 0.1)))
	s.PriceTY, s.PriceLY = near(s.BaseBAR, 0.05), near(s.BaseBAR, 0.08)
	s.PickupTY, s.PickupLY = cents(2+1.5*random.NormFloat64()), cents(2+1.5*random.NormFloat64())
	s.ForecastTY, s.FinalLY = near(final, 0.15), &final
	s.CompetitorRate, s.Elasticity = near(s.BaseBAR, 0.12), near(1.05, 0.35)
	return s
}

// RMSE returns the model's root mean squared error on the pairs.
func RMSE(model models.Predictor, pairs []models.Pair) float64 {
	inputs := make([]models.Vector, len(pairs))
	for i := range pairs {
		inputs[i] = models.Encode(&pairs[i].State)
	}
	var sum float64
	for i, predicted := range model.Predict(inputs) {
		sum += (predicted - pairs[i].Adjustment) * (predicted - pairs[i].Adjustment)
	}
	return math.Sqrt(sum / float64(len(pairs)))
}

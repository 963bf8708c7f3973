package response

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pricer/hotel"
)

func TestThePriorHasItsStatedMeanAndIsNotClear(t *testing.T) {
	for _, mean := range []float64{0.6, Usual, 1.8} {
		b := new(Evidence).Believe(Prior{Implied: mean, Cautious: true})
		got := (b.Early.Elasticity() + b.Late.Elasticity()) / 2
		if math.Abs(got-mean) > 0.08*mean || new(Evidence).Believe(Prior{Implied: mean}).Estimate().Clear() {
			t.Errorf("a prior of %g has the mean %.2f and the estimate %.2f", mean, got, b.Estimate())
		}
	}
}

func TestEveryCurveFallsThroughOneAtBaseBAR(t *testing.T) {
	for _, candidate := range candidates() {
		c := shape(candidate.coefficients[:2]).curve()
		if math.Abs(c.Sales(1)-1) > 1e-9 || c.Sales(1.5) >= 1 || !slices.IsSortedFunc(c[:], func(a, b float64) int { return cmp.Compare(b, a) }) {
			t.Fatalf("%.2f sells %.2f", candidate.coefficients, c)
		}
	}
}

// Bookings fall on a straight line, 1 - e × test, which is none of the sampled curves.
func TestEarlyAndLateGuestsAreToldApart(t *testing.T) {
	const early, late = 2.0, 0.9
	arrivals := make([]Arrival, 200)
	for i := range arrivals {
		a, usual := &arrivals[i], 50*(0.5+float64(i%5)/4)
		a.Date = hotel.Date(i)
		for _, test := range []float64{-0.08, 0.08} {
			a.Add(Trial{Price: 1 + test, Untested: 1, Expected: 50, Booked: usual * (1 - early*test), ToCome: 0.8, Period: 1})
			a.Add(Trial{Price: 1 + test, Untested: 1, Expected: 50, Booked: usual * (1 - late*test), ToCome: 0.2, Period: 1})
		}
	}
	evidence, err := Weigh(arrivals)
	if err != nil {
		t.Fatal(err)
	}
	b := evidence.Believe(Prior{Implied: Usual})
	if math.Abs(b.Early.Elasticity()-early) > 0.2 || math.Abs(b.Late.Elasticity()-late) > 0.15 {
		t.Errorf("elasticities of %.2f early and %.2f late, want %g and %g", b.Early.Elasticity(), b.Late.Elasticity(), early, late)
	}
	if prior := new(Evidence).Believe(Prior{Implied: Usual}); b.Doubt() > prior.Doubt()/4 {
		t.Errorf("doubt fell only from %.2f to %.2f", prior.Doubt(), b.Doubt())
	}
}

func TestOnlyWhiteNoiseLooksRandom(t *testing.T) {
	random, swing := rand.New(rand.NewPCG(1, 2)), 0.0
	var card, runs, noise []float64
	for night := range 400 {
		swing = 0.7*swing + 0.05*random.NormFloat64()
		rate := 0.1*float64(night/30%4) + 0.05*float64(night%7)
		card, runs, noise = append(card, rate), append(runs, rate+swing), append(noise, rate+0.15*random.NormFloat64())
	}
	if LooksRandom(card) || LooksRandom(runs) || !LooksRandom(noise) || LooksRandom(noise[:100]) {
		t.Errorf("a rate card %v, runs %v, noise %v, too little of it %v", LooksRandom(card), LooksRandom(runs), LooksRandom(noise), LooksRandom(noise[:100]))
	}
}

package response

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestThePriorHasItsStatedMeanAndIsNotClear(t *testing.T) {
	for _, mean := range []float64{0.6, Usual, 1.8} {
		b := new(Evidence).Believe(mean)
		got := (b.Early.Elasticity() + b.Late.Elasticity()) / 2
		if math.Abs(got-mean) > 0.08*mean || b.Estimate().Clear() {
			t.Errorf("a prior of %g has the mean %.2f and the estimate %.2f", mean, got, b.Estimate())
		}
	}
}

func TestEveryCurveFallsFromOneAtBaseBAR(t *testing.T) {
	for _, curves := range sampled() {
		for _, c := range curves {
			if math.Abs(c.Sales(1)-1) > 1e-9 || c.Sales(0.7) <= 1 || c.Sales(1.5) >= 1 || c.Sales(9) > c.Sales(1.5) {
				t.Fatalf("sales of %g, %g and %g at 0.7, 1 and 1.5", c.Sales(0.7), c.Sales(1), c.Sales(1.5))
			}
		}
	}
}

// Bookings fall on a straight line, 1 - e × test, which is none of the sampled curves.
func TestEarlyAndLateGuestsAreToldApart(t *testing.T) {
	const early, late = 2.0, 0.9
	blocks := make([]Block, 60)
	for i := range blocks {
		level := 0.5 + float64(i%5)/4
		var night Night
		for _, test := range []float64{-0.08, 0.08} {
			night = append(night, Trial{1 + test, test, 200, level * 200 * (1 - early*test), true}, Trial{1 + test, test, 200, level * 200 * (1 - late*test), false})
		}
		blocks[i] = Block{night}
	}
	b := Weigh(blocks).Believe(Usual)
	if math.Abs(b.Early.Elasticity()-early) > 0.2 || math.Abs(b.Late.Elasticity()-late) > 0.15 {
		t.Errorf("elasticities of %.2f early and %.2f late, want %g and %g", b.Early.Elasticity(), b.Late.Elasticity(), early, late)
	}
	if prior := new(Evidence).Believe(Usual); b.Doubt() > prior.Doubt()/4 {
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

package tree_test

import (
	"fmt"
	"math"
	"testing"

	"pricer/features"
	"pricer/models"
	"pricer/models/modeltest"
	"pricer/models/tree"
)

func fit(pairs []models.Pair) *tree.Tree {
	examples, _ := models.Prepare(pairs)
	model, _ := tree.Config{}.Fit(examples)
	return model.(*tree.Tree)
}

// A manager raises the price by a tenth within three weeks of a night that is ahead of last year.
func Example() {
	manager := func(s *features.State) float64 {
		if s.DaysOut <= 21 && *s.RoomsTY > *s.RoomsLY {
			return 0.1
		}
		return 0
	}
	examples, _ := models.Prepare(modeltest.Pairs(manager, 1000, 0, 1))
	model, _ := tree.Config{}.Fit(examples)
	for _, rule := range model.(*tree.Tree).Rules() {
		fmt.Printf("%+.0f%% %s\n", 100*rule.Adjustment, rule.Condition())
	}
	// Unordered output:
	// +0% when days out are 22 or more
	// +0% when days out are 0 to 21; the books are not ahead of last year
	// +10% when days out are 0 to 21; the books are ahead of last year
}

func TestThresholdsAreWordedInTheHotelsUnits(t *testing.T) {
	for want, passes := range map[string]func(*features.State) bool{
		"when competitors' rates are up to 90% of the base BAR":  func(s *features.State) bool { return *s.CompetitorRate < 0.9*s.BaseBAR },
		"when the price is over 105% of last year's":             func(s *features.State) bool { return *s.PriceTY > 1.05**s.PriceLY },
		"when pickup is over +1.0 rooms a day against last year": func(s *features.State) bool { return *s.PickupTY > *s.PickupLY+1 },
		"when the price is 100% to 105% of last year's":          func(s *features.State) bool { return *s.PriceTY > *s.PriceLY && *s.PriceTY < 1.05**s.PriceLY },
		"when the hotel is a resort":                             func(s *features.State) bool { return s.HotelType == "resort" },
		"when competitors' rates are unknown":                    func(s *features.State) bool { return s.CompetitorRate == nil },
	} {
		pairs := modeltest.Pairs(func(*features.State) float64 { return 0 }, 500, 0, 1)
		for i := range pairs {
			if want == "when competitors' rates are unknown" && i%3 == 0 {
				pairs[i].CompetitorRate = nil
			}
			if passes(&pairs[i].State) {
				pairs[i].Adjustment = 0.1
			}
		}
		var got string
		for _, rule := range fit(pairs).Rules() {
			if got == "" && rule.Adjustment > 0.09 {
				got = rule.Condition()
			}
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEveryPairMeetsTheRuleThatPricesIt(t *testing.T) {
	pairs := modeltest.Pairs(modeltest.Wavy, 1500, 0.02, 1)
	model, met := fit(pairs), map[string]int{}
	for i := range pairs {
		v := models.Encode(&pairs[i].State)
		rule := model.RuleFor(&v)
		if met[rule.Condition()]++; rule.Adjustment != model.Predict([]models.Vector{v})[0] {
			t.Fatalf("%+v is not the prediction", rule)
		}
	}
	var share float64
	for _, rule := range model.Rules() {
		if share += rule.Share; met[rule.Condition()] != rule.Pairs || rule.Decisions != rule.Pairs {
			t.Errorf("%d pairs meet %+v", met[rule.Condition()], rule)
		}
	}
	if math.Abs(share-1) > 1e-9 {
		t.Errorf("the rules have %v of the weight", share)
	}
}

func TestNoiseIsPrunedAway(t *testing.T) {
	for seed := range uint64(5) {
		if rules := fit(modeltest.Pairs(func(*features.State) float64 { return 0.05 }, 1000, 0.03, seed)).Rules(); len(rules) != 1 {
			t.Errorf("seed %d: noise gave %d rules", seed, len(rules))
		}
	}
}

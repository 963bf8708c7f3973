package neural_test

import (
	"fmt"

	"pricer/features"
	"pricer/models"
	"pricer/models/modeltest"
	"pricer/models/neural"
)

// A manager follows competitors halfway. Where they ask 10% more, the answer is +5%.
func Example() {
	manager := func(s *features.State) float64 { return (*s.CompetitorRate/s.BaseBAR - 1) / 2 }
	pairs := modeltest.Pairs(manager, 2000, 0.005, 1)
	examples, _ := models.Prepare(pairs)
	model, _ := neural.Config{}.Fit(examples)

	night := pairs[0].State
	night.CompetitorRate = new(1.1 * night.BaseBAR)
	fmt.Printf("%+.2f\n", model.Predict([]models.Vector{models.Encode(&night)})[0])
	// Output: +0.05
}

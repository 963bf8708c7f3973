package models_test

import (
	"fmt"

	"pricer/models"
	"pricer/models/modeltest"
)

// A rate of 1,500 typed for 150 is set aside, and a decision weighs as much as ten table pairs.
func ExamplePrepare() {
	pairs := modeltest.Pairs(modeltest.Smooth, 100, 0.01, 1)
	pairs[0].Adjustment = 9
	examples, outliers := models.Prepare(pairs)
	fmt.Println(len(examples), outliers, examples[0].Weight)
	// Output: 99 1 10
}

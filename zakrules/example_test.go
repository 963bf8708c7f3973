package zakrules_test

import (
	"fmt"

	"pricer/features"
	"pricer/zakrules"
)

// With elasticity unknown, δ is the mean of the lecture's first two rows, 20% and -11%.
func Example() {
	table, factors := zakrules.Default(), features.Factors{1, 1, 1, 1, 1, 0}
	delta := table.Delta(factors, features.BucketOf(2))
	fmt.Println(zakrules.MatchingRows(factors), delta, table.Convention.Adjustment(delta))
	// Output: [0 1] 0.045 -0.045
}

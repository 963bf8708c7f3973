package diagnose_test

import (
	"fmt"

	"pricer/models/diagnose"
	"pricer/models/modeltest"
	"pricer/models/neural"
)

// A network left to itself memorises three dozen decisions. With weight decay and a thousand, it learns the rule.
func ExampleFit() {
	_, few := diagnose.Fit("neural", neural.Config{Unregularised: true}, modeltest.Pairs(modeltest.Smooth, 36, 0.02, 1))
	_, many := diagnose.Fit("neural", neural.Config{}, modeltest.Pairs(modeltest.Smooth, 1000, 0.02, 1))
	fmt.Println(few.Verdict, many.Verdict)
	// Output: overfit sound
}

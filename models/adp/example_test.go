package adp_test

import (
	"fmt"
	"math"

	"pricer/models/adp"
	"pricer/models/response"
)

// Twenty rooms are wanted, half of them by a contract, in a hotel of 100.
func ExampleSolver_Solve() {
	guests := response.NewCurve(func(price float64) float64 { return math.Exp(1 - price) })
	period := adp.Period{Demand: 10, Fixed: adp.Business{Rooms: 10, Rate: 0.7}, Menu: adp.Menu{Prices: adp.NewPrices(guests), Sensitivity: 1, Low: 0.7, High: 1.5}}
	curve := adp.Default().Solve(adp.Problem{{Rate: 100, Rooms: 100, Shows: 1, Dispersion: 1, Alone: 1, Periods: []adp.Period{period}}})[0]
	fmt.Printf("half full: %.1f of BAR; oversold: %.1f\n", curve.Value(50), curve.Value(110))
	// Output: half full: 0.0 of BAR; oversold: 1.5
}

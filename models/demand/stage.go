package demand

import (
	"math"

	"pricer/hotel"
)

// Stages is the number of ranges into which days out are cut.
const Stages = 15

// stageStarts holds the fewest days out of each stage, and the end of the last.
var stageStarts = [Stages + 1]int{0, 1, 2, 4, 7, 11, 16, 23, 32, 45, 63, 90, 130, 190, 270, hotel.Horizon}

var stageOf = func() (stages [hotel.Horizon]int) {
	for stage := range Stages {
		for daysOut := stageStarts[stage]; daysOut < stageStarts[stage+1]; daysOut++ {
			stages[daysOut] = stage
		}
	}
	return stages
}()

// ByStage holds a number for each stage, nearest to the night first.
type ByStage [Stages]float64

func width(stage int) float64 { return float64(stageStarts[stage+1] - stageStarts[stage]) }

// daysLeft returns the days of a stage that are still to come on the morning
// daysOut before the night, that day included.
func daysLeft(stage, daysOut int) float64 {
	return max(0, min(width(stage), float64(daysOut+1-stageStarts[stage])))
}

// guessedCurve is the share of demand in each stage for a hotel with no history:
// an exponential lead time with a mean of 35 days.
func guessedCurve() (shares ByStage) {
	const meanLead = 35
	for stage := range shares {
		shares[stage] = math.Exp(-float64(stageStarts[stage])/meanLead) - math.Exp(-float64(stageStarts[stage+1])/meanLead)
	}
	return shares
}

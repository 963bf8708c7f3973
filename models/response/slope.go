package response

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Slope is the elasticity that a regression finds in the hotel's own past prices.
//
// Even prices that look random may have followed demand that only the hotel could
// see. But a hotel charges more, not less, when it sees more demand, which can
// only make guests look less elastic than they are. So a Slope is a lower bound
// for certain, and the truth only perhaps.
type Slope struct {
	Elasticity float64 `json:"elasticity"`
	Error      float64 `json:"error"` // standard
}

// likelihood mixes the two readings. A nil Slope says nothing.
func (s *Slope) likelihood(elasticity float64) float64 {
	const (
		random     = 0.8  // the prior chance that the prices were random
		widestBias = 2.5  // otherwise any bias up to about this is as likely as another
		wrongWay   = 0.01 // and one of the other sign this much less so
	)
	if s == nil {
		return 1
	}
	noise := distuv.Normal{Mu: s.Elasticity, Sigma: math.Hypot(s.Error, elasticity*levelStep/2)}
	return random*noise.Prob(elasticity) + (1-random)*(noise.CDF(elasticity)+wrongWay)/widestBias
}

// LooksRandom reports whether nightly log prices, less their season and weekday,
// are white noise. A rate card has nothing left, and a manager's prices move in
// runs of nights, as demand does. NaN marks a night without a price.
func LooksRandom(prices []float64) bool {
	const leastNights, leastMove, mostCorrelation = 90, 0.01, 0.15
	var today, tomorrow []float64
	moved, left := 0, surprises(prices)
	for i := 1; i < len(left); i++ {
		if !math.IsNaN(left[i-1] + left[i]) {
			today, tomorrow = append(today, left[i-1]), append(tomorrow, left[i])
			if math.Abs(left[i]) > leastMove {
				moved++
			}
		}
	}
	return len(today) >= leastNights && 2*moved > len(today) &&
		math.Abs(stat.Correlation(today, tomorrow, nil)) < mostCorrelation+1/math.Sqrt(float64(len(today)))
}

// FitSlope regresses nightly log demand on log price, both less their season and
// weekday. The error allows for nights of one fortnight being alike. It returns
// nil if there are too few nights.
func FitSlope(prices, demands []float64) *Slope {
	const fortnight, leastFortnights = 14, 6
	x, y := surprises(prices), surprises(demands)
	var xx, xy []float64
	var sumXX, sumXY float64
	for start := 0; start < len(x); start += fortnight {
		var square, product float64
		for i := start; i < min(len(x), start+fortnight); i++ {
			if !math.IsNaN(x[i] + y[i]) {
				square, product = square+x[i]*x[i], product+x[i]*y[i]
			}
		}
		if square > 0 {
			xx, xy, sumXX, sumXY = append(xx, square), append(xy, product), sumXX+square, sumXY+product
		}
	}
	if len(xx) < leastFortnights {
		return nil
	}
	slope, scatter := sumXY/sumXX, 0.0
	for i := range xx {
		scatter += (xy[i] - slope*xx[i]) * (xy[i] - slope*xx[i])
	}
	n := float64(len(xx))
	return &Slope{Elasticity: -slope, Error: math.Sqrt(scatter*n/(n-2)) / sumXX}
}

// surprises takes from each night the mean of its weekday in the two weeks on
// either side. It is NaN where any of them is.
func surprises(nights []float64) []float64 {
	left := make([]float64, len(nights))
	for i, value := range nights {
		left[i] = math.NaN()
		if i >= 14 && i+14 < len(nights) {
			left[i] = value - (nights[i-14]+nights[i-7]+nights[i+7]+nights[i+14])/4
		}
	}
	return left
}

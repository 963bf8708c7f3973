package response

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Usual is the prior's mean elasticity for a hotel that gives none and never sells out.
const Usual = 1.4

// tilts are the levels by which early bookers may be more elastic than the
// hotel's guests as a whole, and late ones less, with their prior weights.
var tilts = [...]struct {
	levels int
	weight float64
}{{-1, 0.08}, {0, 0.51}, {1, 0.26}, {2, 0.13}, {4, 0.02}}

// shapeWeights favour curves that steepen as the price rises. To take guests for
// less sensitive than they are, far above any price that they have seen, costs empty rooms.
var shapeWeights = [shapes]float64{0.09, 0.25, 0.66}

// Evidence is what a hotel's own sales say, apart from any prior: the log
// likelihood of each sampled curve. The zero value says nothing.
type Evidence struct {
	Early byCurve[float64] `json:"early"`
	Late  byCurve[float64] `json:"late"`
	// Bookings is the number of bookings made under a price test.
	Bookings float64 `json:"bookings"`
	// Own is what the hotel's own prices say, or nil if they did not look random.
	Own *Slope `json:"own,omitempty"`
}

// Belief is a probability for each sampled curve.
type Belief struct {
	// Guests are the curves to price by.
	Guests
	level [levels]float64
}

// Believe weighs a prior with the given mean elasticity by the
// evidence: pₖ ∝ priorₖ × likelihoodₖ.
func (e *Evidence) Believe(prior float64) *Belief {
	var early, late byCurve[float64]
	b := &Belief{}
	for shape := range shapes {
		for level := range levels {
			elasticity := elasticityAt(float64(level))
			weight := shapeWeights[shape] * density(elasticity, prior) * e.Own.likelihood(elasticity)
			for _, tilt := range tilts {
				up, down := within(level+tilt.levels), within(level-tilt.levels)
				p := weight * tilt.weight * math.Exp(e.Early[shape][up]+e.Late[shape][down])
				b.level[level] += p
				early[shape][up] += p
				late[shape][down] += p
			}
		}
	}
	floats.Scale(1/floats.Sum(b.level[:]), b.level[:])
	b.Early, b.Late = *meanCurve(&early), *meanCurve(&late)
	return b
}

// meanCurve returns the weighted geometric mean of the sampled curves, which has
// their mean elasticity at every price. The plain mean would be ruled at high
// prices by the least elastic of them, and gamble on it.
func meanCurve(weights *byCurve[float64]) *Curve {
	var byShape [shapes]float64
	total := 0.0
	for shape := range weights {
		for level, weight := range weights[shape] {
			byShape[shape], total = byShape[shape]+weight*elasticityAt(float64(level)), total+weight
		}
	}
	return NewCurve(func(price float64) float64 {
		logSales := 0.0
		for shape, e := range byShape {
			logSales -= e / total * climb(shape, price)
		}
		return math.Exp(logSales)
	})
}

// density is the prior of log elasticity, a mixture of two normals: most hotels are near the mean, but
// published figures run from 0.14 to well above 1.
func density(elasticity, mean float64) float64 {
	const unusual, spread, wideSpread = 0.4, 0.35, 0.9
	logNormal := func(sigma float64) float64 {
		return distuv.Normal{Mu: math.Log(max(lowest, mean)) - sigma*sigma/2, Sigma: sigma}.Prob(math.Log(elasticity))
	}
	return (1-unusual)*logNormal(spread) + unusual*logNormal(wideSpread)
}

func within(level int) int { return max(0, min(levels-1, level)) }

// Estimate is the absolute price elasticity at base BAR.
type Estimate struct {
	Elasticity float64 `json:"elasticity" doc:"Median of the belief about absolute price elasticity at base BAR."`
	Low        float64 `json:"low" doc:"Lower end of the 90% interval."`
	High       float64 `json:"high" doc:"Upper end of the 90% interval."`
}

// Estimate returns the median and the 90% interval.
func (b *Belief) Estimate() Estimate {
	return Estimate{Elasticity: b.quantile(0.5), Low: b.quantile(0.05), High: b.quantile(0.95)}
}

// Clear reports whether the whole interval lies on one side of 1.
func (e Estimate) Clear() bool { return e.Low > 1 || e.High < 1 }

// quantile spreads each level's probability evenly over its step.
func (b *Belief) quantile(p float64) float64 {
	level := 0
	for ; level < levels-1 && p > b.level[level]; level++ {
		p -= b.level[level]
	}
	return elasticityAt(float64(level) - 0.5 + p/b.level[level])
}

// Variance returns that of log elasticity.
func (b *Belief) Variance() float64 {
	_, variance := b.moments(math.Log)
	return variance
}

// Doubt returns the standard deviation of the elasticity, as a share of its mean
// or of 1 if that is more. The difference between 0.1 and 0.2 moves no price.
func (b *Belief) Doubt() float64 {
	mean, variance := b.moments(math.Abs)
	return math.Sqrt(variance) / max(1, mean)
}

func (b *Belief) moments(of func(elasticity float64) float64) (mean, variance float64) {
	var values [levels]float64
	for level := range values {
		values[level] = of(elasticityAt(float64(level)))
	}
	return stat.PopMeanVariance(values[:], b.level[:])
}

package response

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Usual is the prior's mean elasticity for a hotel that gives none and never sells out.
const Usual = 1.5

// Belief is a probability for each sampled curve.
type Belief struct {
	// Guests are the curves to price by.
	Guests
	level [levels]float64
}

// Believe weighs a prior with the given mean elasticity by the evidence:
// pₖ ∝ priorₖ × likelihoodₖ.
//
// It prices by the geometric mean of the curves, which has their mean elasticity at
// every price. The plain mean would be ruled at high prices by the least elastic
// of them, and gamble on it.
func (e *Evidence) Believe(prior float64) *Belief {
	var byLevel [levels]float64
	for level := range byLevel {
		elasticity := elasticityAt(float64(level))
		byLevel[level] = math.Log(density(elasticity, prior) * e.Own.likelihood(elasticity))
	}
	logs := make([]float64, len(candidates()))
	for i, c := range candidates() {
		logs[i] = byLevel[c.level] + c.logWeight + e.logLikelihood(c.coefficients)
	}
	var mean coefficients
	b, total := &Belief{}, floats.LogSumExp(logs)
	for i, c := range candidates() {
		p := math.Exp(logs[i] - total)
		b.level[c.level] += p
		floats.AddScaled(mean[:], p, c.coefficients[:])
	}
	b.Late, b.Early = *shape(mean[:2]).curve(), *shape(mean[2:]).curve()
	return b
}

// density is the prior of log elasticity, a mixture of two normals: many hotels are near the mean, but
// published figures run from 0.14 to well above 1.
func density(elasticity, mean float64) float64 {
	const unusual, spread, wideSpread = 0.6, 0.35, 1.0
	logNormal := func(sigma float64) float64 {
		return distuv.Normal{Mu: math.Log(max(lowest, mean)) - sigma*sigma/2, Sigma: sigma}.Prob(math.Log(elasticity))
	}
	return (1-unusual)*logNormal(spread) + unusual*logNormal(wideSpread)
}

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

package response

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Usual is the elasticity of a usual hotel's guests.
const Usual = 1.5

// Prior is what is known of the elasticity before any sales are weighed.
type Prior struct {
	// Implied is the elasticity at which the hotel's BAR is the best fixed price.
	Implied float64
	// Fills runs from 0 for a hotel that never sells out to 1 for one that sometimes does.
	Fills float64
	// Cautious is set for a belief to price by, and not for one to report.
	Cautious bool
	// Own is the hotel's own figure, or zero.
	Own float64
}

// Belief is a probability for each sampled curve.
type Belief struct {
	// Guests are the curves to price by.
	Guests
	level [levels]float64
}

// Believe weighs the prior by the evidence:
// pₖ ∝ priorₖ × likelihoodₖ.
//
// It prices by the geometric mean of the curves, which has their mean elasticity at
// every price. The plain mean would be ruled at high prices by the least elastic
// of them, and gamble on it.
func (e *Evidence) Believe(prior Prior) *Belief {
	logs := e.logPosterior(prior)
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

// logPosterior returns that of each candidate, up to a constant.
func (e *Evidence) logPosterior(prior Prior) []float64 {
	var byLevel [levels]float64
	for level := range byLevel {
		elasticity := elasticityAt(float64(level))
		byLevel[level] = math.Log(prior.density(elasticity) * e.Own.likelihood(elasticity))
	}
	logs := make([]float64, len(candidates()))
	for i, c := range candidates() {
		logs[i] = byLevel[c.level] + c.logWeight + e.logLikelihood(c.coefficients)
	}
	return logs
}

// density is that of log elasticity. Either the hotel's BAR is about right, or it
// may be far out: published elasticities run from 0.14 to well above 1. The hotel's own
// figure counts as one rough measurement.
//
// Finding out costs money where BAR was right. A hotel that never fills has no other gain
// to pay for that, so a cautious prior gives its BAR the benefit of the doubt.
func (p Prior) density(elasticity float64) float64 {
	const (
		// The spreads are of logs. The more that sell-outs imply, the less surely they do.
		rightSpread, perImplied, ownSpread = 0.1, 0.3, 0.45
		// mistaken is the density of a figure that has nothing to do with the truth.
		mistaken = 0.06
	)
	between := func(quiet, filling float64) float64 { return quiet + p.Fills*(filling-quiet) }
	// The chance that BAR is about right, and otherwise the elasticity's mean and spread.
	right, mean := 0.2, p.Implied
	if p.Cautious {
		right = 0.85
	} else {
		mean = max(mean, Usual)
	}
	right, mean, spread := between(right, 0.2), between(mean, max(p.Implied, 1.8)), between(0.9, 0.65)
	around := func(centre, sigma float64) float64 {
		return distuv.Normal{Mu: math.Log(max(lowest, centre)) - sigma*sigma/2, Sigma: sigma}.Prob(math.Log(elasticity))
	}
	density := right*around(p.Implied, rightSpread+perImplied*math.Abs(math.Log(p.Implied))) + (1-right)*around(mean, spread)
	if p.Own > 0 {
		density *= around(p.Own, ownSpread) + mistaken
	}
	return density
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

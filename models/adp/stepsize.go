package adp

// Stepsize is a rule for the weight α of a new observation: v ← (1 - α)v + αv̂.
// It returns a fresh sequence, which is called once an iteration with v̂ - v.
type Stepsize func() func(miss float64) float64

// Constant is αₙ = alpha.
func Constant(alpha float64) Stepsize {
	return counted(func(float64) float64 { return alpha })
}

// Harmonic is αₙ = a/(a + n - 1).
func Harmonic(a float64) Stepsize {
	return counted(func(n float64) float64 { return a / (a + n - 1) })
}

// SearchThenConverge is αₙ = (b/n + a)/(b/n + a + n), the lecture's rule with β = 1.
func SearchThenConverge(a, b float64) Stepsize {
	return counted(func(n float64) float64 { return (b/n + a) / (b/n + a + n) })
}

func counted(alpha func(n float64) float64) Stepsize {
	return func() func(float64) float64 {
		n := 0.0
		return func(float64) float64 {
			n++
			return alpha(n)
		}
	}
}

// McClain is α₁ = 1, αₙ = αₙ₋₁/(1 + αₙ₋₁ - target): 1/n at first, target in the end.
func McClain(target float64) Stepsize {
	return func() func(float64) float64 {
		next := 1.0
		return func(float64) float64 {
			alpha := next
			next = alpha / (1 + alpha - target)
			return alpha
		}
	}
}

// BiasAdjustedKalman is αₙ = 1 - σ²/((1 + λₙ₋₁)σ² + β²), λₙ = (1 - αₙ)²λₙ₋₁ + αₙ².
// The bias β and the denominator, which is the mean squared miss, are smoothed
// from the misses by McClain's rule with the given target. It never falls below 1/n.
func BiasAdjustedKalman(target float64) Stepsize {
	return func() func(float64) float64 {
		smoothing := McClain(target)()
		var n, bias, square, lambda float64
		return func(miss float64) float64 {
			n++
			weight := smoothing(miss)
			bias += weight * (miss - bias)
			square += weight * (miss*miss - square)
			alpha := 1 / n
			if square > 0 {
				variance := (square - bias*bias) / (1 + lambda)
				alpha = max(alpha, 1-variance/square)
			}
			lambda = (1-alpha)*(1-alpha)*lambda + alpha*alpha
			return alpha
		}
	}
}

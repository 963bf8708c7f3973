// Package recursive holds the learners of Warren Powell's lecture "Recursive
// learning" (ORF 544, Princeton, 2019) that take one observation at a time.
// Equation numbers are the lecture's.
package recursive

// Moments are the running mean and variance of a stream. The zero value has
// seen nothing.
type Moments struct {
	Count int
	Mean  float64

	squares float64 // the sum of squared distances from Mean
}

// Observe folds in w: μ ← μ + (w - μ)/n (2.4).
func (m Moments) Observe(w float64) Moments {
	m.Count++
	miss := w - m.Mean
	m.Mean += miss / float64(m.Count)
	m.squares += miss * (w - m.Mean)
	return m
}

// Variance returns the sample variance, or zero before the second observation.
func (m Moments) Variance() float64 {
	if m.Count < 2 {
		return 0
	}
	return m.squares / float64(m.Count-1)
}

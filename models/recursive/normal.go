package recursive

// Normal is a normal belief about one number.
type Normal struct {
	Mean      float64 `json:"mean"`
	Precision float64 `json:"precision"` // 1/variance
}

// Observe folds in w by precision weighting: μ ← (βμ + βʷw)/(β + βʷ).
// It assumes normal noise of known precision βʷ, and that β + βʷ > 0.
func (b Normal) Observe(w, precision float64) Normal {
	total := b.Precision + precision
	return Normal{Mean: (b.Precision*b.Mean + precision*w) / total, Precision: total}
}

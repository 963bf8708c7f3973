package recursive

// Aggregate estimates a mean from the same stream seen at several levels of
// aggregation, finest first. Level g weighs 1/(σ²_g/n_g + bias²_g), where the
// bias is its distance from the finest level (3.30, 3.32).
//
// A level with fewer than two observations has no variance and is passed over.
// floor, which must be positive, is added to each σ², so that a few equal
// observations do not pass for certainty. Aggregate reports false when no level
// is left.
func Aggregate(floor float64, levels ...Moments) (float64, bool) {
	var blend Normal
	var finest float64
	for _, level := range levels {
		if level.Count < 2 {
			continue
		}
		if blend.Precision == 0 {
			finest = level.Mean
		}
		bias := level.Mean - finest
		blend = blend.Observe(level.Mean, 1/((level.Variance()+floor)/float64(level.Count)+bias*bias))
	}
	return blend.Mean, blend.Precision > 0
}

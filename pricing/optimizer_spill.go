package pricing

// spill moves a rise that a night's bounds forbid onto the nights that share its
// guests, who pay the sum. Otherwise they would take the scarce room too cheaply.
func (plan *strategy) spill(rooms int) {
	const eagerness, mostExcess = 1.5, 0.7
	headroom, excess := make([]float64, len(plan.Nights)), make([]float64, len(plan.Nights))
	for i := range plan.Nights {
		n := &plan.Nights[i]
		if headroom[i] = n.High - 1 - plan.move(n); n.Value > 0 && n.Books < float64(rooms) {
			excess[i] = max(0, min(mostExcess, -headroom[i], plan.move(n)))
		}
	}
	for i := range plan.Nights {
		n, spilled := &plan.Nights[i], 0.0
		for side, shares := range [2][]float64{n.Stays.Before[:], n.Stays.After[:]} {
			for j, share := range shares {
				if k := i + (2*side-1)*(j+1); k >= 0 && k < len(excess) {
					spilled += eagerness * share * n.Stays.Own() * excess[k]
				}
			}
		}
		n.Spilled = max(0, min(headroom[i], spilled))
	}
}

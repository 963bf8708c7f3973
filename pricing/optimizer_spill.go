package pricing

// spill moves a rise that a night's bounds forbid onto the nights that share its
// guests, who pay the sum. Otherwise they would take the scarce room too cheaply.
func (plan *strategy) spill(s *Situation) {
	const eagerness, mostExcess = 1.5, 0.7
	headroom, excess := make([]float64, len(plan.Nights)), make([]float64, len(plan.Nights))
	for i := range plan.Nights {
		n, base := &plan.Nights[i], s.Morning.BaseBAR(s.States[i].Date).Rate
		_, high := Bounds(s.Property.Guardrails, base)
		if headroom[i] = high.Over(base) - plan.move(n); n.Value > 0 && n.Books < float64(s.Property.Rooms) {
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

package adp

// forward carries the distribution of the night's free units from today to the
// night, under the prices that its slopes imply, and notes each period's prospect.
func (v *valuation) forward() {
	if v.units == 0 {
		return
	}
	var chance [maxUnits + 2]float64
	lower, upper, weight := v.today(v.Free / v.size)
	chance[lower] = 1 - weight
	chance[upper] += weight
	for t := len(v.periods) - 1; t >= 0; t-- {
		s := &v.periods[t]
		var value, sold, freed, visits [maxUnits + 2]float64
		freed[0] = v.freed(s, 0)
		for r := 1; r <= v.units; r++ {
			value[r] = v.midway(t, r) / s.stays
			sold[r], _ = s.offer(value[r])
			freed[r] = v.freed(s, r)
		}
		for range s.steps {
			fromBelow := 0.0
			for r := 0; r <= v.units; r++ {
				here := chance[r]
				chance[r] += fromBelow + chance[r+1]*sold[r+1] - here*(sold[r]+freed[r])
				visits[r] += (here + chance[r]) / 2
				fromBelow = here * freed[r]
			}
		}
		s.prospect = s.expect(visits[:v.units+1], value[:])
	}
}

// midway returns the slope of the r-th free unit halfway through period t.
func (v *valuation) midway(t, r int) float64 {
	slope := v.slopes[t*v.units+r-1]
	if t > 0 {
		slope += v.slopes[(t-1)*v.units+r-1]
	}
	return slope / 2
}

// expect averages the offers of the states over the steps spent in each.
func (s *stretch) expect(visits, value []float64) prospect {
	const trace = 1e-9 // gives a night that stays full the offer of its first free unit
	visits[1] += trace
	var p prospect
	for r := 1; r < len(visits); r++ {
		price := s.Price(value[r])
		p.open += visits[r]
		p.price += visits[r] * price
		p.margin += visits[r] * (price - s.Cost - value[r])
	}
	return prospect{p.open / (p.open + visits[0]), p.price / p.open, p.margin / p.open}
}

package adp

// Solver holds the settings of the iteration.
type Solver struct {
	Stepsize   Stepsize
	Iterations int
}

// Default returns the settings that measured best.
func Default() Solver { return Solver{Stepsize: SearchThenConverge(8, 4), Iterations: 4} }

// Solve returns what each night's last free room is worth, as a multiple of the
// night's base BAR and per guest who stays.
//
// It starts from the exact solution of each night alone. Each iteration then
// steps forward through the booking periods to find the states that the present
// values lead to, observes each night's slopes with its neighbours in those
// states, and smooths them in. The forward pass carries the whole distribution of
// a night's state where the lecture draws one sample, so there is no sampling
// noise to make prices jitter.
func (s Solver) Solve(p *Problem) []float64 {
	nights := make([]*valuation, len(p.Nights))
	for i := range nights {
		v := newValuation(p.Rooms, &p.Nights[i])
		v.observe(v.slopes)
		nights[i], v.stepsize = v, s.Stepsize()
	}
	var observed []float64
	for range s.Iterations {
		for _, v := range nights {
			v.forward()
		}
		for i, v := range nights {
			if v.units > 0 && v.Alone < 1 {
				v.meet(nights, i)
				observed = append(observed[:0], v.slopes...)
				v.observe(observed)
				v.smooth(observed)
			}
		}
	}
	worth := make([]float64, len(nights))
	for i, v := range nights {
		worth[i] = v.lastRoom(v.slopes)
	}
	return worth
}

// prospect is what a night is expected to offer during one period.
type prospect struct {
	// open is the chance that it has a room; the rest are means given that it has.
	open, price, margin float64
}

// others is what the other nights of a longer stay add to it, in multiples of
// this night's base.
type others struct {
	// share is the part of the night's demand that is for longer stays and finds
	// the other nights open.
	share               float64
	base, price, margin float64
}

// meet sums up night i's neighbours for each of its periods.
func (v *valuation) meet(nights []*valuation, i int) {
	for t := range v.periods {
		var o others
		open := 1.0
		for side, shares := range [2][]float64{v.Before, v.After} {
			reached, blocked := 1.0, 0.0
			for j, share := range shares {
				k := i + (2*side-1)*(j+1)
				if k < 0 || k >= len(nights) {
					break
				}
				n := nights[k]
				p, share := n.periods[min(t, len(n.periods)-1)].prospect, share/(1-v.Alone)
				base := share * n.Base / v.Base
				o.base, o.price, o.margin = o.base+base, o.price+base*p.price, o.margin+base*p.margin
				blocked += share * reached * (1 - p.open)
				reached *= p.open
			}
			open *= 1 - blocked
		}
		o.share = (1 - v.Alone) * open
		v.periods[t].alone, v.periods[t].others = v.Alone, o
	}
}

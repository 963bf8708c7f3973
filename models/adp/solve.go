package adp

// Solver holds the settings of the iteration.
type Solver struct {
	Stepsize   Stepsize
	Iterations int
}

// Default returns the settings that measured best.
func Default() Solver { return Solver{Stepsize: BiasAdjustedKalman(0.8), Iterations: 2} }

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

// others is what the other nights of a longer stay add to it. Nights that share
// guests fill together, so the others' prices and margins are taken to stray from
// their means by a part of what this night's do. For this night's price x and
// margin m, the stay's mean price is then price + lever × x, and the margin that
// falls to this night is margin + m.
type others struct {
	// share is the part of the night's demand that is for longer stays and finds
	// the other nights open.
	share                float64
	price, lever, margin float64
}

// inStep is that part for nearby nights that share no guests, only their surges.
const inStep = 0.4

// meet sums up night i's neighbours for each of its periods.
func (v *valuation) meet(nights []*valuation, i int) {
	for t := range v.periods {
		own := v.periods[t].prospect
		// In multiples of this night's base: the whole stay, and the part that moves with it.
		whole, moving := 1.0, 1.0
		o := others{share: 1 - v.Alone}
		for side, shares := range [2][]float64{v.Before, v.After} {
			reached, blocked := 1.0, 0.0
			for j, share := range shares {
				k := i + (2*side-1)*(j+1)
				if k < 0 || k >= len(nights) {
					break
				}
				n, together := nights[k], inStep+(1-inStep)*share
				p, share := n.periods[min(t, len(n.periods)-1)].prospect, share/(1-v.Alone)
				base := share * n.Base / v.Base
				whole, moving = whole+base, moving+base*together
				o.price += base * (p.price - together*own.price)
				o.margin += base * (p.margin - together*own.margin)
				open := min(1, p.open/(1-together*(1-own.open)+1e-9))
				blocked, reached = blocked+share*reached*(1-open), reached*open
			}
			o.share *= 1 - blocked
		}
		o.price, o.lever, o.margin = o.price/whole, moving/whole, o.margin/moving
		v.periods[t].alone, v.periods[t].others = v.Alone, o
	}
}

package refine

// lesson is what one spell says of the price of its cell.
type lesson struct {
	// open is the share of the spell in which the night had rooms, and best the
	// adjustment that would have earned most in it.
	open, best float64
}

// lessons finds the prices, one for each cell, that would have earned most over the
// past nights, and returns what every spell says at those prices.
//
// A table cannot tell apart the nights of one cell, so the mean of the prices that
// each should have had is not its best price: it would chase surges that it never sees
// coming. Instead the nights are sold again at the table's prices. Where one fills, a
// room sold earlier costs what the last guest paid; otherwise nothing. Each spell then
// asks for the best price at that cost, each cell moves toward the mean of its spells,
// and the steps shrink until the prices settle.
func (s *seller) lessons(nights []night, rooms float64) [][]lesson {
	const rounds = 60
	type mean struct{ sum, weight, price float64 }
	cells, means, lessons := make(map[cell]*mean), make([][]*mean, len(nights)), make([][]lesson, len(nights))
	for i, n := range nights {
		lessons[i] = make([]lesson, len(n.spells))
		for _, sp := range n.spells {
			if cells[sp.cell] == nil {
				cells[sp.cell] = &mean{price: 1}
			}
			means[i] = append(means[i], cells[sp.cell])
		}
	}
	for round := range rounds {
		step := 1 / float64(round+1)
		for i := range nights {
			n := &nights[i]
			last, part, cost := s.sell(n, rooms, func(j int) float64 { return means[i][j].price })
			for j, sp := range n.spells {
				l, open := &lessons[i][j], max(0, min(1, float64(last-j)+part))
				if l.open += step * (open - l.open); open > 0 {
					l.best += step * open / l.open * (s.price(n, sp.bucket, cost) - 1 - l.best)
				}
				means[i][j].sum += sp.stake * l.open * l.best
				means[i][j].weight += sp.stake * l.open
			}
		}
		for _, c := range cells {
			if c.weight > 0 {
				*c = mean{price: 1 + s.limits.Clamp(c.sum/c.weight)}
			}
		}
	}
	return lessons
}

// sell returns the spell in which the night fills, the part of it that takes, and
// what a room earns then. If it never fills, the spell is one past the last.
func (s *seller) sell(n *night, rooms float64, price func(spell int) float64) (last int, part, earns float64) {
	free := max(0, rooms-n.Others)
	for j, sp := range n.spells {
		sold := sp.rooms * s.sales(n, sp.bucket, price(j))
		if sold > free {
			return j, free / sold, price(j)
		}
		free -= sold
	}
	return len(n.spells), 0, 0
}

// fills reports whether the night has demand enough to fill when its rooms are given no value.
func (s *seller) fills(n *night, rooms float64) bool {
	last, _, _ := s.sell(n, rooms, func(j int) float64 { return 1 + s.limits.Clamp(s.price(n, n.spells[j].bucket, 0)-1) })
	return last < len(n.spells)
}

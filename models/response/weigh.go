package response

import (
	"math"
	"slices"
)

const (
	// blockPrior is the weight, in bookings, of the belief that a block's demand is
	// the usual; nightPrior, that a night's is its block's.
	blockPrior, nightPrior = 10, 10
	// floorLikelihood keeps every curve possible, however the trials disagree.
	floorLikelihood = -300
)

// Weigh scores each curve on the price tests alone. A test is drawn at random, so
// under the true curve it is uncorrelated with the miss between booked and
// predicted, however the rest of the price followed demand. The log likelihood is
// -m²/2v for that covariance m and its variance v (the Anderson-Rubin statistic).
// Every trial must have Expected above zero.
func Weigh(blocks []Block) *Evidence {
	all, tested := readings(blocks)
	e := &Evidence{Bookings: tested}
	if tested == 0 {
		return e
	}
	var nights []tally
	for shape, curves := range sampled() {
		for level, c := range curves {
			nights = nights[:0]
			for _, block := range all {
				for _, night := range block {
					nights = append(nights, tallyOf(night, c))
				}
			}
			moments := momentsOf(all, nights)
			for band := range bands {
				e.Late[shape][level] += moments[band].logLikelihood()
				e.Early[shape][level] += moments[bands+band].logLikelihood()
			}
		}
	}
	normalise(&e.Late)
	normalise(&e.Early)
	return e
}

func normalise(logs *byCurve[float64]) {
	best := math.Inf(-1)
	for shape := range logs {
		best = max(best, slices.Max(logs[shape][:]))
	}
	for shape := range logs {
		for level := range logs[shape] {
			logs[shape][level] = max(floorLikelihood, logs[shape][level]-best)
		}
	}
}

// tally is a night under one curve. For each group it has the sums of nudge ×
// booked, nudge × expected and nudge² × expected.
type tally struct {
	booked, expected float64
	sums             [groups]struct{ booked, nudge, square float64 }
}

func tallyOf(night []reading, c *Curve) (t tally) {
	for i := range night {
		r := &night[i]
		expected, s := r.Expected*c.Sales(r.Price), &t.sums[r.group]
		t.booked, t.expected = t.booked+r.Booked, t.expected+expected
		s.booked += r.nudge * r.Booked
		s.nudge += r.nudge * expected
		s.square += r.nudge * r.nudge * expected
	}
	return t
}

func totals(nights []tally) (booked, expected float64) {
	for i := range nights {
		booked, expected = booked+nights[i].booked, expected+nights[i].expected
	}
	return booked, expected
}

// momentsOf fits each block's level between its own bookings and the hotel's
// overall level, and sums the blocks' misses.
func momentsOf(blocks [][][]reading, nights []tally) (moments [groups]moment) {
	booked, expected := totals(nights)
	overall := booked / expected
	for _, block := range blocks {
		own := nights[:len(block)]
		booked, expected = totals(own)
		for group := range moments {
			moments[group].add(missOf(own, group, (booked+blockPrior)/(expected+blockPrior/overall)))
		}
		nights = nights[len(block):]
	}
	return moments
}

// missOf returns a block's Σ nudge × (booked - predicted), and its variance were
// bookings Poisson. Each night's level is fitted between its own bookings and the
// block's level; what the levels absorb of the tests is taken off the variance.
func missOf(nights []tally, group int, shared float64) (miss, variance float64) {
	var square, absorbed, left, weight float64
	for i := range nights {
		n, s := &nights[i], &nights[i].sums[group]
		level, kept := (n.booked+nightPrior)/(n.expected+nightPrior/shared), nightPrior/(n.booked+nightPrior)
		nudge := level * s.nudge
		miss, square = miss+s.booked-nudge, square+level*s.square
		absorbed += nudge * nudge / (n.booked + nightPrior)
		left, weight = left+kept*nudge, weight+kept*n.booked
	}
	return miss, max(square/10, square-absorbed-left*left/(weight+blockPrior))
}

// moment sums the misses of blocks, with what it takes to see how they scatter.
type moment struct {
	miss, variance float64
	// Over the blocks: Σ miss², Σ miss × variance and Σ variance².
	missSquares, crosses, varianceSquares float64
}

func (m *moment) add(miss, variance float64) {
	m.miss, m.variance = m.miss+miss, m.variance+variance
	m.missSquares += miss * miss
	m.crosses += miss * variance
	m.varianceSquares += variance * variance
}

// logLikelihood takes the variance from the scatter of the blocks around their
// common slope, since groups of rooms and a curve that fits badly both make
// bookings noisier than Poisson. Few blocks cannot show that, so it starts from a guess.
func (m *moment) logLikelihood() float64 {
	const guess, guessBlocks = 1.5, 3
	if m.variance < 1e-12 {
		return 0
	}
	slope, blocks := m.miss/m.variance, m.variance*m.variance/m.varianceSquares
	scatter := m.missSquares - 2*slope*m.crosses + slope*slope*m.varianceSquares
	dispersion := max(1, (blocks*scatter/m.variance+guessBlocks*guess)/(blocks-1+guessBlocks))
	return -m.miss * slope / (2 * dispersion)
}

package response

import (
	"math"
	"slices"
)

// Trial sums the days on which some nights were sold at about one price.
type Trial struct {
	// Price is what guests were asked, and Test the random share of it.
	Price, Test float64
	// Expected is the usual number of bookings at base BAR, and Booked the number made.
	Expected, Booked float64
	// Early tells the earlier half of a night's bookings from the later.
	Early bool
}

// Night is the trials of one night, whose demand may be above or below the usual
// by an unknown factor.
type Night []Trial

// Block is a run of nights that shared their tests, and a part of that factor.
type Block []Night

const (
	// blockPrior is the weight, in bookings, of the belief that a block's demand is
	// the usual; nightPrior, that a night's is its block's.
	blockPrior, nightPrior = 20, 10
	// bands part the trials into those well below, around and well above base
	// BAR. Their differing slopes tell the shapes apart.
	bands = 3
	// floorLikelihood keeps every curve possible, however the trials disagree.
	floorLikelihood = -300
)

// moment is Σ test × (booked - predicted), with its variance were bookings Poisson.
type moment struct{ sum, variance float64 }

// fit holds a curve's moments for the late and the early trials of each band.
type fit struct {
	moments [2][bands]moment
	// scatter is the sum over blocks of the squared moment, and its expectation.
	scatter, poisson float64
}

// Weigh scores each curve on the price tests alone. A test is drawn at random, so
// under the true curve it is uncorrelated with the miss between booked and
// predicted, however the rest of the price followed demand. The log likelihood is
// -m²/2v for that covariance m and its variance v (the Anderson-Rubin statistic).
func Weigh(blocks []Block) *Evidence {
	e := &Evidence{}
	for _, block := range blocks {
		for _, t := range slices.Concat(block...) {
			if t.Test != 0 {
				e.Bookings += t.Booked
			}
		}
	}
	if e.Bookings == 0 {
		return e
	}
	var fits byCurve[fit]
	var scratch []tally
	best := &fits[0][0]
	for shape, curves := range sampled() {
		for level, c := range curves {
			f := &fits[shape][level]
			if *f, scratch = fitCurve(c, blocks, scratch); f.misfit(0)+f.misfit(1) < best.misfit(0)+best.misfit(1) {
				best = f
			}
		}
	}
	noise := best.dispersion(len(blocks))
	for shape := range fits {
		for level, f := range fits[shape] {
			e.Late[shape][level] = max(floorLikelihood, (best.misfit(0)-f.misfit(0))/(2*noise))
			e.Early[shape][level] = max(floorLikelihood, (best.misfit(1)-f.misfit(1))/(2*noise))
		}
	}
	return e
}

// sums holds the trials of one half and band under one curve: Σ test × booked,
// and the sums of test × expected and test² × expected.
type sums struct{ booked, test, square float64 }

// tally is a night under one curve.
type tally struct {
	booked, expected float64
	sums             [2][bands]sums
}

func (n Night) tally(c *Curve) (t tally) {
	for i := range n {
		trial := &n[i]
		expected, s := trial.Expected*c.Sales(trial.Price), &t.sums[trial.half()][trial.band()]
		t.booked, t.expected = t.booked+trial.Booked, t.expected+expected
		*s = sums{s.booked + trial.Test*trial.Booked, s.test + trial.Test*expected, s.square + trial.Test*trial.Test*expected}
	}
	return t
}

func totals(nights []tally) (booked, expected float64) {
	for i := range nights {
		booked, expected = booked+nights[i].booked, expected+nights[i].expected
	}
	return booked, expected
}

func fitCurve(c *Curve, blocks []Block, nights []tally) (fit, []tally) {
	nights = nights[:0]
	for _, block := range blocks {
		for _, night := range block {
			nights = append(nights, night.tally(c))
		}
	}
	var f fit
	booked, expected := totals(nights)
	rest := nights
	for _, block := range blocks {
		f.add(rest[:len(block)], booked/expected)
		rest = rest[len(block):]
	}
	return f, nights
}

// add folds in a block. Its level is fitted between its own bookings and the
// hotel's overall level, and each night's between its own and the block's. What
// the levels absorb of the tests is taken off the variance.
func (f *fit) add(nights []tally, overall float64) {
	booked, expected := totals(nights)
	shared := (booked + blockPrior) / (expected + blockPrior/overall)
	for half := range f.moments {
		for band := range bands {
			var miss, square, absorbed, left, weight float64
			for i := range nights {
				n, s := &nights[i], &nights[i].sums[half][band]
				level := (n.booked + nightPrior) / (n.expected + nightPrior/shared)
				test, kept := level*s.test, nightPrior/(n.booked+nightPrior)
				miss, square = miss+s.booked-test, square+level*s.square
				absorbed += test * test / (n.booked + nightPrior)
				left, weight = left+kept*test, weight+kept*n.booked
			}
			variance, m := max(square/20, square-absorbed-left*left/(weight+blockPrior)), &f.moments[half][band]
			m.sum, m.variance = m.sum+miss, m.variance+variance
			f.scatter, f.poisson = f.scatter+miss*miss, f.poisson+variance
		}
	}
}

func (t *Trial) half() int {
	if t.Early {
		return 1
	}
	return 0
}

func (t *Trial) band() int {
	switch untested := t.Price / (1 + t.Test); {
	case untested < 0.87:
		return 0
	case untested < 1.2:
		return 1
	default:
		return 2
	}
}

func (f *fit) misfit(half int) float64 {
	total := 0.0
	for _, m := range f.moments[half] {
		if m.variance > 0 {
			total += m.sum * m.sum / m.variance
		}
	}
	return total
}

// dispersion returns how many times noisier than Poisson the bookings are, as
// groups make them. Few blocks cannot show that, so it starts from a guess.
func (f *fit) dispersion(blocks int) float64 {
	const guess, guessBlocks = 1.3, 4
	if f.poisson <= 0 {
		return guess
	}
	n := float64(blocks)
	return math.Max(1, (n*f.scatter/f.poisson+guessBlocks*guess)/(n+guessBlocks))
}

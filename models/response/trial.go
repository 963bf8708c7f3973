package response

import "math"

// Trial sums the days on which some nights were sold at about one price.
type Trial struct {
	// Price is what guests were asked, and Test the random share of it.
	Price, Test float64
	// Expected is the usual number of bookings at base BAR, and Booked the number made.
	Expected, Booked float64
	// Early tells the earlier half of a night's bookings from the later.
	Early bool
}

// Block is the trials of neighbouring nights, whose demand may be above or below
// the usual by one unknown factor.
type Block []Trial

const (
	// blockPrior is the weight, in bookings, of the belief that a block's demand is the usual.
	blockPrior = 25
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
		for _, t := range block {
			if t.Test != 0 {
				e.Bookings += t.Booked
			}
		}
	}
	if e.Bookings == 0 {
		return e
	}
	var fits byCurve[fit]
	best := &fits[0][0]
	for shape, curves := range sampled() {
		for level, c := range curves {
			f := &fits[shape][level]
			if *f = fitCurve(c, blocks); f.misfit(0)+f.misfit(1) < best.misfit(0)+best.misfit(1) {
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

func fitCurve(c *Curve, blocks []Block) fit {
	var booked, expected float64
	for _, block := range blocks {
		b, e := block.totals(c)
		booked, expected = booked+b, expected+e
	}
	var f fit
	for _, block := range blocks {
		f.add(c, block, booked/expected)
	}
	return f
}

func (b Block) totals(c *Curve) (booked, expected float64) {
	for _, t := range b {
		booked, expected = booked+t.Booked, expected+t.Expected*c.Sales(t.Price)
	}
	return booked, expected
}

// add folds in a block, whose level is fitted between its own bookings and the
// hotel's overall level.
func (f *fit) add(c *Curve, block Block, overall float64) {
	booked, expected := block.totals(c)
	level := (booked + blockPrior) / (expected + blockPrior/overall)
	var sums [2][bands]struct{ miss, test, square float64 }
	for _, t := range block {
		predicted, s := level*t.Expected*c.Sales(t.Price), &sums[t.half()][t.band()]
		s.miss += t.Test * (t.Booked - predicted)
		s.test += t.Test * predicted
		s.square += t.Test * t.Test * predicted
	}
	for half := range sums {
		for band, s := range sums[half] {
			variance, m := s.square-s.test*s.test/(booked+blockPrior), &f.moments[half][band]
			variance = max(variance, s.square/20)
			m.sum, m.variance = m.sum+s.miss, m.variance+variance
			f.scatter, f.poisson = f.scatter+s.miss*s.miss, f.poisson+variance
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

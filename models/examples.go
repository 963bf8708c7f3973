package models

import (
	"cmp"
	"math"
	"slices"

	"pricer/features"
	"pricer/hotel"
	"pricer/zakrules"
)

const (
	// ManagerWeight is the number of table pairs that one decision is worth.
	ManagerWeight = 10
	// takeover is about the number of decisions in a days-out bucket at which the
	// manager and the table have an equal say there.
	takeover = 12
	// typoRatio is how many times above or below the usual rate a pair must be to
	// count as a slip of the keyboard, such as 15 for 150.
	typoRatio = 2.5
)

// Example is a pair made ready for learning.
type Example struct {
	Inputs     Vector
	Adjustment float64
	Weight     float64
	Night      hotel.Date
	Source     Source
	Rules      *zakrules.Table
}

// Examples are in a shuffled order that depends only on what they hold, so the
// first n are a fair sample and the order of the pairs never matters.
type Examples []*Example

// Prepare encodes and weighs the pairs. It sets aside typos, and retires table
// pairs as the manager's decisions accumulate.
func Prepare(pairs []Pair) (examples Examples, typos int) {
	type ranked struct {
		rank uint64
		*Example
	}
	usual := usualRate(pairs)
	order, unordered := make([]ranked, 0, len(pairs)), make([]Example, len(pairs))
	for i := range pairs {
		if rate := 1 + pairs[i].Adjustment; rate >= usual/typoRatio && rate <= usual*typoRatio {
			unordered[i] = newExample(&pairs[i])
			order = append(order, ranked{unordered[i].hash(), &unordered[i]})
		}
	}
	slices.SortFunc(order, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
	ordered, examples := make([]Example, len(order)), make(Examples, len(order)) // side by side in memory, for speed
	for i, r := range order {
		ordered[i], examples[i] = *r.Example, &ordered[i]
	}
	return examples.retireTable(), len(pairs) - len(order)
}

// usualRate returns the median rate as a multiple of BAR. BAR itself counts too,
// so that a lone typo is not its own standard.
func usualRate(pairs []Pair) float64 {
	rates := append(make([]float64, 0, len(pairs)+2), 1, 1)
	for i := range pairs {
		rates = append(rates, 1+pairs[i].Adjustment)
	}
	return features.Median(rates)
}

func newExample(p *Pair) Example {
	e := Example{Inputs: Encode(&p.State), Adjustment: p.Adjustment, Weight: 1, Night: p.Date, Source: p.Source, Rules: p.Rules}
	if p.Source == Manager {
		e.Weight = ManagerWeight
	}
	return e
}

func (e *Example) hash() uint64 {
	h := mix(mix(uint64(e.Night)<<8|uint64(e.Weight)) ^ math.Float64bits(e.Adjustment))
	for _, x := range &e.Inputs {
		h = mix(h ^ uint64(math.Float32bits(x)))
	}
	return h
}

// retireTable keeps ManagerWeight × takeover² / m table pairs in a bucket that
// holds m decisions, which gives the manager m² / (m² + takeover²) of the say.
// Decisions in other buckets count a little towards m.
func (es Examples) retireTable() Examples {
	const elsewhere = 0.05
	var decisions, kept [features.Buckets]float64
	for _, e := range es {
		if e.Source == Manager {
			for b := range decisions {
				decisions[b] += elsewhere
			}
			decisions[int(e.Inputs[Bucket])] += 1 - elsewhere
		}
	}
	return slices.DeleteFunc(es, func(e *Example) bool {
		if e.Source == Manager {
			return false
		}
		b := int(e.Inputs[Bucket])
		kept[b]++
		return kept[b]*decisions[b] > ManagerWeight*takeover*takeover
	})
}

// First returns a fair sample of at most n examples.
func (es Examples) First(n int) Examples { return es[:min(n, len(es))] }

// Split returns the examples that fail the test and those that pass it.
func (es Examples) Split(test func(*Example) bool) (fail, pass Examples) {
	for _, e := range es {
		if test(e) {
			pass = append(pass, e)
		} else {
			fail = append(fail, e)
		}
	}
	return fail, pass
}

// Nights returns the stay dates, each once, in order.
func (es Examples) Nights() []hotel.Date {
	var nights []hotel.Date
	seen := make(map[hotel.Date]bool)
	for _, e := range es {
		if !seen[e.Night] {
			seen[e.Night], nights = true, append(nights, e.Night)
		}
	}
	slices.Sort(nights)
	return nights
}

// Folds deals the stay dates at random into k folds and returns each example's
// fold. Pairs of one night resemble each other, so they must stay together.
func (es Examples) Folds(k int) func(*Example) int {
	nights := es.Nights()
	slices.SortFunc(nights, func(a, b hotel.Date) int { return cmp.Compare(mix(uint64(a)), mix(uint64(b))) })
	fold := make(map[hotel.Date]int, len(nights))
	for i, night := range nights {
		fold[night] = i % k
	}
	return func(e *Example) int { return fold[e.Night] }
}

// Inputs returns each example's inputs.
func (es Examples) Inputs() []Vector {
	inputs := make([]Vector, len(es))
	for i, e := range es {
		inputs[i] = e.Inputs
	}
	return inputs
}

// Spread describes the adjustments of at least one example.
type Spread struct {
	Mean      float64 `json:"mean"`
	Deviation float64 `json:"deviation"`
	Low       float64 `json:"low"`
	High      float64 `json:"high"`
	// MeanWeight is the weight of the average example.
	MeanWeight float64 `json:"mean_weight"`
}

// Spread returns the weighted mean and deviation of the adjustments, and their range.
func (es Examples) Spread() Spread {
	s := Spread{Low: math.Inf(1), High: math.Inf(-1)}
	var weight, sum, squares float64
	for _, e := range es {
		weight, sum, squares = weight+e.Weight, sum+e.Weight*e.Adjustment, squares+e.Weight*e.Adjustment*e.Adjustment
		s.Low, s.High = min(s.Low, e.Adjustment), max(s.High, e.Adjustment)
	}
	s.Mean, s.MeanWeight = sum/weight, weight/float64(len(es))
	s.Deviation = math.Sqrt(max(squares/weight-s.Mean*s.Mean, 1e-12))
	return s
}

// mix scrambles x with the SplitMix64 finaliser.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

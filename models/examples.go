package models

import (
	"cmp"
	"math"
	"slices"

	"pricer/hotel"
	"pricer/zakrules"
)

// Example is a pair made ready for learning.
type Example struct {
	Inputs     Vector
	Adjustment float64
	Weight     float64
	Night      hotel.Date
	Source     Source
	Rules      *zakrules.Table
	day        hotel.Date // when it was decided
}

// Examples are in a shuffled order that depends only on what they hold, so the
// first n are a fair sample and the order of the pairs never matters.
type Examples []*Example

// First returns a fair sample of at most n examples.
func (es Examples) First(n int) Examples { return es[:min(n, len(es))] }

// Sample returns about n examples that stand for them all. Each source gets places
// by its weight, as far as its examples go, and keeps its share of the weight.
func (es Examples) Sample(n int) Examples {
	if len(es) <= n {
		return es
	}
	table, manager := es.Split(func(e *Example) bool { return e.Source == Manager })
	say := ManagerWeight * len(manager)
	places := min(len(manager), (n*say+say+len(table)-1)/(say+len(table)))
	return append(manager.thin(places), table.thin(max(1, n-places))...)
}

// thin returns copies of the first n examples, made to weigh as much as them all.
func (es Examples) thin(n int) Examples {
	kept := slices.Clone(es.First(n))
	for i, e := range kept {
		kept[i] = new(*e)
		kept[i].Weight *= float64(len(es)) / float64(len(kept))
	}
	return kept
}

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

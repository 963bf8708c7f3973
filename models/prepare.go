package models

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pricer/features"
	"pricer/hotel"
)

const (
	// ManagerWeight is the number of table pairs that one decision is worth.
	ManagerWeight = 10
	// With about takeover decisions in a days-out bucket the manager has half the
	// say there, and with soleSay all of it.
	takeover, soleSay = 12, 40
)

// Prepare encodes and weighs the pairs. It sets aside typos and one-offs, and
// retires table pairs as the manager's decisions accumulate.
func Prepare(pairs []Pair) (examples Examples, outliers int) {
	type ranked struct {
		rank uint64
		*Example
	}
	low, high := fences(pairs)
	order, unordered := make([]ranked, 0, len(pairs)), make([]Example, len(pairs))
	for i := range pairs {
		if a := pairs[i].Adjustment; a >= low && a <= high {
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

func newExample(p *Pair) Example {
	e := Example{Inputs: Encode(&p.State), Adjustment: p.Adjustment, Weight: 1, Night: p.Date, day: p.day(), Source: p.Source, Rules: p.Rules}
	if p.Source == Manager {
		e.Weight = ManagerWeight
	}
	return e
}

func (e *Example) hash() uint64 {
	h := mix(mix(uint64(e.day)<<36^uint64(e.Night)<<8^uint64(e.Weight)) ^ math.Float64bits(e.Adjustment))
	for _, x := range &e.Inputs {
		h = mix(h ^ uint64(math.Float32bits(x)))
	}
	return h
}

// retireTable keeps ManagerWeight × takeover² / m table pairs in a bucket that
// holds m decisions, which gives the manager m² / (m² + takeover²) of the say, and
// tapers that to none at soleSay. Decisions in other buckets count a little towards m.
func (es Examples) retireTable() Examples {
	const elsewhere = 0.05
	decisions := es.decisions()
	all := floats.Sum(decisions[:])
	if all == 0 {
		return es
	}
	var quota, kept [features.Buckets]float64
	for b, own := range decisions {
		quota[b] = ManagerWeight * takeover * takeover / (own + elsewhere*(all-own)) * (1 - own/soleSay)
	}
	return slices.DeleteFunc(es, func(e *Example) bool {
		if e.Source == Manager {
			return false
		}
		b := int(e.Inputs[Bucket])
		kept[b]++
		return kept[b] > quota[b]
	})
}

// decisions counts the manager's in each bucket. The last bucket spans nine months,
// so there one day's decisions count once for each week that they touch.
func (es Examples) decisions() (counts [features.Buckets]float64) {
	seen := make(map[[2]hotel.Date]bool)
	for _, e := range es {
		if e.Source != Manager {
			continue
		}
		if bucket, week := int(e.Inputs[Bucket]), [2]hotel.Date{e.day, e.Night / 7}; bucket < features.Buckets-1 {
			counts[bucket]++
		} else if !seen[week] {
			seen[week] = true
			counts[bucket]++
		}
	}
	return counts
}

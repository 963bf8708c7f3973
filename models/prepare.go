package models

import (
	"cmp"
	"math"
	"slices"

	"pricer/features"
)

const (
	// ManagerWeight is the number of table pairs that one decision is worth.
	ManagerWeight = 10
	// With about takeover decisions in a days-out bucket the manager has half the
	// say there, and with soleSay all of it.
	takeover, soleSay = 12, 40
	// typoRatio is how many times above or below the usual rate a pair must be to
	// count as a slip of the keyboard, such as 15 for 150.
	typoRatio = 2.5
)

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
// holds m decisions, which gives the manager m² / (m² + takeover²) of the say, and
// tapers that to none at soleSay. Decisions in other buckets count a little towards m.
func (es Examples) retireTable() Examples {
	const elsewhere = 0.05
	var all float64
	var decisions, quota, kept [features.Buckets]float64
	for _, e := range es {
		if e.Source == Manager {
			all++
			decisions[int(e.Inputs[Bucket])]++
		}
	}
	if all == 0 {
		return es
	}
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

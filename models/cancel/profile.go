package cancel

import (
	"cmp"
	"maps"
	"slices"

	"pricer/features"
	"pricer/hotel"
)

// A profile is what the model knows of a booking: one level of each attribute.
type profile [attributes]uint8

const (
	segment = iota
	deposit
	channel
	customer
	lead
	size
	length
	price
	attributes

	traits = lead // the attributes before this one are the hotel's own words
)

// maxWords is the number of a trait's commonest words that get a level each.
const maxWords = 12

// The lowest value of each level after the first.
var (
	leadSteps   = []float64{4, 11, 31, 61, 121, 241} // days from booking to arrival
	sizeSteps   = []float64{2, 4, 10, 25}            // rooms in the block
	lengthSteps = []float64{2, 4, 7}                 // nights
	priceSteps  = []float64{0.2, 0.8, 1.05, 1.35}    // against earlier bookings for the week
)

func level(steps []float64, value float64) uint8 {
	n := 0
	for n < len(steps) && value >= steps[n] {
		n++
	}
	return uint8(n)
}

func wordsOf(t hotel.Traits) [traits]string {
	return [...]string{segment: t.Segment, deposit: t.Deposit, channel: t.Channel, customer: t.CustomerType}
}

// vocabulary lists each trait's commonest words. Any other word has level zero.
type vocabulary [traits][]string

func learnVocabulary(holds []features.Hold) (v vocabulary) {
	combinations := make(map[[traits]string]int)
	for i := range holds {
		combinations[wordsOf(holds[i].Traits())]++
	}
	for trait := range v {
		uses := make(map[string]int)
		for words, n := range combinations {
			uses[words[trait]] += n
		}
		words := slices.SortedFunc(maps.Keys(uses), func(a, b string) int { return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b)) })
		v[trait] = words[:min(len(words), maxWords)]
	}
	return v
}

// levels returns the number of levels of each attribute.
func (v *vocabulary) levels() [attributes]int {
	levels := [attributes]int{lead: len(leadSteps) + 1, size: len(sizeSteps) + 1, length: len(lengthSteps) + 1, price: len(priceSteps) + 1}
	for trait, words := range v {
		levels[trait] = len(words) + 1
	}
	return levels
}

// booking is a hold and its profile.
type booking struct {
	index   int // in Books.Holds
	profile profile
}

// bookings describes the holds that depart after the given night.
func (v *vocabulary) bookings(holds []features.Hold, after hotel.Date) []booking {
	var all []booking
	going := make(goingRates)
	for start, end := 0, 0; start < len(holds); start = end {
		h := &holds[start]
		for end++; end < len(holds) && h.SameStay(&holds[end]); {
			end++
		}
		for i := start; i < end && h.Departure > after; i++ {
			b := booking{index: i, profile: v.traitLevels(holds[i].Traits())}
			b.complete(&holds[i], going)
			all = append(all, b)
		}
		if h.Arrival > after-hotel.Year {
			going.add(holds[start:end])
		}
	}
	return all
}

func (v *vocabulary) traitLevels(t hotel.Traits) (p profile) {
	for trait, word := range wordsOf(t) {
		p[trait] = uint8(slices.Index(v[trait], word) + 1)
	}
	return p
}

func (b *booking) complete(h *features.Hold, going goingRates) {
	b.profile[lead] = level(leadSteps, float64(h.Arrival-h.BookedOn))
	b.profile[size] = level(sizeSteps, float64(h.Block))
	b.profile[length] = level(lengthSteps, float64(h.Nights()))
	b.profile[price] = level(priceSteps, going.ratio(h))
}

// goingRates sum up, by week of arrival, what the stays booked so far pay.
type goingRates map[hotel.Date]paid

type paid struct{ sum, stays float64 }

func (g goingRates) add(stay []features.Hold) {
	sum := 0.0
	for i := range stay {
		sum += stay[i].Rate()
	}
	if week := stay[0].Arrival / 7; sum > 0 {
		g[week] = paid{g[week].sum + sum/float64(len(stay)), g[week].stays + 1}
	}
}

// ratio returns h's rate over the going one, or 1 for the first of its week.
func (g goingRates) ratio(h *features.Hold) float64 {
	if p := g[h.Arrival/7]; p.stays > 0 {
		return h.Rate() * p.stays / p.sum
	}
	return 1
}

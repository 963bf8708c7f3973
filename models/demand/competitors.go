package demand

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/recursive"
)

// market is where competitors' rates stand for one night, in logs. It is zero
// for a night that was not shopped.
type market struct {
	shopped bool
	// gap is the rate over base BAR of those with rooms, less its mean over the year.
	gap float64
	// premium is the part of the gap, sell-outs included, that neither the weekday nor
	// the nights around it share, and before is the sum of the premiums of a stay's earlier nights.
	premium, before float64
}

// widestGap bounds what one mistyped or unlike rate can do.
const widestGap = 0.4

// markets returns that of each night from first up to end.
func (d *Model) markets(m *features.Morning, first, end hotel.Date) []market {
	const around, soldOut = 10, 0.25 // the latter is the gap of a competitor with no rooms left
	if !m.Shopped() {
		return make([]market, max(0, end.Sub(first)))
	}
	from := min(first, m.AsOf-hotel.Year) - around
	gaps, full := gapsOf(m, from, max(first, end, m.AsOf+hotel.Horizon+reach)+around)
	plain := lessWeekdays(floats.AddScaledTo(make([]float64, len(gaps)), gaps, soldOut, full))
	bounded := func(x float64) float64 { return max(-widestGap, min(widestGap, x)) }
	all := make([]market, len(gaps))
	for i := first.Sub(from) - reach; i < len(all); i++ {
		if math.IsNaN(gaps[i]) {
			continue
		}
		all[i] = market{shopped: true, gap: bounded(gaps[i]), premium: bounded(plain[i] - medianAround(plain, i, around))}
		if full[i] == 1 { // none has rooms, which says nothing if they are simply shut
			all[i].gap = max(0, all[i].premium)
		}
		for j, share := range d.Kinds[hotel.Public].Stays[from.Add(i).Weekday()].Before[:min(reach, i)] {
			all[i].before += share * all[i-j-1].premium
		}
	}
	return all[first.Sub(from):max(first, end).Sub(from)]
}

// gapsOf returns each night's gap, or NaN, and the share of competitors that are sold
// out. Every one counts from its own mean, so that it matters little which of them were
// shopped. A night that is over is taken as it stood a week before.
func gapsOf(m *features.Morning, first, end hotel.Date) (gaps, full []float64) {
	const lead = 7
	gap := func(c hotel.CompetitorRate) float64 {
		return math.Log(float64(c.Rate) / float64(m.BaseBAR(c.Date).Rate))
	}
	shops, usual := make([][]hotel.CompetitorRate, end-first), make(map[string]recursive.Moments)
	for i := range shops {
		night, day := first.Add(i), m.AsOf
		if night < day {
			day = night - lead
		}
		shops[i] = slices.DeleteFunc(m.Competitors(night, day), func(c hotel.CompetitorRate) bool {
			return m.BaseBAR(night).Rate <= 0 || !c.SoldOut && c.Rate <= 0
		})
		for _, c := range shops[i] {
			if !c.SoldOut {
				usual[c.Competitor] = usual[c.Competitor].Observe(gap(c))
			}
		}
	}
	gaps, full = slices.Repeat([]float64{math.NaN()}, len(shops)), make([]float64, len(shops))
	for i, rates := range shops {
		var open recursive.Moments
		for _, c := range rates {
			if !c.SoldOut {
				open = open.Observe(gap(c) - usual[c.Competitor].Mean)
			}
		}
		if len(rates) > 0 {
			gaps[i], full[i] = open.Mean, 1-float64(open.Count)/float64(len(rates))
		}
	}
	return gaps, full
}

// lessWeekdays takes from each night's value its weekday's usual step from the week around it.
func lessWeekdays(values []float64) []float64 {
	left := slices.Clone(values)
	for weekday := range 7 {
		var steps []float64
		for i := weekday; i < len(values); i += 7 {
			if !math.IsNaN(values[i]) {
				steps = append(steps, values[i]-medianAround(values, i, 3))
			}
		}
		if len(steps) == 0 {
			continue
		}
		for i, step := weekday, features.Median(steps); i < len(left); i += 7 {
			left[i] -= step
		}
	}
	return left
}

// medianAround passes over NaN, which the value at the centre must not be.
func medianAround(values []float64, centre, span int) float64 {
	near := slices.Clone(values[max(0, centre-span):min(len(values), centre+span+1)])
	return features.Median(slices.DeleteFunc(near, math.IsNaN))
}

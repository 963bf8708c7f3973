package demand

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/response"
)

// capacity is how a hotel's sales slow as a night fills. Real hotels turn guests
// away well before the last room, for want of the right type or by a manager's limits:
// when a share f is expected to be free, 1 - exp(-(f - Margin)/Softness) of the demand finds a room.
type capacity struct {
	Softness float64 `json:"softness"`
	// Margin is the share of the rooms that stays empty on a night that sells out.
	Margin float64 `json:"margin"`
	// Overbooks is true if the hotel takes more bookings than it has rooms.
	Overbooks bool `json:"overbooks"`
}

// lastFree is the share that counts as free however full a night is, since cancelled rooms are sold again.
const lastFree = 0.015

func (c capacity) availability(free float64) float64 {
	if free > 20*c.Softness+c.Margin+lastFree {
		return 1
	}
	return -math.Expm1(-max(lastFree, free-c.Margin) / c.Softness)
}

// sell returns the share of the rooms that is sold to a share asking for them, as
// availability falls with each sale.
func (c capacity) sell(free, asking float64) float64 {
	if free = max(0, free-c.Margin); free > 30*c.Softness {
		return min(free, asking)
	}
	return free - c.Softness*math.Log1p(math.Expm1(free/c.Softness)*math.Exp(-asking/c.Softness))
}

// fitting returns the share of a night's stays that the other nights let in, given the availability
// of each from reach before to reach after. Half of those who meet a tighter night make do with another room.
func (s *Stays) fitting(availability []float64) float64 {
	return (1 + s.open(availability)/availability[reach]) / 2
}

// fitMargin returns the share left empty on the fullest eighth of the nights that nearly filled.
func fitMargin(m *features.Morning, past []entry) float64 {
	const nearly, leastNights = 0.07, 10
	var empty []float64
	for i := max(0, len(past)-hotel.Year); i < len(past); i++ {
		if share := 1 - float64(m.Final(past[i].night))/past[i].capacity; share <= nearly {
			empty = append(empty, max(0, share))
		}
	}
	if len(empty) < leastNights {
		return 0
	}
	slices.Sort(empty)
	return empty[len(empty)/8]
}

func overbooks(m *features.Morning, first, end hotel.Date) bool {
	const seldom = 0.02
	oversold := 0
	for night := max(first, end-hotel.Year); night < end; night++ {
		for range m.AtLeast(night, m.Property.Rooms+1) {
			oversold++
			break
		}
	}
	return float64(oversold) > seldom*float64(min(end-first, hotel.Year))
}

// fitSoftness returns the softness under which the bookings of the last stages are
// likeliest, and the least unless another
// is plainly likelier. Each stage has a level for each four weeks and a factor for each weekday,
// so that only like nights are compared.
func (c capacity) fitSoftness(past []entry) float64 {
	const stages, period, proof = 8, 28, 10
	tried := []float64{0.005, 0.015, 0.03, 0.05, 0.08, 0.12, 0.17, 0.24, 0.33}
	likelihoods := make([]float64, len(tried))
	booked, means := make([]float64, len(past)), make([]float64, len(past))
	for j, softness := range tried {
		for stage := range stages {
			for i := range past {
				e := &past[i]
				booked[i], means[i] = e.booked[hotel.Public][stage], e.open[hotel.Public][stage]*math.Exp(response.Usual*(1-e.price[stage]))*capacity{Softness: softness, Margin: c.Margin}.availability(e.free[stage])
			}
			rescale(means, booked, len(past)/period+1, func(i int) int { return i / period })
			rescale(means, booked, 7, func(i int) int { return i % 7 })
			rescale(means, booked, len(past)/period+1, func(i int) int { return i / period })
			for i, mean := range means {
				if mean > 0 {
					likelihoods[j] += booked[i]*math.Log(mean) - mean
				}
			}
		}
	}
	likelihoods[0] += proof
	return tried[floats.MaxIdx(likelihoods)]
}

// rescale scales the means of each group so that they sum to its counts.
func rescale(means, counts []float64, groups int, group func(i int) int) {
	sums := make([]ratio, groups)
	for i, mean := range means {
		sums[group(i)].add(1, ratio{counts[i], mean})
	}
	for i := range means {
		means[i] *= sums[group(i)].toward(1, 1e-9)
	}
}

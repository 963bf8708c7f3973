package models

import (
	"math"

	"pricer/features"
	"pricer/hotel"
)

const factors = len(features.Factors{})

// Positions in a Vector. The six factors come first, in their own order.
const (
	// Margins is where the six margins start, in the order of the factors.
	Margins = factors
	// PickupGap is the difference in pickup itself. Net pickup is often near or
	// below zero, where a margin says little.
	PickupGap = Margins + factors
	DaysOut   = PickupGap + 1
	Bucket    = DaysOut + 1
	Resort    = Bucket + 1
	// Width is the number of inputs.
	Width = Resort + 1
)

// Vector is a state as the learners see it. What is unknown is 0.
type Vector [Width]float32

// slack keeps a margin between two tiny counts small: 1 room against 0 is not
// as telling as 100 against 0.
var slack = [factors]float64{features.Pace: 1, features.Pickup: 0.5, features.Outlook: 1}

// Encode returns the inputs of a state.
func Encode(s *features.State) Vector {
	var v Vector
	for factor, sign := range s.Factors() {
		a, b, known := s.Sides(factor)
		if !known || math.IsNaN(a/2-b/2) || math.IsInf(a/2-b/2, 0) {
			continue
		}
		v[factor], v[Margins+factor] = float32(sign), margin(a, b, slack[factor])
		if factor == features.Pickup {
			v[PickupGap] = float32(math.Asinh(a/2 - b/2))
		}
	}
	v[DaysOut] = float32(math.Log(float64(min(max(s.DaysOut, 0), hotel.Horizon) + 7)))
	v[Bucket] = float32(features.BucketOf(s.DaysOut))
	if s.HotelType == hotel.Resort {
		v[Resort] = 1
	}
	return v
}

// EncodeAll returns the inputs of each state.
func EncodeAll(states []features.State) []Vector {
	inputs := make([]Vector, len(states))
	for i := range states {
		inputs[i] = Encode(&states[i])
	}
	return inputs
}

// margin is a - b as a share of their mean size. It is close to ln(a/b) for like
// numbers, and stays within ±2 for zeros, negatives and huge values.
func margin(a, b, slack float64) float32 {
	size := math.Abs(a)/2 + math.Abs(b)/2 + slack
	if size == 0 {
		return 0
	}
	return float32(a/size - b/size)
}

// Factors returns the six signs.
func (v *Vector) Factors() features.Factors {
	var f features.Factors
	for i := range f {
		f[i] = int(v[i])
	}
	return f
}

// SetMargin moves a margin and gives its factor the matching sign.
func (v *Vector) SetMargin(factor int, margin float32) {
	v[factor], v[Margins+factor] = -1, margin
	if margin > 0 {
		v[factor] = 1
	}
}

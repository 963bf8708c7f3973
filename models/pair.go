// Package models holds what the learners share: the expert's state-action pairs
// and the interfaces that fitting and diagnosis work through.
package models

import "pricer/features"

// Source says which expert a pair came from.
type Source string

// The sources.
const (
	// Table pairs are the rule table replayed over the hotel's own history.
	Table Source = "table"
	// Manager pairs are the revenue manager's decisions and overrides.
	Manager Source = "manager"
)

// Pair is a state and the adjustment that the expert chose in it.
type Pair struct {
	features.State
	Adjustment float64
	Source     Source
}

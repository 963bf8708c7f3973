// Package models holds what the learners share: the expert's state-action pairs
// and the interfaces that fitting and diagnosis work through.
//
// The expert is taken to choose an adjustment y = f(x) + ε, where x is a state's
// Vector and ε is noise of mean zero, shared to some degree by the pairs of one night.
// Each learner estimates f by minimising Σ w (y - f(x))², with w larger for the
// manager's decisions than for the table's answers.
package models

import (
	"pricer/features"
	"pricer/zakrules"
)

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
	// Property is the hotel that the pair came from, and Rules its table, since a
	// group's hotels may differ. Nil means the built-in table.
	Property string
	Rules    *zakrules.Table
}

// Learner fits a model to at least one example. It chooses its settings from
// those examples alone, so the error on any others is an honest one.
type Learner interface {
	Fit(examples Examples) (Model, error)
}

// Predictor returns an adjustment for each input.
type Predictor interface {
	Predict(inputs []Vector) []float64
}

// Model is a fitted learner. It is immutable, safe to share, and survives a trip
// through JSON unchanged.
type Model interface {
	Predictor
	// Parameters counts the fitted numbers, or the effective degrees of freedom.
	Parameters() float64
	// Settings says in words what the learner chose.
	Settings() string
}

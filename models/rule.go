package models

import "strings"

// Rule is a part of a model that a person can read: some states, and its answer to them.
type Rule struct {
	When       []string `json:"when" doc:"Conditions, in words, that must all hold."`
	Adjustment float64  `json:"adjustment"`
	Pairs      int      `json:"pairs" doc:"Pairs learned from that meet the conditions."`
	Decisions  int      `json:"decisions" doc:"Those of them that are the manager's."`
	Share      float64  `json:"share" doc:"Their part of the weight in training."`
}

// Condition joins the conditions into the end of a sentence.
func (r Rule) Condition() string {
	if len(r.When) == 0 {
		return "on every night"
	}
	return "when " + strings.Join(r.When, "; ")
}

// Readable is a Model that consists of rules.
type Readable interface {
	// Rules returns them all: those with most of the manager's decisions first, and then the weightiest.
	Rules() []Rule
	// RuleFor returns the one that answers a state.
	RuleFor(v *Vector) Rule
}

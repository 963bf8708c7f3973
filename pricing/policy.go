// Package pricing turns a morning into a calendar of rates. Production, replay
// and simulation all go through Price.
package pricing

import (
	"strings"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/demand"
	"pricer/zakrules"
)

// Policy proposes adjustments. To add one, write a file here and list it in All.
type Policy interface {
	Name() string
	// Propose returns one proposal for each of s.States, before guardrails.
	Propose(s *Situation) ([]Proposal, error)
}

// Description introduces a policy to a revenue manager.
type Description struct{ Title, About string }

// Describe returns what the policy of that name says of itself in its own Describe
// method. One that has none goes by its name.
func Describe(name string) Description {
	for _, p := range All() {
		if d, ok := p.(interface{ Describe() Description }); ok && p.Name() == name {
			return d.Describe()
		}
	}
	return Description{Title: name}
}

// Situation is all that a policy may look at.
type Situation struct {
	Property hotel.Property
	Table    *zakrules.Table
	Models   *Models
	// States are the nights from Morning.AsOf on, in order; in a what-if, one
	// made-up state with no date.
	States []features.State
	// Morning and Outlook, which runs beside States, are nil in a what-if.
	Morning *features.Morning
	Outlook []Outlook
	// Live is true when the policy's prices are the ones that guests will see.
	Live bool

	// demand is what Outlook was read from.
	demand []demand.Night
	// plan values the rooms. It is nil in a what-if, and without a model of demand.
	plan *plan
}

// Proposal is a policy's answer for one night.
type Proposal struct {
	// Adjustment gives the rate as base BAR × (1 + Adjustment).
	Adjustment float64
	// Reason says why, in a sentence for a revenue manager.
	Reason string
	// Test asks for a price test: the rate is moved by this share of itself.
	// It is not part of Adjustment.
	Test float64
	// RoomValue is what the last room is worth, if the policy knows.
	RoomValue hotel.Money
}

// All returns the policies, in the order in which reports show them.
func All() []Policy { return []Policy{Zak{}, Neural{}, Kernel{}, Optimizer{}, Tree{}} }

// Find returns the policy of that name.
func Find(name string) (Policy, error) {
	for _, p := range All() {
		if p.Name() == name {
			return p, nil
		}
	}
	return nil, hotel.Invalidf("there is no policy %q; choose one of %s", name, strings.Join(Names(), ", "))
}

// Names returns the names of All.
func Names() []string {
	var names []string
	for _, p := range All() {
		names = append(names, p.Name())
	}
	return names
}

package pricing

import (
	"pricer/models"
	"pricer/models/neural"
)

// Neural imitates the expert with a small neural network.
type Neural struct{}

// Name returns "neural".
func (Neural) Name() string { return "neural" }

// Describe introduces the policy to a revenue manager.
func (Neural) Describe() Description {
	return Description{"Neural network", "Imitates the table and your decisions, with a smooth fitted rule."}
}

// Learner returns the default settings.
func (Neural) Learner() models.Learner { return neural.Config{} }

// Blank returns an empty network.
func (Neural) Blank() models.Model { return &neural.Network{} }

// Propose returns the network's adjustment for each state.
func (n Neural) Propose(s *Situation) ([]Proposal, error) { return imitate(n, "The network gives", s) }

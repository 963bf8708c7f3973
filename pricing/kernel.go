package pricing

import (
	"pricer/models"
	"pricer/models/kernel"
)

// Kernel imitates the expert by following what it did in the most similar states.
type Kernel struct{}

// Name returns "kernel".
func (Kernel) Name() string { return "kernel" }

// Describe introduces the policy to a revenue manager.
func (Kernel) Describe() Description {
	return Description{"Kernel", "Does what the table and you did on the most similar nights."}
}

// Learner leaves the kernel and its bandwidth to cross-validation.
func (Kernel) Learner() models.Learner { return kernel.Config{} }

// Blank returns an empty smoother.
func (Kernel) Blank() models.Model { return &kernel.Smoother{} }

// Propose returns the local mean, or the local line, at each state.
func (k Kernel) Propose(s *Situation) ([]Proposal, error) {
	return imitate(k, "The most similar past states give", s)
}

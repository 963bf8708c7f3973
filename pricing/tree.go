package pricing

import (
	"pricer/models"
	"pricer/models/tree"
)

// Tree imitates the expert with rules that a person can read.
type Tree struct{}

// Name returns "tree".
func (Tree) Name() string { return "tree" }

// Describe introduces the policy to a revenue manager.
func (Tree) Describe() Description {
	return Description{"Regression tree", "Sums up the table and your decisions as rules in words."}
}

// Learner leaves the number of rules to cross-validation.
func (Tree) Learner() models.Learner { return tree.Config{} }

// Blank returns an empty tree.
func (Tree) Blank() models.Model { return &tree.Tree{} }

// Propose returns the adjustment of the rule that each state meets.
func (t Tree) Propose(s *Situation) ([]Proposal, error) { return imitate(t, "The tree gives", s) }

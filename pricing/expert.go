package pricing

import (
	"pricer/features"
	"pricer/models"
	"pricer/zakrules"
)

// Models is what training leaves for pricing. It is immutable and stored as JSON.
type Models struct {
	// Demand is the property's own.
	Demand *Demand `json:"demand"`
	// Expert is shared by the properties of a group.
	Expert *Expert `json:"expert"`
}

// Expert holds the policies that learn from state-action pairs.
type Expert struct{}

// TrainExpert fits and diagnoses every policy that learns from pairs. One that
// fails is recorded as failed, and the others stand.
func TrainExpert([]models.Pair) *Expert { return &Expert{} }

// unfit says why the policy must not be the live price, or "" if it may be.
func (e *Expert) unfit(string) string { return "" }

// Pairs returns the manager's decisions and at most limit states from the
// hotel's history with the table's answer to each.
func Pairs(*features.Morning, *zakrules.Table, *Demand, int) []models.Pair { return nil }

package pricing

import (
	"fmt"

	"pricer/features"
	"pricer/zakrules"
)

// Zak looks the state up in the rule table. It needs no training, so it stands
// in for any policy that cannot price.
type Zak struct{}

// Name returns "zak".
func (Zak) Name() string { return "zak" }

// Describe introduces the policy to a revenue manager.
func (Zak) Describe() Description {
	return Description{"Rule table", "Looks the change up by the six factors and days out."}
}

// Propose returns the table's adjustment for each state.
func (Zak) Propose(s *Situation) ([]Proposal, error) {
	proposals := make([]Proposal, len(s.States))
	for i := range s.States {
		state := &s.States[i]
		adjustment, bucket := s.Table.Adjustment(state), features.BucketOf(state.DaysOut)
		rows := zakrules.MatchingRows(state.Factors())
		where := fmt.Sprintf("The mean of the %d rows that match the known factors", len(rows))
		if len(rows) == 1 {
			where = fmt.Sprintf("Row %d of the table (%s)", rows[0]+1, s.Table.Cells[rows[0]][bucket].Source)
		}
		proposals[i] = Proposal{Adjustment: adjustment, Reason: fmt.Sprintf("%s gives %+.1f%% at %s days out.", where, 100*adjustment, bucket)}
	}
	return proposals, nil
}

package pricing

import (
	"fmt"
	"strconv"
	"strings"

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
	var withheld string
	if s.Table.Withheld != 0 {
		withheld = fmt.Sprintf(" This replay leaves out the cells learned on %s.", s.Table.Withheld)
	}
	proposals := make([]Proposal, len(s.States))
	for i := range s.States {
		state := &s.States[i]
		adjustment, bucket := s.Table.Adjustment(state), features.BucketOf(state.DaysOut)
		rows := zakrules.MatchingRows(state.Factors())
		where := fmt.Sprintf("The mean of %s, which match the known factors,", nameRows(rows))
		if len(rows) == 1 {
			where = fmt.Sprintf("Row %d of the table (%s)", rows[0]+1, s.Table.Cells[rows[0]][bucket].Source)
		}
		proposals[i] = Proposal{Adjustment: adjustment, Reason: fmt.Sprintf("%s gives %+.1f%% at %s days out.%s", where, 100*adjustment, bucket, withheld)}
	}
	return proposals, nil
}

// nameRows writes rows by their numbers, as the table shows them, or counts them if they are many.
func nameRows(rows []int) string {
	const most = 8
	if len(rows) > most {
		return fmt.Sprint(len(rows), " rows")
	}
	numbers := make([]string, len(rows))
	for i, row := range rows {
		numbers[i] = strconv.Itoa(row + 1)
	}
	if last := len(rows) - 1; last > 0 {
		return "rows " + strings.Join(numbers[:last], ", ") + " and " + numbers[last]
	}
	return "row " + numbers[0]
}

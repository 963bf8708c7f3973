package pricing

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"pricer/hotel"
	"pricer/models"
	"pricer/models/diagnose"
)

// Models is what training leaves for pricing. It is immutable and stored as JSON.
type Models struct {
	// Demand is the property's own.
	Demand *Demand `json:"demand"`
	// Expert is shared by the properties of a group.
	Expert *Expert `json:"expert"`
}

// Learned is a policy that learns from state-action pairs. Listing one in All is
// enough to have it trained, diagnosed and stored.
type Learned interface {
	Policy
	Learner() models.Learner
	// Blank returns an empty model for JSON to be read into.
	Blank() models.Model
}

// FindLearned returns the learned policy of that name.
func FindLearned(name string) (Learned, error) {
	var names []string
	for _, p := range All() {
		if learned, ok := p.(Learned); ok && p.Name() == name {
			return learned, nil
		} else if ok {
			names = append(names, p.Name())
		}
	}
	return nil, hotel.Invalidf("%q is not a policy that learns from pairs; choose one of %s", name, strings.Join(names, ", "))
}

// Expert holds the policies that learn from state-action pairs, and the reports
// on them and on the table. It is immutable. A nil Expert has learned nothing.
type Expert struct {
	lessons []lesson
}

// lesson is what one policy made of the pairs.
type lesson struct {
	Report *diagnose.Report `json:"report"`
	// Model is nil for the table, and where training gave none.
	Model models.Model `json:"model,omitempty"`
}

// TrainExpert fits and diagnoses every policy that learns from pairs. One that
// fails is recorded as failed, and the others stand.
func TrainExpert(pairs []models.Pair) *Expert {
	e := &Expert{lessons: []lesson{{Report: diagnose.Table(Zak{}.Name(), pairs)}}}
	for _, p := range All() {
		if learned, ok := p.(Learned); ok {
			model, report := diagnose.Fit(p.Name(), learned.Learner(), pairs)
			e.lessons = append(e.lessons, lesson{report, model})
		}
	}
	return e
}

// Reports returns the report on the table and on each learned policy, in the
// order of All. They are read-only.
func (e *Expert) Reports() []*diagnose.Report {
	reports := []*diagnose.Report{}
	if e != nil {
		for _, l := range e.lessons {
			reports = append(reports, l.Report)
		}
	}
	return reports
}

func (e *Expert) lesson(policy string) lesson {
	for i, report := range e.Reports() {
		if report.Policy == policy {
			return e.lessons[i]
		}
	}
	return lesson{}
}

// unfit says why the policy must not be the live price, or "" if it may be.
func (e *Expert) unfit(policy string) string {
	l := e.lesson(policy)
	if l.Model == nil || l.Report.Verdict != diagnose.Overfit && l.Report.Verdict != diagnose.TooLittleData {
		return ""
	}
	return fmt.Sprintf("%s is judged %s. %s", policy, l.Report.Verdict, l.Report.Summary)
}

// imitate proposes what the policy's model predicts. how opens each reason.
func imitate(policy Learned, how string, s *Situation) ([]Proposal, error) {
	var l lesson
	if s.Models != nil {
		l = s.Models.Expert.lesson(policy.Name())
	}
	if l.Report == nil {
		return nil, errors.New("it has not been trained yet: start a run with retraining")
	} else if l.Model == nil {
		return nil, errors.New(l.Report.Summary)
	}
	teacher := "the table"
	if manager := l.Report.Source(models.Manager); manager.PairsUsed > 0 {
		teacher = fmt.Sprintf("the manager's decisions (%.0f%% of the say) and the table", 100*manager.Share)
	}
	proposals := make([]Proposal, len(s.States))
	for i, adjustment := range l.Model.Predict(models.EncodeAll(s.States)) {
		proposals[i] = Proposal{Adjustment: adjustment, Reason: fmt.Sprintf("%s %+.1f%%, learned from %s.", how, 100*adjustment, teacher)}
	}
	return proposals, nil
}

type storedExpert[L any] struct {
	Policies []L `json:"policies"`
}

// MarshalJSON writes each policy's report and model.
func (e *Expert) MarshalJSON() ([]byte, error) { return json.Marshal(storedExpert[lesson]{e.lessons}) }

// UnmarshalJSON reads what MarshalJSON writes.
func (e *Expert) UnmarshalJSON(data []byte) error {
	var stored storedExpert[struct {
		Report diagnose.Report `json:"report"`
		Model  json.RawMessage `json:"model"`
	}]
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	e.lessons = nil
	for _, in := range stored.Policies {
		l := lesson{Report: &in.Report}
		if learned, err := FindLearned(in.Report.Policy); err == nil && in.Model != nil {
			l.Model = learned.Blank()
			if err := json.Unmarshal(in.Model, l.Model); err != nil {
				return fmt.Errorf("read the stored %s model: %w", learned.Name(), err)
			}
		}
		e.lessons = append(e.lessons, l)
	}
	return nil
}

package pricing

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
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

// LearnedNames returns the names of the learned policies in All.
func LearnedNames() (names []string) {
	for _, p := range All() {
		if _, ok := p.(Learned); ok {
			names = append(names, p.Name())
		}
	}
	return names
}

// FindLearned returns the learned policy of that name.
func FindLearned(name string) (Learned, error) {
	p, _ := Find(name)
	if learned, ok := p.(Learned); ok {
		return learned, nil
	}
	return nil, hotel.Invalidf("%q is not a policy that learns from pairs; choose one of %s", name, strings.Join(LearnedNames(), ", "))
}

// Expert holds the policies that learn from state-action pairs, and the reports
// on them and on the table. It is immutable. A nil Expert has learned nothing.
type Expert struct {
	lessons []lesson
	// tables holds the report on each property's own table. They stay encoded,
	// since a reader wants one of a whole group's.
	tables map[string]json.RawMessage
}

// lesson is what one policy made of the pairs.
type lesson struct {
	Report *diagnose.Report `json:"report"`
	// Model is nil for the table, and where training gave none.
	Model models.Model `json:"model,omitempty"`
}

// TrainExpert fits and diagnoses every policy that learns from pairs. One that
// fails is recorded as failed, and the others stand. If only names some policies,
// the rest are left untrained.
func TrainExpert(pairs []models.Pair, only ...Policy) *Expert {
	e := &Expert{lessons: []lesson{{Report: diagnose.Table(Zak{}.Name(), nil)}}, tables: map[string]json.RawMessage{}}
	for own := range byProperty(pairs) {
		report := diagnose.Table(Zak{}.Name(), own)
		e.tables[own[0].Property], _ = json.Marshal(report) // it holds only finite numbers
		if len(own) == len(pairs) {
			e.lessons[0].Report = report
		}
	}
	if only == nil {
		only = All()
	}
	for _, p := range only {
		if learned, ok := p.(Learned); ok {
			model, report := diagnose.Fit(p.Name(), learned.Learner(), pairs)
			e.lessons = append(e.lessons, lesson{report, model})
		}
	}
	return e
}

// byProperty yields each property's pairs, which must stand together.
func byProperty(pairs []models.Pair) iter.Seq[[]models.Pair] {
	return func(yield func([]models.Pair) bool) {
		for start, i := 0, 1; i <= len(pairs); i++ {
			if i == len(pairs) || pairs[i].Property != pairs[start].Property {
				if !yield(pairs[start:i]) {
					return
				}
				start = i
			}
		}
	}
}

// For returns the expert as one property sees it: the group's learned policies,
// and the report on its own table.
func (e *Expert) For(property string) (*Expert, error) {
	if e == nil || e.tables == nil { // stored before each property had a report
		return e, nil
	}
	report := diagnose.Table(Zak{}.Name(), nil)
	if encoded, ok := e.tables[property]; ok {
		if err := json.Unmarshal(encoded, report); err != nil {
			return nil, fmt.Errorf("read the stored report on the table: %w", err)
		}
	}
	return &Expert{append([]lesson{{Report: report}}, e.lessons[1:]...), e.tables}, nil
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
	proposals, inputs := make([]Proposal, len(s.States)), models.EncodeAll(s.States)
	for i, adjustment := range l.Model.Predict(inputs) {
		reason := fmt.Sprintf("%s %+.1f%%, learned from %s.", how, 100*adjustment, teacher)
		if model, ok := l.Model.(models.Readable); ok {
			reason += fmt.Sprintf(" Its rule holds %s.", model.RuleFor(&inputs[i]).Condition())
		}
		proposals[i] = Proposal{Adjustment: adjustment, Reason: reason}
	}
	return proposals, nil
}

type storedExpert[L any] struct {
	Policies []L                        `json:"policies"`
	Tables   map[string]json.RawMessage `json:"tables,omitempty"`
}

// MarshalJSON writes each policy's report and model.
func (e *Expert) MarshalJSON() ([]byte, error) {
	return json.Marshal(storedExpert[lesson]{e.lessons, e.tables})
}

// UnmarshalJSON reads what MarshalJSON writes.
func (e *Expert) UnmarshalJSON(data []byte) error {
	var stored storedExpert[struct {
		Report diagnose.Report `json:"report"`
		Model  json.RawMessage `json:"model"`
	}]
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	e.lessons, e.tables = nil, stored.Tables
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

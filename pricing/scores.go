package pricing

import "pricer/models/diagnose"

// Score is the headline of a policy's diagnostics.
type Score struct {
	Policy     string           `json:"policy" example:"neural"`
	Pairs      int              `json:"pairs" example:"5000" doc:"Pairs supplied."`
	PairsUsed  int              `json:"pairs_used,omitempty" doc:"Those of them that were learned from."`
	Parameters float64          `json:"parameters"`
	TrainRMSE  *float64         `json:"train_rmse"`
	CVRMSE     *float64         `json:"cv_rmse"`
	Verdict    diagnose.Verdict `json:"verdict" example:"sound"`
	Summary    string           `json:"summary"`
}

// Scores returns the headline of each report.
func (m *Models) Scores() []Score {
	var scores []Score
	for _, r := range m.Expert.Reports() {
		scores = append(scores, Score{r.Policy, r.Pairs, r.PairsUsed, r.Parameters, r.TrainRMSE, r.CVRMSE, r.Verdict, r.Summary})
	}
	return scores
}

package cli

import (
	"errors"

	"pricer/features"
	"pricer/internal/pairsfile"
	"pricer/internal/sheet"
	"pricer/models"
	"pricer/models/diagnose"
	"pricer/pricing"
)

type fitCommand struct {
	Pairs   string `arg:"" help:"A CSV file or workbook of pairs, as 'trainer pairs' writes."`
	Policy  string `required:"" help:"The learned policy: ${learned}."`
	Predict string `placeholder:"FILE" help:"Also predict an adjustment for each row of this file."`
	formatFlag
}

type fitResult struct {
	Diagnostics *diagnose.Report `json:"diagnostics"`
	Predictions []float64        `json:"predictions"`
}

func (c *fitCommand) Run(e *env) error {
	policy, err := pricing.FindLearned(c.Policy)
	if err != nil {
		return err
	}
	pairs, err := pairsfile.Read(c.Pairs)
	if err != nil {
		return err
	}
	var states []features.State
	if c.Predict != "" {
		if states, err = pairsfile.ReadStates(c.Predict); err != nil {
			return err
		}
	}
	model, report := diagnose.Fit(policy.Name(), policy.Learner(), pairs)
	if model == nil {
		return errors.New(report.Summary)
	}
	result := fitResult{report, model.Predict(models.EncodeAll(states))}
	pages := []sheet.Page{verdictPage(report), errorsPage(report), curvePage(report)}
	if report.Rules != nil {
		pages = append(pages, rulesInWordsPage(report.Rules))
	}
	if c.Predict != "" {
		pages = append([]sheet.Page{predictionsPage(result.Predictions)}, pages...)
	}
	if err := show(e, c.Format, result, pages...); err != nil || c.Format == "json" {
		return err
	}
	e.say("\n%s", report.Summary)
	return nil
}

func predictionsPage(adjustments []float64) sheet.Page {
	page := sheet.Page{Name: "Predictions", Header: []string{"row", "adjustment"}}
	for i, a := range adjustments {
		page.Rows = append(page.Rows, []sheet.Cell{sheet.Int(i + 1), sheet.Decimal(a, 5)})
	}
	return page
}

func verdictPage(r *diagnose.Report) sheet.Page {
	return sheet.Page{
		Name:   "Model",
		Header: []string{"policy", "verdict", "pairs", "outliers", "parameters", "train_rmse", "cv_rmse", "roughness", "settings"},
		Rows: [][]sheet.Cell{{
			sheet.Text(r.Policy), sheet.Text(string(r.Verdict)), sheet.Int(r.Pairs), sheet.Int(r.Outliers), sheet.Decimal(r.Parameters, 0),
			sheet.Optional(r.TrainRMSE, 4), sheet.Optional(r.CVRMSE, 4), sheet.Optional(&r.Roughness, 4), sheet.Text(r.Settings),
		}},
	}
}

func errorsPage(r *diagnose.Report) sheet.Page {
	page := sheet.Page{Name: "Errors", Header: []string{"on", "pairs", "train_rmse", "unseen_rmse", "baseline_rmse"}}
	add := func(on string, pairs int, train, unseen, baseline *float64) {
		page.Rows = append(page.Rows, []sheet.Cell{sheet.Text(on), sheet.Int(pairs), sheet.Optional(train, 4), sheet.Optional(unseen, 4), sheet.Optional(baseline, 4)})
	}
	for _, s := range r.Sources {
		add(string(s.Source)+" pairs", s.PairsUsed, s.TrainRMSE, s.CVRMSE, s.BaselineRMSE)
	}
	if h := r.Holdout; h != nil {
		add("nights from "+h.From.String(), h.Pairs, nil, &h.RMSE, &h.BaselineRMSE)
	}
	return page
}

func curvePage(r *diagnose.Report) sheet.Page {
	page := sheet.Page{Name: "Learning curve", Header: []string{"pairs", "train_rmse", "unseen_rmse"}}
	for _, p := range r.LearningCurve {
		page.Rows = append(page.Rows, []sheet.Cell{sheet.Int(p.Pairs), sheet.Optional(&p.TrainRMSE, 4), sheet.Optional(&p.TestRMSE, 4)})
	}
	return page
}

func rulesInWordsPage(rules []models.Rule) sheet.Page {
	page := sheet.Page{Name: "Rules", Header: []string{"adjustment", "pairs", "rule"}}
	for _, r := range rules {
		page.Rows = append(page.Rows, []sheet.Cell{sheet.Decimal(r.Adjustment, 4), sheet.Int(r.Pairs), sheet.Text(r.Condition())})
	}
	return page
}

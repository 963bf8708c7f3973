package web

import (
	"html/template"
	"math"
	"slices"

	"pricer/db"
	"pricer/internal/chart"
	"pricer/internal/report"
	"pricer/models/diagnose"
	"pricer/pricing"
)

type modelsView struct {
	Models  []model
	Demand  *pricing.Demand
	History template.HTML
}

type model struct {
	*diagnose.Report
	Curve    template.HTML
	Surfaces []template.HTML // beside Report.Surfaces
	// Deepest is the adjustment with the deepest colour.
	Deepest float64
}

func modelsPage(v *visit) error {
	const pastRuns = 120
	models, err := v.desk.Models(v.ctx(), v.Snapshot)
	if err != nil {
		return err
	}
	runs, err := v.desk.Runs(v.ctx(), v.id(), pastRuns)
	if err != nil {
		return err
	}
	page := modelsView{Demand: models.Demand, History: errorHistory(runs)}
	for _, r := range models.Expert.Reports() {
		page.Models = append(page.Models, drawModel(r))
	}
	return show(v, "models", page)
}

func drawModel(r *diagnose.Report) model {
	m := model{Report: r, Curve: report.LearningCurve(r), Deepest: 0.01}
	for _, s := range r.Surfaces {
		for _, adjustment := range slices.Concat(s.Adjustments...) {
			m.Deepest = max(m.Deepest, math.Ceil(100*math.Abs(adjustment))/100)
		}
	}
	for _, s := range r.Surfaces {
		m.Surfaces = append(m.Surfaces, chart.Heat{
			About: "Adjustment by " + s.Name, XTitle: s.X.Name, YTitle: s.Y.Name,
			Columns: s.X.Labels, Rows: s.Y.Labels, Values: s.Adjustments, Full: m.Deepest,
		}.Draw())
	}
	return m
}

// errorHistory draws each model's validation error by morning, if there are two.
func errorHistory(newestFirst []db.Run) template.HTML {
	runs := slices.DeleteFunc(newestFirst, func(r db.Run) bool { return len(r.Scores) == 0 })
	slices.SortStableFunc(runs, func(a, b db.Run) int { return a.AsOf.Sub(b.AsOf) })
	if runs = slices.CompactFunc(runs, func(a, b db.Run) bool { return a.AsOf == b.AsOf }); len(runs) < 2 {
		return ""
	}
	lines := chart.Lines{About: "Each model's error on unseen nights, by run.", FromZero: true, LeastSpan: 0.01,
		XTicks: dateTicks(runs[0].AsOf, runs[len(runs)-1].AsOf), YLabel: chart.RoundPercent}
	for _, policy := range pricing.Names() {
		series := chart.Series{Name: report.Title(policy), Tone: report.Tone(policy), Dots: len(runs) < 30}
		for _, run := range runs {
			for _, s := range run.Scores {
				if s.Policy == policy && s.CVRMSE != nil {
					series.Points = append(series.Points, on(run.AsOf, *s.CVRMSE))
				}
			}
		}
		lines.Series = append(lines.Series, series)
	}
	return lines.Draw()
}

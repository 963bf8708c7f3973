package report

import (
	"html/template"

	"gonum.org/v1/gonum/stat"

	"pricer/internal/chart"
	"pricer/internal/simulate"
	"pricer/models/diagnose"
)

// LearningCurve draws a model's errors as its training set grows, and that on the latest nights.
func LearningCurve(r *diagnose.Report) template.HTML {
	var training, unseen []chart.Point
	for _, p := range r.LearningCurve {
		training, unseen = append(training, chart.Point{X: float64(p.Pairs), Y: p.TrainRMSE}), append(unseen, chart.Point{X: float64(p.Pairs), Y: p.TestRMSE})
	}
	var latest []chart.Point
	if h := r.Holdout; h != nil {
		latest = []chart.Point{{X: float64(r.PairsUsed - h.Pairs), Y: h.RMSE}}
	}
	return chart.Lines{
		About: "Error of " + Title(r.Policy) + " in training and on unseen nights, as pairs are added.", XTitle: "Pairs learned from",
		YLabel: chart.RoundPercent, FromZero: true, LeastSpan: 0.01,
		Series: []chart.Series{
			{Name: "Unseen nights", Tone: Tone(r.Policy), Points: unseen, Dots: true},
			{Name: "Training", Tone: chart.Muted, Points: training, Dots: true, Dashed: true},
			{Name: "Latest nights", Tone: chart.Warm, Points: latest, Dots: true},
		},
	}.Draw()
}

func liftChart(c *Comparison) template.HTML {
	lifts := chart.Ranges{About: "Simulated lift of each policy; the table below has the figures.", XTitle: "Simulated revenue against own BAR", Label: chart.RoundPercent}
	for _, r := range c.Results() {
		if row := span(r.LiftOverOwn); r.Policy != simulate.OwnBAR {
			row.Name, row.Tone = Title(r.Policy), Tone(r.Policy)
			lifts.Ranges = append(lifts.Ranges, row)
		}
	}
	return lifts.Draw()
}

func distributionChart(c *Comparison) template.HTML {
	spread := chart.Ranges{About: "Each policy's adjustments; the table below has the figures.", XTitle: "Change of BAR: median, and 8 nights in 10", Label: chart.RoundPercent}
	for _, p := range c.Policies {
		spread.Ranges = append(spread.Ranges, chart.Range{Name: Title(p.Policy), Tone: Tone(p.Policy), Low: p.Low, Value: p.Median, High: p.High})
	}
	return spread.Draw()
}

func yearChart(c *Comparison) template.HTML {
	const week, tickWeeks = 7, 13
	year := chart.Lines{About: "Each policy's mean adjustment, week by week.", XTitle: "Mean change of BAR, week by week", YLabel: chart.RoundPercent, FromZero: true}
	for _, sheet := range c.calendar.Policies {
		line, all := chart.Series{Name: Title(sheet.Policy), Tone: Tone(sheet.Policy)}, adjustments(sheet)
		for day := 0; day+week <= len(all); day += week {
			line.Points = append(line.Points, chart.Point{X: float64(day), Y: stat.Mean(all[day:day+week], nil)})
		}
		year.Series = append(year.Series, line)
	}
	for day := 0; day < len(c.calendar.Nights); day += week * tickWeeks {
		year.XTicks = append(year.XTicks, chart.Tick{At: float64(day), Label: c.AsOf.Add(day).Time().Format("2 Jan")})
	}
	return year.Draw()
}

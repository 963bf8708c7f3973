package report

import (
	"math"
	"slices"

	"pricer/internal/sheet"
	"pricer/internal/simulate"
	"pricer/models"
	"pricer/models/diagnose"
)

// Pages lays the comparison out as tables, the conclusion first.
func (c *Comparison) Pages() []sheet.Page {
	pages := []sheet.Page{notes("Conclusion", c.Conclusion...), c.sideBySide(), c.nightsPage("Disagreements", c.Disagreements)}
	if c.Backtest != nil {
		pages = append(pages, c.Backtest.Pages()[0])
	} else {
		pages = append(pages, notes("Forecast", c.NoBacktest))
	}
	if c.Simulation == nil {
		return append(pages, notes("Simulation", c.NoSimulation))
	}
	return append(pages, notes("Simulation", simulate.Notice))
}

func notes(name string, lines ...string) sheet.Page {
	page := sheet.Page{Name: name, Header: []string{"finding"}}
	for _, line := range lines {
		page.Rows = append(page.Rows, []sheet.Cell{sheet.Text(sentence(line))})
	}
	return page
}

func share(x *float64) sheet.Cell {
	if x == nil {
		return sheet.Cell{}
	}
	return sheet.Decimal(math.Round(*x*1e4)/1e4+0, 4)
}

// measure is one named figure of a policy.
type measure struct {
	name string
	cell sheet.Cell
}

func (c *Comparison) measures(p PolicySummary) []measure {
	digits := c.calendar.Currency.Digits
	fit, pairs, parameters := &diagnose.Report{}, sheet.Cell{}, sheet.Cell{}
	if p.Fit != nil {
		fit, pairs, parameters = p.Fit, sheet.Int(p.Fit.Pairs), sheet.Decimal(p.Fit.Parameters, 0)
	}
	var lift, overCard simulate.Estimate
	var mean, meanOverCard *float64
	var revPAR sheet.Cell
	if i := slices.IndexFunc(c.Results(), func(r simulate.Result) bool { return r.Policy == p.Policy }); i >= 0 {
		lift, overCard, revPAR = c.Results()[i].LiftOverOwn, c.Results()[i].Lift, sheet.Decimal(c.Results()[i].RevPAR.Mean, digits)
		mean, meanOverCard = &lift.Mean, &overCard.Mean
	}
	return []measure{
		{"verdict", sheet.Text(string(fit.Verdict))}, {"pairs", pairs}, {"parameters", parameters},
		{"train_rmse", share(fit.TrainRMSE)}, {"cv_rmse", share(fit.CVRMSE)}, {"baseline_rmse", share(fit.BaselineRMSE)},
		{"table_cv_rmse", share(fit.Source(models.Table).CVRMSE)}, {"manager_cv_rmse", share(fit.Source(models.Manager).CVRMSE)},
		{"mean_rate", sheet.Decimal(p.MeanRate, digits)},
		{"adjustment_p10", share(&p.Low)}, {"adjustment_median", share(&p.Median)}, {"adjustment_p90", share(&p.High)},
		{"limited", share(&p.Limited)}, {"night_step", share(&p.NightStep)}, {"daily_move", share(p.DailyMove)},
		{"simulated_revpar", revPAR}, {"simulated_lift", share(mean)}, {"simulated_lift_low", share(lift.Low)}, {"simulated_lift_high", share(lift.High)},
		{"simulated_lift_over_best_card", share(meanOverCard)},
	}
}

// sideBySide has a column for each policy, to fit a terminal.
func (c *Comparison) sideBySide() sheet.Page {
	page := sheet.Page{Name: "Policies", Header: []string{"measure"}}
	for i, p := range c.Policies {
		page.Header = append(page.Header, p.Policy)
		for j, m := range c.measures(p) {
			if i == 0 {
				page.Rows = append(page.Rows, []sheet.Cell{sheet.Text(m.name)})
			}
			page.Rows[j] = append(page.Rows[j], m.cell)
		}
	}
	return page
}

// byPolicy is sideBySide with a row for each policy, for programs.
func (c *Comparison) byPolicy() sheet.Page {
	page := sheet.Page{Header: []string{"property", "as_of", "policy"}}
	for i, p := range c.Policies {
		row := []sheet.Cell{sheet.Text(c.Property), sheet.Day(c.AsOf), sheet.Text(p.Policy)}
		for _, m := range c.measures(p) {
			if row = append(row, m.cell); i == 0 {
				page.Header = append(page.Header, m.name)
			}
		}
		page.Rows = append(page.Rows, row)
	}
	return page
}

func (c *Comparison) nightsPage(name string, nights []NightPrices) sheet.Page {
	digits := c.calendar.Currency.Digits
	page := sheet.Page{Name: name, Header: []string{"date", "base_bar", "spread"}}
	for _, p := range c.Policies {
		page.Header = append(page.Header, p.Policy)
	}
	for _, n := range nights {
		row := []sheet.Cell{sheet.Day(n.Date), sheet.Decimal(n.BaseBAR, digits), share(&n.Spread)}
		for _, rate := range n.Rates {
			row = append(row, sheet.Decimal(rate, digits))
		}
		page.Rows = append(page.Rows, row)
	}
	return page
}

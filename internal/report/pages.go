package report

import (
	"cmp"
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
	return append(pages, c.simulationPage(), notes("About the simulation", simulate.Notice))
}

// simulationPage has a row for each simulated policy and fixed card.
func (c *Comparison) simulationPage() sheet.Page {
	digits := c.calendar.Currency.Digits
	page := sheet.Page{Name: "Simulation", Header: []string{"policy", "occupancy", "adr", "revpar", "lift", "low", "high", "lift_over_best_card", "basis"}}
	for _, r := range c.Results() {
		page.Rows = append(page.Rows, []sheet.Cell{sheet.Text(r.Policy), share(&r.Occupancy.Mean), sheet.Decimal(r.ADR.Mean, digits), sheet.Decimal(r.RevPAR.Mean, digits),
			share(&r.LiftOverOwn.Mean), share(r.LiftOverOwn.Low), share(r.LiftOverOwn.High), share(&r.Lift.Mean), sheet.Text("simulated")})
	}
	return page
}

// rulesPage lists the rules of the policies that have any.
func (c *Comparison) rulesPage() sheet.Page {
	page := sheet.Page{Name: "Rules in words", Header: []string{"policy", "adjustment", "share", "pairs", "decisions", "rule"}}
	for _, p := range c.Policies {
		for _, r := range cmp.Or(p.Fit, &diagnose.Report{}).Rules {
			page.Rows = append(page.Rows, []sheet.Cell{sheet.Text(p.Policy), share(&r.Adjustment), share(&r.Share), sheet.Int(r.Pairs), sheet.Int(r.Decisions), sheet.Text(r.Condition())})
		}
	}
	return page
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
	return slices.Concat(fitMeasures(p.Fit), []measure{
		{"mean_rate", sheet.Decimal(p.MeanRate, digits)},
		{"adjustment_p10", share(&p.Low)}, {"adjustment_median", share(&p.Median)}, {"adjustment_p90", share(&p.High)},
		{"limited", share(&p.Limited)}, {"night_step", share(&p.NightStep)}, {"daily_move", share(p.DailyMove)},
	}, c.simulatedMeasures(p.Policy))
}

func fitMeasures(fit *diagnose.Report) []measure {
	r := cmp.Or(fit, &diagnose.Report{})
	unseen := map[models.Source]*float64{}
	for _, s := range r.Sources {
		unseen[s.Source] = s.CVRMSE
	}
	var latest *float64
	if r.Holdout != nil {
		latest = &r.Holdout.RMSE
	}
	return blankUnless(fit != nil, []measure{
		{"verdict", sheet.Text(string(r.Verdict))}, {"pairs", sheet.Int(r.Pairs)}, {"parameters", sheet.Decimal(r.Parameters, 0)},
		{"train_rmse", share(r.TrainRMSE)}, {"cv_rmse", share(r.CVRMSE)}, {"baseline_rmse", share(r.BaselineRMSE)},
		{"table_cv_rmse", share(unseen[models.Table])}, {"manager_cv_rmse", share(unseen[models.Manager])},
		{"pairs_used", sheet.Int(r.PairsUsed)}, {"holdout_rmse", share(latest)},
	})
}

func (c *Comparison) simulatedMeasures(policy string) []measure {
	var r simulate.Result
	for _, result := range c.Results() {
		if result.Policy == policy {
			r = result
		}
	}
	return blankUnless(r.Policy != "", []measure{
		{"simulated_revpar", sheet.Decimal(r.RevPAR.Mean, c.calendar.Currency.Digits)}, {"simulated_lift", share(&r.LiftOverOwn.Mean)},
		{"simulated_lift_low", share(r.LiftOverOwn.Low)}, {"simulated_lift_high", share(r.LiftOverOwn.High)},
		{"simulated_lift_over_best_card", share(&r.Lift.Mean)},
	})
}

func blankUnless(known bool, measures []measure) []measure {
	for i := range measures {
		if !known {
			measures[i].cell = sheet.Cell{}
		}
	}
	return measures
}

// sideBySide has a column for each policy, to fit a terminal, and a row for each measure that one of them has.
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
	page.Rows = slices.DeleteFunc(page.Rows, func(row []sheet.Cell) bool {
		return !slices.ContainsFunc(row[1:], func(cell sheet.Cell) bool { return cell.String() != "" })
	})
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

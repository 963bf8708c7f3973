package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pricer/internal/chart"
	"pricer/internal/simulate"
	"pricer/models/diagnose"
	"pricer/pricing"
)

func (c *Comparison) conclude() []string {
	findings := []string{c.revenueFinding(), c.fitFinding(), c.priceFinding(), c.forecastFinding()}
	return slices.DeleteFunc(findings, func(finding string) bool { return finding == "" })
}

// Results returns the simulated results, with the fixed cards.
func (c *Comparison) Results() []simulate.Result {
	if c.Simulation == nil {
		return nil
	}
	return c.Simulation.Markets[0].Policies
}

// revenueFinding calls a policy ahead only where the intervals say so.
func (c *Comparison) revenueFinding() string {
	ranked := slices.DeleteFunc(slices.Clone(c.Results()), func(r simulate.Result) bool { return !slices.Contains(pricing.Names(), r.Policy) })
	if len(ranked) < 2 {
		return "There is too little history to simulate revenue, so this report cannot say which policy would earn most."
	}
	slices.SortStableFunc(ranked, func(a, b simulate.Result) int { return cmp.Compare(b.LiftOverOwn.Mean, a.LiftOverOwn.Mean) })
	best, low, high := ranked[0], span(ranked[0].LiftOverOwn).Low, span(ranked[0].LiftOverOwn).High
	text := fmt.Sprintf("Of the %d policies, %s earned most in a simulated market like this hotel's: %s against the hotel's own BAR (95%% interval %s to %s).",
		len(ranked), Title(best.Policy), chart.Change(best.LiftOverOwn.Mean), chart.Change(low), chart.Change(high))
	switch {
	case high <= 0:
		text += " None did better than leaving the BAR alone."
	case low <= 0:
		text += " So short a simulation is too uncertain to show that it beats leaving the BAR alone."
	case low <= span(ranked[1].LiftOverOwn).High:
		text += fmt.Sprintf(" Its interval overlaps that of %s, which came second.", Title(ranked[1].Policy))
	}
	return text + fmt.Sprintf(" The live policy is %s.", Title(c.LivePolicy))
}

// span returns an estimate's interval, which for one seed is the mean alone.
func span(e simulate.Estimate) chart.Range {
	return chart.Range{Low: *cmp.Or(e.Low, &e.Mean), Value: e.Mean, High: *cmp.Or(e.High, &e.Mean)}
}

func (c *Comparison) fitFinding() string {
	says := map[diagnose.Verdict]string{
		diagnose.Sound:         "has learned the expert's pattern",
		diagnose.Overfit:       "has memorised its examples and will not be served",
		diagnose.Underfit:      "has found no pattern that holds up",
		diagnose.TooLittleData: "has too little to learn from",
		diagnose.Failed:        "could not be trained",
	}
	var parts []string
	for _, p := range c.Policies {
		if _, err := pricing.FindLearned(p.Policy); err != nil || p.Fit == nil {
			continue
		}
		part := Title(p.Policy) + " " + says[p.Fit.Verdict]
		if p.Fit.CVRMSE != nil {
			part += " (off by " + rmse(p.Fit.CVRMSE) + " of BAR on unseen nights)"
		}
		parts = append(parts, part+".")
	}
	return strings.Join(append(parts, "Copying an expert well is not evidence of pricing well."), " ")
}

func (c *Comparison) priceFinding() string {
	var widest float64
	var a, b string
	for _, p := range c.Policies {
		for i, gap := range p.Gaps {
			if gap > widest {
				widest, a, b = gap, p.Policy, c.Policies[i].Policy
			}
		}
	}
	if widest == 0 {
		return "Every policy asks the same price on every night."
	}
	night := c.Disagreements[0]
	return fmt.Sprintf("%s and %s differ most, by %s of BAR on the average night. The policies are furthest apart on %s, from %s to %s %s.",
		Title(a), Title(b), chart.Percent(widest), night.Date.Time().Format("2 January 2006"), c.Money(slices.Min(night.Rates)), c.Money(slices.Max(night.Rates)), c.Currency)
}

func (c *Comparison) forecastFinding() string {
	if c.Backtest == nil {
		return "There is too little history to test the forecast."
	}
	mean := c.Backtest.Mean
	text := fmt.Sprintf("On past nights the forecast missed by %.1f rooms on average", *mean.Forecast)
	usual := slices.DeleteFunc([]*float64{mean.LastYear, mean.RecentPickup, mean.LastYearPickup}, func(miss *float64) bool { return miss == nil })
	if len(usual) == 0 {
		return text + "."
	}
	return text + fmt.Sprintf(", and the best of the usual methods by %.1f.", *slices.MinFunc(usual, func(a, b *float64) int { return cmp.Compare(*a, *b) }))
}

// Money writes an amount of the property's currency.
func (c *Comparison) Money(major float64) string {
	return chart.Number(major, c.calendar.Currency.Digits)
}

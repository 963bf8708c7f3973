// Package report compares a property's pricing policies for an analyst, and
// writes the comparison as HTML, a workbook, CSV or JSON.
package report

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"pricer/hotel"
	"pricer/models/diagnose"
	"pricer/pricing"
)

// Comparison sets the policies of one run side by side. Adjustments and errors are
// shares of the base BAR, and prices are each policy's own, before overrides.
type Comparison struct {
	Property   string     `json:"property" example:"resort"`
	Name       string     `json:"name"`
	AsOf       hotel.Date `json:"as_of"`
	Currency   string     `json:"currency" example:"EUR"`
	LivePolicy string     `json:"live_policy" example:"optimizer"`
	Conclusion []string   `json:"conclusion" doc:"The findings, in plain words."`

	Policies      []PolicySummary `json:"policies"`
	Disagreements []NightPrices   `json:"disagreements" doc:"The nights on which the policies are furthest apart."`
	Trials

	calendar  *pricing.Calendar
	downloads []Download
}

// PolicySummary describes one policy's calendar and, if it imitates an expert, how well.
type PolicySummary struct {
	Policy string `json:"policy" example:"neural"`
	Failed string `json:"failed,omitempty" doc:"Why the prices are the table's and not the policy's own."`

	MeanRate float64 `json:"mean_rate"`
	Low      float64 `json:"adjustment_p10"`
	Median   float64 `json:"adjustment_median"`
	High     float64 `json:"adjustment_p90"`
	Limited  float64 `json:"limited" doc:"Share of nights on which a guardrail other than rounding acted."`

	NightStep float64  `json:"night_step" doc:"Mean difference between the adjustments of neighbouring nights."`
	DailyMove *float64 `json:"daily_move" doc:"Mean change in a night's rate since the previous run; null without one."`
	// Gaps runs beside Comparison.Policies.
	Gaps []float64 `json:"gaps" doc:"Mean distance from each policy's price, in the order of policies."`

	Fit *diagnose.Report `json:"fit,omitempty"`
}

// NightPrices is one night's prices.
type NightPrices struct {
	Date    hotel.Date `json:"date"`
	BaseBAR float64    `json:"base_bar"`
	Rates   []float64  `json:"rates" doc:"In the order of policies."`
	Spread  float64    `json:"spread" doc:"From the lowest to the highest, as a share of the base BAR."`
}

// Run is what a comparison is made from.
type Run struct {
	Property hotel.Property
	Calendar *pricing.Calendar
	// Previous is an earlier morning's calendar, or nil.
	Previous *pricing.Calendar
	Fits     []*diagnose.Report
	Trials   Trials
}

// Compare makes the comparison.
func Compare(r Run) *Comparison {
	p := r.Property
	c := &Comparison{Property: p.ID, Name: p.Name, AsOf: r.Calendar.AsOf, Currency: r.Calendar.Currency.Code, LivePolicy: p.LivePolicy,
		Disagreements: disagreements(r.Calendar), Trials: r.Trials, calendar: r.Calendar}
	for _, sheet := range r.Calendar.Policies {
		c.Policies = append(c.Policies, r.summary(sheet))
	}
	c.Conclusion = c.conclude()
	return c
}

func (r Run) summary(sheet pricing.Sheet) PolicySummary {
	s := PolicySummary{Policy: sheet.Policy, Failed: sheet.Failed, DailyMove: r.dailyMove(sheet)}
	own, nights := adjustments(sheet), float64(len(sheet.Prices))
	for _, p := range sheet.Prices {
		s.MeanRate += r.Calendar.Currency.Major(p.Rate) / nights
		if pricing.Limited(p.Guardrails) {
			s.Limited += 1 / nights
		}
	}
	s.NightStep = meanDistance(own[1:], own[:len(own)-1])
	for _, other := range r.Calendar.Policies {
		s.Gaps = append(s.Gaps, meanDistance(own, adjustments(other)))
	}
	slices.Sort(own)
	quantile := func(p float64) float64 { return stat.Quantile(p, stat.Empirical, own, nil) }
	s.Low, s.Median, s.High = quantile(0.1), quantile(0.5), quantile(0.9)
	if i := slices.IndexFunc(r.Fits, func(fit *diagnose.Report) bool { return fit.Policy == sheet.Policy }); i >= 0 {
		s.Fit = r.Fits[i]
	}
	return s
}

func adjustments(sheet pricing.Sheet) []float64 {
	all := make([]float64, len(sheet.Prices))
	for i, p := range sheet.Prices {
		all[i] = p.Adjustment
	}
	return all
}

func meanDistance(a, b []float64) float64 { return floats.Distance(a, b, 1) / float64(len(a)) }

func (r Run) dailyMove(sheet pricing.Sheet) *float64 {
	if r.Previous == nil || r.Previous.Sheet(sheet.Policy) == nil {
		return nil
	}
	var moves []float64
	for i, p := range sheet.Prices {
		if j, ok := r.Previous.Index(r.Calendar.AsOf.Add(i)); ok {
			moves = append(moves, math.Abs(p.Rate.Over(r.Previous.Sheet(sheet.Policy).Prices[j].Rate)))
		}
	}
	if moves == nil {
		return nil
	}
	return new(stat.Mean(moves, nil))
}

// byNight lists every night's prices.
func byNight(c *pricing.Calendar) []NightPrices {
	nights := make([]NightPrices, len(c.Nights))
	for i, night := range c.Nights {
		n := NightPrices{Date: night.State.Date, BaseBAR: night.State.BaseBAR}
		for _, sheet := range c.Policies {
			n.Rates = append(n.Rates, c.Currency.Major(sheet.Prices[i].Rate))
		}
		n.Spread = (slices.Max(n.Rates) - slices.Min(n.Rates)) / n.BaseBAR
		nights[i] = n
	}
	return nights
}

func disagreements(c *pricing.Calendar) []NightPrices {
	const shown = 10
	nights := byNight(c)
	slices.SortStableFunc(nights, func(a, b NightPrices) int { return cmp.Compare(b.Spread, a.Spread) })
	return nights[:min(shown, len(nights))]
}

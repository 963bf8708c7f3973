package report_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/market"
	"pricer/internal/report"
	"pricer/internal/simulate"
	"pricer/pricing"
	"pricer/zakrules"
)

var (
	asOf = hotel.NewDate(2026, 3, 1)
	euro = hotel.Currency{Code: "EUR", Digits: 2}
)

// calendar prices nights of base 100, with the table at 100 and the optimiser at rates.
func calendar(morning hotel.Date, rates ...hotel.Money) *pricing.Calendar {
	c := &pricing.Calendar{AsOf: morning, Currency: euro, Policies: []pricing.Sheet{{Policy: "zak"}, {Policy: "optimizer"}}}
	for i, rate := range rates {
		c.Nights = append(c.Nights, pricing.Night{State: features.State{Date: morning.Add(i), BaseBAR: 100}})
		c.Policies[0].Prices = append(c.Policies[0].Prices, pricing.Priced{Rate: 10000})
		c.Policies[1].Prices = append(c.Policies[1].Prices, pricing.Priced{Rate: 100 * rate, Adjustment: float64(rate-100) / 100})
	}
	return c
}

func TestPriceFigures(t *testing.T) {
	today := calendar(asOf, 90, 110, 150, 110, 100)
	today.Policies[1].Prices[2].Guardrails = []pricing.Guardrail{pricing.MaxAdjustment}
	today.Policies[1].Prices[3].Guardrails = []pricing.Guardrail{pricing.Rounding}
	c := report.Compare(report.Run{Calendar: today, Previous: calendar(asOf-1, 70, 100, 110, 120, 100)})
	p := c.Policies[1]
	for name, figure := range map[string][2]float64{
		"mean rate": {p.MeanRate, 112}, "low": {p.Low, -0.1}, "median": {p.Median, 0.1}, "high": {p.High, 0.5}, "limited": {p.Limited, 0.2},
		"step": {p.NightStep, (0.2 + 0.4 + 0.4 + 0.1) / 4}, "move": {*p.DailyMove, (0.1 + 0 + 0.25 + 0.1) / 4},
		"gap": {p.Gaps[0], 0.8 / 5}, "spread": {c.Disagreements[0].Spread, 0.5},
	} {
		if math.Abs(figure[0]-figure[1]) > 1e-9 {
			t.Errorf("%s is %v, want %v", name, figure[0], figure[1])
		}
	}
	if text := strings.Join(c.Conclusion, " "); !strings.Contains(text, "3 March 2026, from 100.00 to 150.00 EUR") {
		t.Errorf("the conclusion is %q", text)
	}
}

func TestConclusionClaimsOnlyWhatTheIntervalsShow(t *testing.T) {
	result := func(policy string, low, high float64) simulate.Result {
		return simulate.Result{Lifts: simulate.Lifts{Policy: policy, LiftOverOwn: simulate.Estimate{Mean: (low + high) / 2, Low: &low, High: &high}}}
	}
	for want, results := range map[string][]simulate.Result{
		"interval +4.0% to +6.0%). The live policy is Rule table": {result("zak", 0, 0.02), result("optimizer", 0.04, 0.06), result(simulate.BestCard, 0.2, 0.3)},
		"overlaps that of Rule table":                             {result("zak", 0, 0.05), result("optimizer", 0.04, 0.06)},
		"None did better":                                         {result("zak", -0.04, -0.02), result("optimizer", -0.02, -0.01)},
		"too uncertain to show that it beats":                     {result("zak", -0.04, -0.02), result("optimizer", -0.01, 0.06)},
	} {
		trials := report.Trials{Simulation: &simulate.Report{Markets: []simulate.MarketReport{{Policies: results}}}}
		c := report.Compare(report.Run{Property: hotel.Property{LivePolicy: "zak"}, Calendar: calendar(asOf, 90, 110), Trials: trials})
		if got := c.Conclusion[0]; !strings.HasPrefix(got, "Of the 2 policies, Optimiser earned most") || !strings.Contains(got, "simulated") || !strings.Contains(got, want) {
			t.Errorf("got %q, want %q in it", got, want)
		}
	}
}

func TestTablesLeaveOutMeasuresThatNoPolicyHas(t *testing.T) {
	var measures []string
	for _, row := range report.Compare(report.Run{Calendar: calendar(asOf, 90, 110)}).Pages()[1].Rows {
		measures = append(measures, row[0].String())
	}
	if got := strings.Join(measures, " "); got != "mean_rate adjustment_p10 adjustment_median adjustment_p90 limited night_step" {
		t.Errorf("the measures are %s", got)
	}
}

func TestAHotelWithHistoryGetsBothTrials(t *testing.T) {
	sample := market.Small(1, asOf)
	trials, err := report.Try(t.Context(), sample.Property, sample.History, zakrules.Default(), asOf)
	if err != nil || trials.Backtest == nil || trials.Simulation == nil {
		t.Fatalf("%v, %+v", err, trials)
	}
	if b := trials.Backtest; b.To >= asOf || b.Horizons[0].Nights != 91 {
		t.Errorf("the backtest is %+v", b)
	}
	c := report.Compare(report.Run{Property: sample.Property, Calendar: calendar(asOf, 90, 110), Trials: trials})
	for name, want := range map[string]string{"html": "these guests are made up", "csv": "simulated_lift", "json": "forecast_mae", "xlsx": "PK"} {
		var out strings.Builder
		format, err := report.FindFormat(name)
		if err == nil {
			err = format.Write(&out, c)
		}
		if err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("%s: %v, or no %q", name, err, want)
		}
	}
}

func TestAThinHistoryNeverFailsTheReport(t *testing.T) {
	stays := func(nights, every int, rate hotel.Money) (h hotel.History) {
		for day := 1; day <= nights; day += every {
			arrival := asOf.Add(-day)
			h.Reservations = append(h.Reservations,
				hotel.Reservation{BookedOn: arrival - 3, Arrival: arrival, Departure: arrival + 1, Rooms: 1, Total: rate, Status: hotel.Confirmed})
		}
		return h
	}
	p := hotel.NewProperty("inn")
	p.Rooms, p.Currency, p.Timezone, p.BaseBAR = 1, euro, "UTC", 10000
	for name, h := range map[string]hotel.History{
		"one stay": stays(1, 1, 9000), "a week": stays(7, 1, 9000), "two months": stays(60, 1, 9000),
		"always full": stays(400, 1, 9000), "a stay a month": stays(400, 30, 9000), "a stay a week": stays(400, 7, 9000), "all free": stays(400, 1, 0),
	} {
		trials, err := report.Try(t.Context(), p, h, zakrules.Default(), asOf)
		if err != nil || (trials.Backtest == nil) == (trials.NoBacktest == "") || (trials.Simulation == nil) == (trials.NoSimulation == "") {
			t.Errorf("%s: %v, %+v", name, err, trials)
			continue
		}
		if _, err := json.Marshal(trials); err != nil { // as it would be for a NaN
			t.Errorf("%s: %v", name, err)
		}
	}
}

package simulate

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Notice goes with every figure from a simulation.
const Notice = "Simulated: these guests are made up. Published field results for revenue management systems are a lift of 2% to 4%."

// Report is the result of a comparison.
type Report struct {
	Notice     string         `json:"notice"`
	Seeds      int            `json:"seeds"`
	FirstSeed  uint64         `json:"first_seed"`
	Days       int            `json:"days"`
	Controls   []Control      `json:"controls,omitempty"`
	PriorScale float64        `json:"prior_scale"`
	Markets    []MarketReport `json:"markets"`
	// Average holds each policy's lift averaged over the markets, each counting once.
	Average []Lifts `json:"average"`
}

// MarketReport holds every policy's results in one market.
type MarketReport struct {
	Market   string   `json:"market"`
	About    string   `json:"about"`
	Currency string   `json:"currency"`
	Rooms    int      `json:"rooms"`
	Policies []Result `json:"policies"`
}

// Result is one policy's performance over the measured nights. Money is in major units.
type Result struct {
	Lifts
	Revenue   Estimate `json:"revenue"`
	RevPAR    Estimate `json:"revpar"`
	Occupancy Estimate `json:"occupancy"`
	ADR       Estimate `json:"adr"`
	// Walked is the share of the room nights whose guests had to be walked.
	Walked float64 `json:"walked"`
}

// Lifts are a policy's gains in revenue over fixed prices: 0.05 is 5%.
type Lifts struct {
	Policy string `json:"policy"`
	// Lift is over the best fixed card.
	Lift Estimate `json:"lift"`
	// LiftOverOwn is over the hotel's own BAR, which is what the policy adjusts.
	LiftOverOwn Estimate `json:"lift_over_own_bar"`
}

// Estimate is a figure with its 95% interval over seeds. One seed gives no interval.
type Estimate struct {
	Mean float64  `json:"mean"`
	Low  *float64 `json:"low"`
	High *float64 `json:"high"`
}

// estimate gives Student's interval for the mean of one value a seed.
func estimate(values []float64) Estimate {
	n := float64(len(values))
	mean, sd := stat.MeanStdDev(values, nil)
	if n < 2 {
		return Estimate{Mean: mean}
	}
	margin := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * sd / math.Sqrt(n)
	return Estimate{mean, new(mean - margin), new(mean + margin)}
}

// ratios returns one value a seed whose mean is Σa/Σb and whose spread is that
// ratio's, to first order. A plain mean of ratios would count a resort's winter
// as much as its summer.
func ratios(a, b []float64) []float64 {
	values, mean := make([]float64, len(a)), stat.Mean(b, nil)
	if mean == 0 {
		return values
	}
	ratio := stat.Mean(a, nil) / mean
	for i := range values {
		values[i] = ratio + (a[i]-ratio*b[i])/mean
	}
	return values
}

func lifts(revenue, base []float64) []float64 {
	return ratios(floats.SubTo(make([]float64, len(base)), revenue, base), base)
}

func scaled(by float64, values []float64) []float64 {
	return floats.ScaleTo(make([]float64, len(values)), by, values)
}

// newReport sums up takings by market, contender and seed. The first two
// contenders are the best card and the hotel's own BAR.
func newReport(o Options, contenders []Contender, all [][][]takings) *Report {
	r := &Report{Notice: Notice, Seeds: o.Seeds, FirstSeed: o.FirstSeed, Days: o.Days, Controls: o.Controls, PriorScale: o.PriorScale}
	for _, m := range o.Markets {
		r.Markets = append(r.Markets, MarketReport{Market: m.ID, Currency: m.Currency.Code, About: m.About, Rooms: m.Rooms})
	}
	for j, c := range contenders {
		meanOverBest, meanOverOwn := make([]float64, o.Seeds), make([]float64, o.Seeds)
		for i, m := range o.Markets {
			columns := func(contender int) (revenue, roomNights []float64) {
				for _, t := range all[i][contender] {
					revenue, roomNights = append(revenue, m.Currency.Major(t.revenue)), append(roomNights, float64(t.roomNights))
				}
				return revenue, roomNights
			}
			best, _ := columns(0)
			own, _ := columns(1)
			revenue, roomNights := columns(j)
			walks := 0
			for _, t := range all[i][j] {
				walks += t.walks
			}
			overBest, overOwn, perRoom := lifts(revenue, best), lifts(revenue, own), 1/float64(m.Rooms*o.Days)
			r.Markets[i].Policies = append(r.Markets[i].Policies, Result{
				Walked:  float64(walks) / max(1, floats.Sum(roomNights)),
				Lifts:   Lifts{c.Name, estimate(overBest), estimate(overOwn)},
				Revenue: estimate(revenue), RevPAR: estimate(scaled(perRoom, revenue)),
				Occupancy: estimate(scaled(perRoom, roomNights)), ADR: estimate(ratios(revenue, roomNights)),
			})
			floats.AddScaled(meanOverBest, 1/float64(len(o.Markets)), overBest)
			floats.AddScaled(meanOverOwn, 1/float64(len(o.Markets)), overOwn)
		}
		r.Average = append(r.Average, Lifts{c.Name, estimate(meanOverBest), estimate(meanOverOwn)})
	}
	return r
}

package performance

import (
	"math"
	"slices"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/demand"
)

// Impact is what Pricer's prices earned over base BAR, and how past judgements turned out.
type Impact struct {
	AsOf     hotel.Date `json:"as_of"`
	Currency string     `json:"currency" example:"EUR"`
	Lift
	Method    string            `json:"method"`
	Months    []MonthLift       `json:"months"`
	Forecasts []ForecastScore   `json:"forecasts"`
	Overrides []OverrideOutcome `json:"overrides" doc:"Past nights that were on sale at a person's rate, newest first."`
}

// ForecastScore says how the forecasts of final rooms that were made some days ahead turned out.
type ForecastScore struct {
	DaysOut int     `json:"days_out" example:"14"`
	Nights  int     `json:"nights"`
	Error   float64 `json:"mean_error" doc:"Mean absolute error, in rooms a night."`
	Bias    float64 `json:"bias" doc:"The forecast less the outcome, on average."`
	Held    float64 `json:"within_interval" doc:"The share of nights that ended inside the 80% interval."`
}

// Score sets forecasts of past nights, ordered by days out, against what the nights sold.
func Score(b *features.Books, forecasts []hotel.PastForecast) []ForecastScore {
	scores := []ForecastScore{}
	for _, f := range forecasts {
		if len(scores) == 0 || scores[len(scores)-1].DaysOut != f.DaysOut {
			scores = append(scores, ForecastScore{DaysOut: f.DaysOut})
		}
		s, final := &scores[len(scores)-1], float64(b.Final(f.Night))
		s.Nights, s.Error, s.Bias = s.Nights+1, s.Error+math.Abs(f.Rooms-final), s.Bias+f.Rooms-final
		if math.Round(f.Low) <= final && final <= math.Round(f.High) {
			s.Held++
		}
	}
	for i := range scores {
		s := &scores[i]
		s.Error, s.Bias, s.Held = per(s.Error, s.Nights, 2), per(s.Bias, s.Nights, 2), per(s.Held, s.Nights, 3)
	}
	return scores
}

// OverrideOutcome is how an overridden night ended.
type OverrideOutcome struct {
	Date        hotel.Date `json:"date"`
	Since       hotel.Date `json:"since" doc:"The first day on which an override was on sale."`
	Reason      string     `json:"reason"`
	Rate        float64    `json:"rate" doc:"On that day."`
	Recommended float64    `json:"recommended" doc:"Pricer's own rate on that day."`
	RoomsThen   int        `json:"rooms_then"`
	Rooms       int        `json:"rooms"`
	Revenue     float64    `json:"revenue"`
	Difference  *Amount    `json:"difference,omitempty" doc:"The night's revenue less the estimate at Pricer's rates. Absent if guests were not paying the published rates."`
}

// Amount is an estimate in money, with its 90% interval.
type Amount struct {
	Estimate float64 `json:"estimate"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
}

// Overrides sets each overridden night against Pricer's own rates for it. The days are ordered by night and day.
func Overrides(m *features.Morning, model *demand.Model, days []hotel.OverriddenDay) []OverrideOutcome {
	outcomes, money := []OverrideOutcome{}, m.Property.Currency
	if len(days) == 0 || len(m.PriceLists) == 0 {
		return outcomes
	}
	recommended, sold := map[[2]hotel.Date]float64{}, map[hotel.Date]bool{}
	for _, d := range days {
		if recommended[[2]hotel.Date{d.Night, d.Day}] = float64(d.Recommended); m.OnSale(d.Day) != nil {
			sold[d.Night] = true
		}
	}
	onSale := listsByDay(m.PriceLists[0].AsOf, m.AsOf, m.OnSale)
	e := &Experiment{counts: func(night hotel.Date) bool { return sold[night] }}
	e.replay(m, model, days[0].Night, func(night, day hotel.Date) (float64, float64) {
		charged := onSale.price(night, day)
		if list, i := onSale.find(night, day); list != nil && sold[night] {
			if rate := recommended[[2]hotel.Date{night, list.AsOf}]; rate > 0 {
				return charged, rate / float64(list.Base[i])
			}
		}
		return charged, charged
	})
	for _, d := range slices.CompactFunc(slices.Clone(days), func(a, b hotel.OverriddenDay) bool { return a.Night == b.Night }) {
		final := m.Tally(d.Night, m.AsOf)
		o := OverrideOutcome{Date: d.Night, Since: d.Day, Reason: d.Reason, Rate: money.Major(d.Rate), Recommended: money.Major(d.Recommended),
			RoomsThen: m.Rooms(d.Night, d.Day), Rooms: final.Rooms, Revenue: money.Major(final.Revenue)}
		if c := e.compare(hotel.Span{From: d.Night, To: d.Night}); c.Nights > 0 {
			gained := func(other float64) float64 { return math.Round(money.MajorOf(c.Actual - other)) }
			o.Difference = &Amount{gained(c.Other), gained(c.High), gained(c.Low)}
		}
		outcomes = append(outcomes, o)
	}
	slices.Reverse(outcomes)
	return outcomes
}

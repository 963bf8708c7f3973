package backtest

import (
	"math"

	"pricer/hotel"
	"pricer/models/recursive"
)

// Report is the result of a backtest.
type Report struct {
	Property  string     `json:"property"`
	From      hotel.Date `json:"from"`
	To        hotel.Date `json:"to"`
	RefitDays int        `json:"refit_days"`
	Horizons  []Horizon  `json:"horizons"`
	// Mean gives each horizon the same weight.
	Mean          Scores `json:"mean"`
	Cancellations []Band `json:"cancellations"`
}

// Horizon scores the forecasts made at one number of days out.
type Horizon struct {
	DaysOut int `json:"days_out"`
	Nights  int `json:"nights"`
	Scores
}

// Scores are in rooms, except Coverage. A baseline's error is over the nights for
// which it has a forecast, and nil if there are none.
type Scores struct {
	Forecast       *float64 `json:"forecast_mae" doc:"Mean absolute error of Pricer's forecast."`
	LastYear       *float64 `json:"last_year_mae" doc:"The same for last year's final rooms."`
	RecentPickup   *float64 `json:"recent_pickup_mae" doc:"The same for additive pickup from the last 8 like weekdays."`
	LastYearPickup *float64 `json:"last_year_pickup_mae" doc:"The same for additive pickup from 5 like weekdays around last year."`
	Bias           *float64 `json:"bias" doc:"Mean of forecast less final rooms."`
	Coverage       *float64 `json:"coverage" doc:"Share of nights that ended inside the 80% interval."`
	Width          *float64 `json:"width" doc:"Mean width of the interval."`
	Public         *float64 `json:"public_mae" doc:"Mean absolute error of the forecast of public rooms."`
	Yieldable      *float64 `json:"yieldable_mae"`
	Contract       *float64 `json:"contract_mae"`
	Group          *float64 `json:"group_mae"`
}

const scores = 11

func (s *Scores) all() [scores]**float64 {
	return [...]**float64{&s.Forecast, &s.LastYear, &s.RecentPickup, &s.LastYearPickup, &s.Bias, &s.Coverage, &s.Width,
		&s.Public, &s.Yieldable, &s.Contract, &s.Group}
}

// mean averages each score over the entries that have it.
func mean(entries []Scores) (result Scores) {
	for i, score := range result.all() {
		var m recursive.Moments
		for _, e := range entries {
			if value := *e.all()[i]; value != nil {
				m = m.Observe(*value)
			}
		}
		if m.Count > 0 {
			*score = &m.Mean
		}
	}
	return result
}

func (c *call) scores() Scores {
	miss := func(rooms *float64) *float64 {
		if rooms == nil {
			return nil
		}
		return new(math.Abs(*rooms - c.final))
	}
	of := func(kind hotel.Kind) *float64 {
		return new(math.Abs(c.Held[kind] + c.Pickup[kind] - c.finalByKind[kind]))
	}
	inside := 0.0
	if c.Low <= c.final && c.final <= c.High {
		inside = 1
	}
	return Scores{
		Forecast: miss(&c.Rooms), LastYear: miss(c.lastYear), RecentPickup: miss(c.recentPickup), LastYearPickup: miss(c.lastYearPickup),
		Bias: new(c.Rooms - c.final), Coverage: &inside, Width: new(c.High - c.Low),
		Public: of(hotel.Public), Yieldable: of(hotel.Yieldable), Contract: of(hotel.Contract), Group: of(hotel.Group),
	}
}

func (t *trial) report(stints []stint) *Report {
	var nights [len(daysOut)][]Scores
	for _, s := range stints {
		for _, c := range s.calls {
			nights[c.horizon] = append(nights[c.horizon], c.scores())
		}
	}
	r := &Report{Property: t.property.ID, From: t.From, To: t.To, RefitDays: t.RefitDays, Cancellations: calibration(stints)}
	var horizons []Scores
	for i, days := range daysOut {
		horizons = append(horizons, mean(nights[i]))
		r.Horizons = append(r.Horizons, Horizon{DaysOut: days, Nights: len(nights[i]), Scores: horizons[i]})
	}
	r.Mean = mean(horizons)
	return r
}

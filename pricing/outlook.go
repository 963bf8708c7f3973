package pricing

import (
	"cmp"
	"fmt"

	"pricer/features"
	"pricer/models/demand"
	"pricer/models/pace"
	"pricer/models/response"
)

// Outlook is the forecast for one night.
type Outlook struct {
	// Known is false when the hotel has too little history for a forecast.
	Known bool `json:"known"`
	// Rooms is the forecast of final rooms; Low and High bound its 80% interval.
	Rooms float64 `json:"rooms"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	// Surviving is the part of the books that is expected to stay.
	Surviving float64 `json:"surviving"`
	// Unconstrained is what the night would sell at base BAR with no limit on rooms.
	Unconstrained float64 `json:"unconstrained"`
}

// Demand is what one property has learned about its own guests. A model that is
// nil could not be fitted, and the zero Demand has learned nothing.
type Demand struct {
	Forecast *demand.Model      `json:"forecast"`
	Pace     *pace.Model        `json:"pace"`
	Evidence *response.Evidence `json:"evidence"`
	// Response is the price elasticity as believed when the models were trained.
	Response *response.Estimate `json:"response"`
	// Failed says why each missing model could not be fitted.
	Failed []string `json:"failed,omitempty"`
}

// TrainResponse fits unconstrained demand and price response, which is all that
// Pairs needs; WithForecast completes it. A model that fails is recorded as
// failed, and the others stand.
func TrainResponse(m *features.Morning) *Demand {
	d := &Demand{}
	d.attempt("unconstrained demand", func() error {
		fitted := &Demand{Pace: pace.Guess(m.Property.Rooms), Evidence: &response.Evidence{}}
		fitted.Pace = fitted.Pace.Refit(m, &fitted.belief(m).Guests)
		d.attempt("price response", func() error {
			evidence, err := response.Weigh(fitted.Pace.Trials(m))
			fitted.Evidence = cmp.Or(evidence, fitted.Evidence)
			return err
		})
		fitted.Evidence.Own = fitted.Pace.OwnSlope(m, &fitted.belief(m).Guests)
		if len(m.PriceLists) > 0 {
			fitted.Pace = fitted.Pace.Refit(m, &fitted.belief(m).Guests)
		}
		d.Pace, d.Evidence, d.Response = fitted.Pace, fitted.Evidence, new(fitted.belief(m).Estimate())
		return nil
	})
	return d
}

// WithForecast returns d with the forecast of final rooms fitted too.
func (d Demand) WithForecast(m *features.Morning) *Demand {
	d.attempt("the forecast", func() error {
		forecast, err := demand.Fit(m)
		if err == nil {
			d.Forecast = forecast
		}
		return err
	})
	return &d
}

func (d *Demand) attempt(model string, fit func() error) {
	defer func() {
		if fault := recover(); fault != nil { // gonum reports bad numbers by panicking
			d.Failed = append(d.Failed, fmt.Sprintf("%s could not be fitted: %v", model, fault))
		}
	}()
	if err := fit(); err != nil {
		d.Failed = append(d.Failed, fmt.Sprintf("%s could not be fitted: %v", model, err))
	}
}

// prior returns the prior's mean elasticity: the hotel's own figure, if it has one.
func (d *Demand) prior(own float64) float64 { return cmp.Or(own, response.Usual*d.Pace.Rationing.Mean) }

func (d *Demand) belief(m *features.Morning) *response.Belief {
	return d.Evidence.Believe(d.prior(m.Property.Elasticity))
}

// outlook forecasts that many nights from m.AsOf on.
func (d *Demand) outlook(m *features.Morning, nights int) []Outlook {
	outlook := make([]Outlook, nights)
	for i, f := range d.finalRooms(m, nights) {
		outlook[i] = Outlook{Known: f.Known, Rooms: f.Rooms, Low: f.Low, High: f.High, Surviving: f.Surviving, Unconstrained: f.Rooms}
	}
	if d.Pace == nil {
		return outlook
	}
	for i, n := range d.Pace.Forecast(m, nights, &d.belief(m).Guests) {
		if o := &outlook[i]; o.Known {
			beyond := n.Staying(float64(m.Rooms(m.AsOf.Add(i), m.AsOf))) - float64(m.Property.Rooms)
			o.Unconstrained += max(0, n.TurnedAway) + max(0, beyond)
		}
	}
	return outlook
}

// finalRooms falls back on additive pickup when there is no forecast model.
func (d *Demand) finalRooms(m *features.Morning, nights int) []demand.Forecast {
	if d.Forecast != nil {
		return d.Forecast.Forecast(m, nights)
	}
	forecasts := make([]demand.Forecast, nights)
	for i := range forecasts {
		night := m.AsOf.Add(i)
		if rooms := m.PickupForecast(night, m.AsOf); rooms != nil {
			forecasts[i] = demand.Forecast{Known: true, Rooms: *rooms, Low: *rooms, High: *rooms,
				Surviving: min(*rooms, float64(m.Rooms(night, m.AsOf)))}
		}
	}
	return forecasts
}

// elasticity returns the estimate for factor 6, or nil while it is not clearly
// on one side of 1.
func (d *Demand) elasticity() *float64 {
	if d.Response == nil || !d.Response.Clear() {
		return nil
	}
	return new(d.Response.Elasticity)
}

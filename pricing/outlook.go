package pricing

import (
	"fmt"
	"strings"

	"gonum.org/v1/gonum/floats"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/demand"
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
	// Held and Pickup share Rooms among the kinds of business: those on the books that will stay, and those to come.
	Held   [hotel.Kinds]float32 `json:"held,omitzero"`
	Pickup [hotel.Kinds]float32 `json:"pickup,omitzero"`
}

// Demand is what one property has learned about its own guests. The zero Demand has learned nothing.
type Demand struct {
	// Model is nil if it could not be fitted.
	Model *demand.Model `json:"model"`
	// Response is the price elasticity as believed when the model was fitted.
	Response *response.Estimate `json:"response"`
	// Failed says why the model could not be fitted.
	Failed []string `json:"failed,omitempty"`
}

// TrainDemand fits the model of demand. If that fails, the result says why.
func TrainDemand(m *features.Morning) (d *Demand) {
	defer func() {
		if fault := recover(); fault != nil { // gonum reports bad numbers by panicking
			d = &Demand{Failed: []string{fmt.Sprintf("demand could not be fitted: %v", fault)}}
		}
	}()
	model, err := demand.Fit(m)
	if err != nil {
		return &Demand{Failed: []string{"demand could not be fitted: " + err.Error()}}
	}
	return &Demand{Model: model, Response: new(model.Estimate(m.Property.Elasticity))}
}

func (d *Demand) failure() string {
	if len(d.Failed) == 0 {
		return "run with retrain"
	}
	return strings.Join(d.Failed, "; ")
}

// forecast returns the demand for that many nights from m.AsOf on, or nil without a model.
func (d *Demand) forecast(m *features.Morning, nights int) []demand.Night {
	if d.Model == nil {
		return nil
	}
	return d.Model.Forecast(m, nights, &d.Model.Belief(m.Property.Elasticity, 1).Guests)
}

// outlook returns what the nights of a forecast will end with.
func (d *Demand) outlook(m *features.Morning, forecast []demand.Night, nights int) []Outlook {
	outlook := make([]Outlook, nights)
	if d.Model == nil {
		return outlook
	}
	for i, f := range d.Model.Finals(m, forecast, &d.Model.Belief(m.Property.Elasticity, 1).Guests) {
		o, n := &outlook[i], &forecast[i]
		if !f.Known {
			continue
		}
		*o = Outlook{Known: true, Rooms: f.Rooms, Low: f.Low, High: f.High, Surviving: min(f.Rooms, floats.Sum(f.Held[:])),
			Unconstrained: max(f.Rooms, n.Unconstrained()+n.TurnedAway)}
		for kind := range hotel.Kinds {
			o.Held[kind], o.Pickup[kind] = float32(f.Held[kind]), float32(f.Pickup[kind])
		}
	}
	return outlook
}

// elasticity returns the estimate for factor 6, or nil while it is not clearly
// on one side of 1.
func (d *Demand) elasticity() *float64 {
	if d.Response == nil || !d.Response.Clear() {
		return nil
	}
	return new(d.Response.Elasticity)
}

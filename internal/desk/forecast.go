package desk

import (
	"context"
	"math"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/serving"
	"pricer/models/response"
	"pricer/pricing"
)

// Forecast is what a run expects the nights to sell.
type Forecast struct {
	AsOf       hotel.Date         `json:"as_of"`
	Elasticity *response.Estimate `json:"elasticity,omitempty" doc:"The belief about price response, with its 90% interval."`
	Failed     []string           `json:"failed,omitempty" doc:"Why a demand model could not be fitted."`
	Nights     []NightForecast    `json:"forecast"`
}

// NightForecast is the forecast of one night. With too little history its figures are null.
type NightForecast struct {
	Date          hotel.Date `json:"date"`
	DaysOut       int        `json:"days_out" example:"14"`
	OnBooks       *float64   `json:"on_books" example:"158"`
	Rooms         *float64   `json:"rooms" example:"171.4" doc:"Final rooms, within capacity."`
	Low           *float64   `json:"low" example:"163" doc:"Lower end of the 80% interval."`
	High          *float64   `json:"high" example:"180"`
	Surviving     *float64   `json:"surviving" example:"149.2" doc:"The part of the books that is expected to stay."`
	Unconstrained *float64   `json:"unconstrained" example:"171.4" doc:"What the night would sell with no limit on rooms."`
	ByKind        *ByKind    `json:"by_kind,omitempty" doc:"The final rooms of each kind of business."`
}

// ByKind holds rooms for each kind of business.
type ByKind struct {
	Public    float64 `json:"public" example:"96.3"`
	Yieldable float64 `json:"yieldable" example:"41"`
	Contract  float64 `json:"contract" example:"12.5"`
	Group     float64 `json:"group" example:"21.6"`
}

// byKind returns nil for a night that was not forecast by kind.
func byKind(o *pricing.Outlook) *ByKind {
	rooms := func(kind hotel.Kind) float64 { return math.Round(1000*float64(o.Held[kind]+o.Pickup[kind])) / 1000 }
	kinds := ByKind{rooms(hotel.Public), rooms(hotel.Yieldable), rooms(hotel.Contract), rooms(hotel.Group)}
	if kinds == (ByKind{}) && o.Rooms > 0 {
		return nil
	}
	return &kinds
}

// Forecast returns the forecast that priced a snapshot's nights.
func (d *Desk) Forecast(ctx context.Context, s *serving.Snapshot, span hotel.Span) (*Forecast, error) {
	if err := span.Check(); err != nil {
		return nil, err
	}
	demand, err := db.Model[pricing.Demand](ctx, d.Store, s.Run.DemandID)
	if err != nil {
		return nil, err
	}
	f := &Forecast{AsOf: s.Run.AsOf, Elasticity: demand.Response, Failed: demand.Failed, Nights: []NightForecast{}}
	for _, night := range s.Nights(span) {
		n := NightForecast{Date: night.State.Date, DaysOut: night.State.DaysOut, OnBooks: night.State.RoomsTY}
		if o := night.Outlook; o.Known {
			n.Rooms, n.Low, n.High, n.Surviving, n.Unconstrained = &o.Rooms, &o.Low, &o.High, &o.Surviving, &o.Unconstrained
			n.ByKind = byKind(&o)
		}
		f.Nights = append(f.Nights, n)
	}
	return f, nil
}

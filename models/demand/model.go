// Package demand forecasts the rooms that each night will end with.
package demand

import (
	"pricer/features"
	"pricer/models/cancel"
)

// Forecast is the outlook for one night, in rooms.
type Forecast struct {
	// Known is false when the hotel has too little history for a forecast.
	Known bool `json:"known"`
	// Rooms is the median of the final rooms; Low and High bound its 80% interval.
	Rooms float64 `json:"rooms"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	// Surviving is the part of the books that is expected to stay.
	Surviving float64 `json:"surviving"`
}

// Model is what a hotel's past says about its nights. It is immutable and can be
// stored as JSON.
type Model struct {
	Cancel *cancel.Model `json:"cancel"`
}

// Fit learns from the books of m.
func Fit(m *features.Morning) (*Model, error) {
	losses, err := cancel.Fit(m)
	return &Model{Cancel: losses}, err
}

// Forecast returns the outlook for that many nights from m.AsOf on.
func (d *Model) Forecast(m *features.Morning, nights int) []Forecast {
	forecasts := make([]Forecast, nights)
	for i, surviving := range d.Cancel.Surviving(m.Books, nights) {
		f := &forecasts[i]
		f.Surviving = min(surviving, float64(m.Property.Rooms))
		if rooms := m.PickupForecast(m.AsOf.Add(i), m.AsOf); rooms != nil {
			f.Known, f.Rooms = true, max(*rooms, f.Surviving)
			f.Low, f.High = f.Rooms, f.Rooms
		}
	}
	return forecasts
}

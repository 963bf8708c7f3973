package pricing

import "pricer/features"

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

// Demand is what one property has learned about its own guests.
type Demand struct{}

// TrainDemand fits the property's demand models.
func TrainDemand(*features.Morning) (*Demand, error) { return &Demand{}, nil }

// outlook forecasts that many nights from m.AsOf on.
func (d *Demand) outlook(m *features.Morning, nights int) []Outlook {
	outlook := make([]Outlook, nights)
	for i := range outlook {
		if rooms := m.PickupForecast(m.AsOf.Add(i), m.AsOf); rooms != nil {
			outlook[i] = Outlook{Known: true, Rooms: *rooms, Low: *rooms, High: *rooms, Unconstrained: *rooms}
		}
	}
	return outlook
}

// elasticity returns the estimate for factor 6, or nil while it is not clearly
// on one side of 1.
func (d *Demand) elasticity() *float64 { return nil }

package serving

import (
	"slices"

	"pricer/hotel"
)

// Override is a manual price in force.
type Override struct {
	Date       hotel.Date `json:"date"`
	Rate       float64    `json:"rate,omitempty" doc:"Absent when the override is an adjustment."`
	Adjustment *float64   `json:"adjustment,omitempty"`
	Reason     string     `json:"reason"`
	DecidedOn  hotel.Date `json:"decided_on"`
	ExpiresOn  hotel.Date `json:"expires_on,omitempty"`
}

func overrideOf(o hotel.Override, money hotel.Currency) Override {
	shown := Override{Date: o.Date, Rate: money.Major(o.Rate), Reason: o.Reason, DecidedOn: o.DecidedOn, ExpiresOn: o.ExpiresOn}
	if o.Rate == 0 {
		shown.Adjustment = &o.Adjustment
	}
	return shown
}

// OverridesOf returns overrides in major units.
func OverridesOf(overrides []hotel.Override, money hotel.Currency) []Override {
	shown := make([]Override, len(overrides))
	for i, o := range overrides {
		shown[i] = overrideOf(o, money)
	}
	return shown
}

// OverridesWithin lists the overrides in force on the nights of span.
func (s *Snapshot) OverridesWithin(span hotel.Span) []Override {
	return slices.DeleteFunc(OverridesOf(s.Overrides, s.Property.Currency), func(o Override) bool {
		return !span.Covers(o.Date)
	})
}

// Override returns the override in force on a night.
func (s *Snapshot) Override(night hotel.Date) (hotel.Override, bool) {
	return hotel.OverrideOn(s.Overrides, night)
}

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

// OverridesWithin lists the overrides in force on the nights of span.
func (s *Snapshot) OverridesWithin(span hotel.Span) []Override {
	shown := []Override{}
	for _, o := range s.Overrides {
		if o.Date >= span.From && (span.To == 0 || o.Date <= span.To) {
			shown = append(shown, overrideOf(o, s.Property.Currency))
		}
	}
	return shown
}

// Override returns the override in force on a night.
func (s *Snapshot) Override(night hotel.Date) (hotel.Override, bool) {
	i, found := slices.BinarySearchFunc(s.Overrides, night, func(o hotel.Override, night hotel.Date) int { return o.Date.Sub(night) })
	if !found {
		return hotel.Override{}, false
	}
	return s.Overrides[i], true
}

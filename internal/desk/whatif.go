package desk

import (
	"context"
	"math"

	"pricer/db"
	"pricer/features"
	"pricer/hotel"
	"pricer/internal/serving"
	"pricer/pricing"
	"pricer/zakrules"
)

// Scenario is a made-up night.
type Scenario struct {
	DaysOut int             `json:"days_out" example:"5"`
	BaseBAR float64         `json:"base_bar" example:"130.2"`
	Inputs  features.Inputs `json:"inputs" required:"false"`
}

// Outcome is what each policy would do in a Scenario, before guardrails.
type Outcome struct {
	Factors     features.Factors               `json:"factors"`
	Bucket      features.Bucket                `json:"bucket" example:"4-7"`
	Reasons     []pricing.Explanation          `json:"reasons"`
	Policies    map[string]serving.PolicyPrice `json:"policies"`
	Unavailable map[string]string              `json:"unavailable,omitempty" doc:"Why each other policy has no answer."`
}

// WhatIf prices a scenario with the newest table and the served run's models.
func (d *Desk) WhatIf(ctx context.Context, id string, scenario Scenario) (*Outcome, error) {
	s, err := d.Snapshot(ctx, id)
	if err != nil {
		return nil, err
	}
	money := s.Property.Currency
	base := money.Money(scenario.BaseBAR)
	state := features.State{DaysOut: scenario.DaysOut, HotelType: s.Property.Type, BaseBAR: money.Major(base), Inputs: scenario.Inputs}
	if err := checkScenario(&state, base); err != nil {
		return nil, err
	}
	situation := &pricing.Situation{Property: s.Property, States: []features.State{state}}
	if situation.Models, err = d.Models(ctx, s); err != nil {
		return nil, err
	}
	if situation.Table, err = db.Read(ctx, d.Store, id, func(tx *db.Tx) (*zakrules.Table, error) { return tx.Table(ctx, hotel.MaxDate) }); err != nil {
		return nil, err
	}
	out := &Outcome{Factors: state.Factors(), Bucket: features.BucketOf(state.DaysOut), Reasons: pricing.Explain(&state, money),
		Policies: map[string]serving.PolicyPrice{}, Unavailable: map[string]string{}}
	for _, policy := range pricing.All() {
		proposals, err := pricing.Propose(policy, situation)
		if err != nil {
			out.Unavailable[policy.Name()] = err.Error()
			continue
		}
		p := proposals[0]
		out.Policies[policy.Name()] = serving.PolicyPriceOf(pricing.Priced{Rate: base.Adjust(p.Adjustment), Adjustment: p.Adjustment, Reason: p.Reason, RoomValue: p.RoomValue}, money, "")
	}
	return out, nil
}

func checkScenario(s *features.State, base hotel.Money) error {
	switch {
	case s.DaysOut < 0 || s.DaysOut > hotel.MaxNights:
		return hotel.Invalidf("days_out must be between 0 and %d", hotel.MaxNights)
	case base <= 0 || base > hotel.MaxMoney:
		return hotel.Invalidf("base_bar must be a room price above zero")
	}
	for factor := range s.Factors() {
		if a, b, _ := s.Sides(factor); !(math.Abs(a)+math.Abs(b) < float64(hotel.MaxMoney)) || factor != features.Pickup && min(a, b) < 0 {
			return hotel.Invalidf("inputs must be ordinary numbers, and only pickup may be negative; give the elasticity as its absolute value")
		}
	}
	return nil
}

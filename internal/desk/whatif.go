package desk

import (
	"cmp"
	"context"
	"math"

	"pricer/db"
	"pricer/features"
	"pricer/hotel"
	"pricer/internal/serving"
	"pricer/pricing"
	"pricer/zakrules"
)

// Scenario is a made-up night, or a night of the calendar with some figures changed.
type Scenario struct {
	Date    hotel.Date      `json:"date,omitempty" doc:"Start from this night's real state: what is left out keeps its real value."`
	DaysOut *int            `json:"days_out,omitempty" example:"5" doc:"Required without a date."`
	BaseBAR *float64        `json:"base_bar,omitempty" example:"130.2" doc:"Required without a date."`
	Inputs  features.Inputs `json:"inputs" required:"false"`
}

// over returns state with the figures that s gives.
func (s Scenario) over(state features.State) features.State {
	set(&state.DaysOut, s.DaysOut)
	set(&state.BaseBAR, s.BaseBAR)
	given, was := s.Inputs, state.Inputs
	state.Date, state.Inputs = 0, features.Inputs{
		RoomsTY: cmp.Or(given.RoomsTY, was.RoomsTY), RoomsLY: cmp.Or(given.RoomsLY, was.RoomsLY),
		PriceTY: cmp.Or(given.PriceTY, was.PriceTY), PriceLY: cmp.Or(given.PriceLY, was.PriceLY),
		PickupTY: cmp.Or(given.PickupTY, was.PickupTY), PickupLY: cmp.Or(given.PickupLY, was.PickupLY),
		ForecastTY: cmp.Or(given.ForecastTY, was.ForecastTY), FinalLY: cmp.Or(given.FinalLY, was.FinalLY),
		CompetitorRate: cmp.Or(given.CompetitorRate, was.CompetitorRate), Elasticity: cmp.Or(given.Elasticity, was.Elasticity),
	}
	return state
}

// Outcome is what each policy would do in a Scenario: for a made-up night before
// guardrails, and for a night of the calendar as a change to its real price.
type Outcome struct {
	Factors     features.Factors               `json:"factors"`
	Bucket      features.Bucket                `json:"bucket" example:"4-7"`
	Reasons     []pricing.Explanation          `json:"reasons"`
	Policies    map[string]serving.PolicyPrice `json:"policies"`
	Unavailable map[string]string              `json:"unavailable,omitempty" doc:"Why each other policy has no answer."`
}

// WhatIf prices a scenario with the newest table and the models of s's run.
func (d *Desk) WhatIf(ctx context.Context, s *serving.Snapshot, scenario Scenario) (out *Outcome, err error) {
	money, start := s.Property.Currency, features.State{HotelType: s.Property.Type}
	switch {
	case scenario.Date == 0 && (scenario.DaysOut == nil || scenario.BaseBAR == nil):
		return nil, hotel.Invalidf("give days_out and base_bar, or the date of a night to start from")
	case scenario.Date == 0:
	case s.Calendar == nil || len(s.Nights(hotel.Span{From: scenario.Date, To: scenario.Date})) == 0:
		return nil, hotel.Invalidf("%s is not in the calendar", scenario.Date)
	default:
		start = Scenario{}.over(s.Calendar.Nights[scenario.Date-s.Calendar.AsOf].State)
	}
	state := scenario.over(start)
	base := money.Money(state.BaseBAR)
	state.BaseBAR = money.Major(base)
	if err := checkScenario(&state, base); err != nil {
		return nil, err
	}
	situation := &pricing.Situation{Property: s.Property, States: []features.State{state}}
	if scenario.Date != 0 {
		situation.States = append(situation.States, start)
	}
	if situation.Models, err = d.Models(ctx, s); err != nil {
		return nil, err
	}
	if situation.Table, err = db.Read(ctx, d.Store, s.Property.ID, func(tx *db.Tx) (*zakrules.Table, error) { return tx.Table(ctx, hotel.MaxDate) }); err != nil {
		return nil, err
	}
	out = &Outcome{Factors: state.Factors(), Bucket: features.BucketOf(state.DaysOut), Reasons: pricing.Explain(&state, money),
		Policies: map[string]serving.PolicyPrice{}, Unavailable: map[string]string{}}
	for _, policy := range pricing.All() {
		proposals, err := pricing.Propose(policy, situation)
		if err != nil {
			out.Unavailable[policy.Name()] = err.Error()
			continue
		}
		p := proposals[0]
		price := pricing.Priced{Rate: base.Adjust(p.Adjustment), Adjustment: p.Adjustment, Reason: p.Reason, RoomValue: p.RoomValue}
		if sheet := sheetOf(s, policy.Name()); scenario.Date != 0 && sheet != nil {
			i := scenario.Date - s.Calendar.AsOf
			price = sheet.Prices[i].Supposing(s.Property.Guardrails, s.Calendar.Nights[i].Base.Rate, base, proposals[1], p)
		}
		out.Policies[policy.Name()] = serving.PolicyPriceOf(price, money, "")
	}
	return out, nil
}

// sheetOf returns a policy's own prices, as they are on sale if it is live, or nil.
func sheetOf(s *serving.Snapshot, policy string) *pricing.Sheet {
	if s.Calendar == nil {
		return nil
	}
	if live, _ := s.Live(); live.Policy == policy {
		return live
	}
	return s.Calendar.Sheet(policy)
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

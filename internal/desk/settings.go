package desk

import (
	"pricer/hotel"
)

// Settings are a property's settings as users give them. A nil one is not given.
type Settings struct {
	Name     *string     `json:"name,omitempty" example:"Hotel Atlântico"`
	Rooms    *int        `json:"rooms" example:"187" nullable:"false"`
	Currency *string     `json:"currency" example:"EUR" nullable:"false" doc:"ISO 4217 code."`
	Timezone *string     `json:"timezone" example:"Europe/Lisbon" nullable:"false" doc:"IANA name."`
	Type     *hotel.Type `json:"type,omitempty" enum:"city,resort" doc:"Default city."`
	Group    *string     `json:"group,omitempty" doc:"Properties of one group share an expert and are trained together."`

	BaseBAR    *float64          `json:"base_bar,omitempty" example:"120" doc:"Base of nights with no uploaded BAR. Without it the base is derived from paid rates."`
	Elasticity *float64          `json:"elasticity,omitempty" example:"1.2" doc:"Absolute price elasticity, if the hotel knows its own."`
	PriceTests *bool             `json:"price_tests,omitempty" doc:"Let the optimiser make small random price tests. Default true."`
	LivePolicy *string           `json:"live_policy,omitempty" example:"optimizer" doc:"The policy whose prices are served. Default optimizer."`
	Publishing *hotel.Publishing `json:"publishing,omitempty" enum:"autopilot,approval,shadow" doc:"Default autopilot."`
	Schedule   *string           `json:"schedule,omitempty" example:"0 3 * * *" doc:"Cron expression in the property's time zone, or off. Default 0 3 * * *."`

	MaxDailyMove  *float64 `json:"max_daily_move,omitempty" example:"0.15" doc:"Largest move from the previous morning's rate. Default 0.15."`
	MinAdjustment *float64 `json:"min_adjustment,omitempty" example:"-0.3" doc:"Default -0.3."`
	MaxAdjustment *float64 `json:"max_adjustment,omitempty" example:"0.5" doc:"Default 0.5."`
	MinRate       *float64 `json:"min_rate,omitempty" example:"60"`
	MaxRate       *float64 `json:"max_rate,omitempty" example:"450"`
	Rounding      *float64 `json:"rounding,omitempty" example:"1" doc:"Rates are multiples of this. Default one minor unit."`

	MaxOverbooking *float64 `json:"max_overbooking,omitempty" example:"0.05" doc:"The most that may be sold beyond the rooms in order, as a share of them. Default 0."`
	WalkCost       *float64 `json:"walk_cost,omitempty" example:"2" doc:"What it costs to walk a guest, beside the lost stay, in nights of BAR. Default 2."`
	Reprice        *bool    `json:"reprice,omitempty" doc:"Let today's bookings move today's prices. Default true."`
}

// Property is a hotel's id and settings.
type Property struct {
	ID string `json:"id,omitempty" readOnly:"true" example:"resort"`
	Settings
	Warnings []string `json:"warnings,omitempty" readOnly:"true" doc:"What looks wrong about the settings that were just saved."`
}

// PropertyOf returns p as users see it.
func PropertyOf(p hotel.Property) Property { return Property{ID: p.ID, Settings: SettingsOf(p)} }

// SettingsOf returns p's settings; those that p leaves unset are nil.
func SettingsOf(p hotel.Property) Settings {
	g := p.Guardrails
	amount := func(m hotel.Money) *float64 { return unlessZero(p.Currency.Major(m)) }
	return Settings{
		Name: &p.Name, Rooms: &p.Rooms, Currency: &p.Currency.Code, Timezone: &p.Timezone, Type: &p.Type, Group: unlessZero(p.Group),
		BaseBAR: amount(p.BaseBAR), Elasticity: unlessZero(p.Elasticity), PriceTests: &p.PriceTests,
		LivePolicy: &p.LivePolicy, Publishing: &p.Publishing, Schedule: &p.Schedule,
		MaxDailyMove: &g.MaxDailyMove, MinAdjustment: &g.MinAdjustment, MaxAdjustment: &g.MaxAdjustment,
		MinRate: amount(g.MinRate), MaxRate: amount(g.MaxRate), Rounding: amount(g.Rounding),
		MaxOverbooking: &p.MaxOverbooking, WalkCost: &p.WalkCost, Reprice: &p.Reprice,
	}
}

// Merge changes the settings that s gives, and keeps the rest.
func (s Settings) Merge(p *hotel.Property) (err error) {
	was := p.Currency
	if s.Currency != nil {
		if p.Currency, err = hotel.ParseCurrency(*s.Currency); err != nil {
			return err
		}
	}
	g := &p.Guardrails
	amount := func(field *hotel.Money, given *float64) {
		if given != nil {
			*field = p.Currency.Money(*given)
		} else if was.Code != "" {
			*field = p.Currency.Money(was.Major(*field)) // the figure stays as the user wrote it
		}
	}
	amount(&p.BaseBAR, s.BaseBAR)
	amount(&g.MinRate, s.MinRate)
	amount(&g.MaxRate, s.MaxRate)
	if s.Rounding != nil || g.Rounding != 1 {
		amount(&g.Rounding, s.Rounding)
	}
	set(&p.Name, s.Name)
	set(&p.Rooms, s.Rooms)
	set(&p.Timezone, s.Timezone)
	set(&p.Type, s.Type)
	set(&p.Group, s.Group)
	set(&p.Elasticity, s.Elasticity)
	set(&p.PriceTests, s.PriceTests)
	set(&p.LivePolicy, s.LivePolicy)
	set(&p.Publishing, s.Publishing)
	set(&p.Schedule, s.Schedule)
	set(&p.MaxOverbooking, s.MaxOverbooking)
	set(&p.WalkCost, s.WalkCost)
	set(&p.Reprice, s.Reprice)
	set(&g.MaxDailyMove, s.MaxDailyMove)
	set(&g.MinAdjustment, s.MinAdjustment)
	set(&g.MaxAdjustment, s.MaxAdjustment)
	return nil
}

// Replace is Merge with the default for each setting that s leaves out. The
// property's events, segments, room types and rate plans stay.
func (s Settings) Replace(p *hotel.Property) error {
	fresh := hotel.NewProperty(p.ID)
	fresh.Events, fresh.RoomTypes, fresh.RatePlans, fresh.Segments = p.Events, p.RoomTypes, p.RatePlans, p.Segments
	*p = fresh
	return s.Merge(p)
}

func set[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

func unlessZero[T comparable](v T) *T {
	var zero T
	if v == zero {
		return nil
	}
	return &v
}

package serving

import (
	"cmp"
	"strconv"
	"time"

	"pricer/hotel"
	"pricer/internal/sheet"
	"pricer/pricing"
)

// Rates is one policy's calendar.
type Rates struct {
	RatesHeader
	Rates []Rate `json:"rates"`
}

// RatesHeader says whose rates these are and how far to trust them.
type RatesHeader struct {
	AsOf     hotel.Date `json:"as_of"`
	Policy   string     `json:"policy" example:"optimizer" doc:"The policy that made these prices."`
	Currency string     `json:"currency" example:"EUR"`
	Stale    bool       `json:"stale" doc:"A newer calendar should have been made by now."`
	Version  int64      `json:"version,omitempty" doc:"Goes up when a served rate, restriction, room type or rate plan changes. Pass it as since to get only later changes."`
	StandIn  *StandIn   `json:"stand_in,omitempty"`
	Alert    string     `json:"alert,omitempty" doc:"Why the latest run made no calendar."`
}

// StandIn says that the table priced in place of the policy that was asked for.
type StandIn struct {
	For    string `json:"for" example:"neural"`
	Reason string `json:"reason"`
}

// Rate is the price of one night.
type Rate struct {
	Date    hotel.Date `json:"date"`
	DaysOut int        `json:"days_out" example:"5"`
	BaseBAR float64    `json:"base_bar" example:"130.2"`
	Price
	Override bool `json:"override,omitempty" doc:"A manual override set the rate."`
	hotel.Restrictions
	SoldOut []string `json:"sold_out,omitempty" doc:"The room types that have no room left."`
}

// Price is a rate and how it came from the base.
type Price struct {
	Adjustment float64             `json:"adjustment" example:"-0.18" doc:"rate = base_bar × (1 + adjustment)."`
	Rate       float64             `json:"rate" example:"106.76"`
	Guardrails []pricing.Guardrail `json:"guardrails,omitempty" doc:"The guardrails that acted."`
	PriceTest  float64             `json:"price_test,omitempty" doc:"The share of the rate that is a random price test."`
	RoomValue  float64             `json:"room_value,omitempty" doc:"What the last room is worth, by the optimiser."`
}

// Rates returns a policy's calendar, with the overrides in force. An empty policy
// is the live one.
func (s *Snapshot) Rates(policy string, now time.Time) (*Rates, error) {
	if policy != "" {
		if _, err := pricing.Find(policy); err != nil {
			return nil, err
		}
		if err := s.Calendar.CheckSellable(policy); err != nil {
			return nil, err
		}
	}
	prices, header := s.sheet(policy, now)
	rates := &Rates{RatesHeader: header, Rates: make([]Rate, len(prices.Prices))}
	for i := range rates.Rates {
		rates.Rates[i] = s.Rate(prices, i)
	}
	return rates, nil
}

// sheet picks the prices that answer for a policy. One that is asked for by name
// shows its own prices even if they are unfit to be live.
func (s *Snapshot) sheet(policy string, now time.Time) (*pricing.Sheet, RatesHeader) {
	header := RatesHeader{AsOf: s.Calendar.AsOf, Currency: s.Calendar.Currency.Code, Stale: s.Stale(now), Alert: s.Alert}
	asked := cmp.Or(policy, s.Policy())
	prices, why := s.Live()
	if own := s.Calendar.Sheet(policy); own != nil && own.Failed == "" {
		prices, why = own, ""
	} else if policy != "" {
		prices, why = s.Calendar.Serving(policy)
	}
	if header.Policy = prices.Policy; why != "" {
		header.StandIn = &StandIn{For: asked, Reason: why}
	}
	if policy == "" && s.Served != nil {
		header.Version = s.Served.Version
	}
	return prices, header
}

// Rate returns night i of a policy's prices, or the override in force.
func (s *Snapshot) Rate(prices *pricing.Sheet, i int) Rate {
	night, money := &s.Calendar.Nights[i], s.Calendar.Currency
	r := Rate{Date: night.State.Date, DaysOut: night.State.DaysOut, BaseBAR: night.State.BaseBAR, Price: PriceOf(prices.Prices[i], money)}
	r.Restrictions, r.SoldOut = s.restricted.Restrictions[i], s.restricted.SoldOutOn(i)
	if o, ok := s.Override(r.Date); ok {
		rate := s.Served.Rates[i]
		if o.Rate != 0 || rate != o.Price(night.Base.Rate) {
			o.Adjustment = rate.Over(night.Base.Rate)
		}
		r.Override, r.Price = true, PriceOf(pricing.Priced{Rate: rate, Adjustment: o.Adjustment}, money)
	}
	return r
}

// PriceOf returns p in major units.
func PriceOf(p pricing.Priced, money hotel.Currency) Price {
	return Price{Adjustment: p.Adjustment, Rate: money.Major(p.Rate), Guardrails: p.Guardrails, PriceTest: p.Test, RoomValue: money.Major(p.RoomValue)}
}

// Page lays the rates out as a table.
func (r *Rates) Page(money hotel.Currency) sheet.Page {
	page := sheet.Page{Name: "Rates", Header: []string{"date", "days_out", "base_bar", "adjustment", "rate", "currency", "policy", "guardrails",
		"sell_limit", "closed", "min_stay", "closed_to_arrival"}}
	for _, rate := range r.Rates {
		policy := r.Policy
		if rate.Override {
			policy = "override"
		}
		page.Rows = append(page.Rows, []sheet.Cell{
			sheet.Day(rate.Date), sheet.Int(rate.DaysOut), sheet.Decimal(rate.BaseBAR, money.Digits), sheet.Decimal(rate.Adjustment, 6),
			sheet.Decimal(rate.Rate, money.Digits), sheet.Text(r.Currency), sheet.Text(policy), sheet.Text(pricing.Join(rate.Guardrails)),
			sheet.Int(rate.SellLimit), sheet.Text(strconv.FormatBool(rate.Closed)), sheet.Int(rate.MinStay), sheet.Text(strconv.FormatBool(rate.ClosedToArrival)),
		})
	}
	return page
}

package desk

import (
	"context"
	"fmt"
	"math"
	"slices"

	"pricer/hotel"
	"pricer/internal/serving"
	"pricer/pricing"
)

// GroupRequest is what a group asks for.
type GroupRequest struct {
	Arrival hotel.Date `json:"arrival"`
	Nights  int        `json:"nights" example:"3"`
	Rooms   int        `json:"rooms" example:"20"`
	Rate    *float64   `json:"rate,omitempty" example:"95" doc:"What it offers for a room and a night."`
}

// GroupQuote is what a group must pay. Rates are for one room and one night.
type GroupQuote struct {
	AsOf     hotel.Date `json:"as_of"`
	Stale    bool       `json:"stale"`
	Currency string     `json:"currency" example:"EUR"`
	GroupRates
	Gain         *float64     `json:"gain,omitempty" doc:"The revenue gained at the request's rate; below zero, lost."`
	StayedRooms  float64      `json:"stayed_rooms" example:"18.4" doc:"The group's rooms that are expected to be left after wash."`
	Fits         bool         `json:"fits" doc:"Every night is open, and has that many rooms left to sell."`
	Reason       string       `json:"reason,omitempty" doc:"Why it does not fit."`
	Nights       []GroupNight `json:"nights"`
	Alternatives []GroupRates `json:"alternatives" doc:"Up to three arrivals within two weeks that fit and cost less, the cheapest first."`
}

// GroupRates are those of one arrival.
type GroupRates struct {
	Arrival   hotel.Date `json:"arrival"`
	BreakEven float64    `json:"break_even_rate" example:"81.4" doc:"At this rate the group pays what the business that it displaces would have."`
	Suggested float64    `json:"suggested_rate" example:"96"`
}

// GroupNight is one night of a GroupQuote.
type GroupNight struct {
	Date      hotel.Date `json:"date"`
	Rate      float64    `json:"rate" example:"132" doc:"The BAR on sale."`
	Free      int        `json:"free_rooms" example:"41"`
	Displaced float64    `json:"displaced_revenue" doc:"Lost on the night itself."`
	Shoulders float64    `json:"shoulder_revenue" doc:"Lost with it on the nights before and after the group."`
}

// QuoteGroup prices a group from the calendar on sale. It holds no rooms.
func (d *Desk) QuoteGroup(ctx context.Context, id string, req GroupRequest) (*GroupQuote, error) {
	s, err := d.Priced(ctx, id, 0)
	if err != nil {
		return nil, err
	}
	money := s.Calendar.Currency
	if req.Rate != nil && (*req.Rate < 0 || money.Money(*req.Rate) > hotel.MaxMoney/hotel.MaxRooms) {
		return nil, hotel.Invalidf("rate must be the price of one room for one night")
	}
	q, err := withRoomsLeft(s).QuoteGroup(req.Arrival, req.Nights, req.Rooms)
	if err != nil {
		return nil, err
	}
	rates := func(q pricing.GroupQuote) GroupRates {
		step := max(1, s.Property.Guardrails.Rounding)
		return GroupRates{q.Arrival, money.Major(q.BreakEven), money.Major((q.Suggested + step - 1) / step * step)}
	}
	shown := &GroupQuote{AsOf: s.Calendar.AsOf, Stale: s.Stale(d.Now()), Currency: money.Code, GroupRates: rates(q),
		StayedRooms: math.Round(10*q.Stayed) / 10, Fits: q.Fits, Alternatives: []GroupRates{}}
	if req.Rate != nil {
		shown.Gain = new(money.Major(q.Gain(money.Money(*req.Rate))))
	}
	for _, n := range q.Nights {
		shown.Nights = append(shown.Nights, GroupNight{n.Date, money.Major(s.Served.Rates[n.Date-s.Served.AsOf]), n.Free, money.Major(n.Displaced), money.Major(n.Shoulders)})
		if n.Free < req.Rooms && shown.Reason == "" {
			shown.Reason = fmt.Sprintf("the rooms left to sell on %s are %d", n.Date, n.Free)
		}
	}
	for _, other := range q.Cheaper {
		shown.Alternatives = append(shown.Alternatives, rates(other))
	}
	return shown, nil
}

// withRoomsLeft returns s's calendar with the rooms that are free as things stand,
// after the closures and bookings that have come since it was made.
func withRoomsLeft(s *serving.Snapshot) *pricing.Calendar {
	c := *s.Calendar
	c.Nights = slices.Clone(c.Nights)
	for i := range c.Nights {
		n := s.Inventory(i)
		if c.Nights[i].Controls.Free = n.SellLimit - n.Booked; n.Closed {
			c.Nights[i].Controls.Free = 0
		}
	}
	return &c
}

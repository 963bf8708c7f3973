package web

import (
	"html/template"
	"math"
	"strconv"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/serving"
	"pricer/pricing"
)

type nightView struct {
	*serving.Night
	History        *desk.NightHistory
	Curve, Prices  template.HTML
	Explanations   []pricing.Explanation
	Previous, Next hotel.Date // zero at the ends of the calendar
	Low, High      float64    // the bounds
	WhatIf         whatIf
	Restricted     []string
	Hurdles        []desk.Hurdle
	Kinds          []kindForecast
	ByHand         bool
}

type kindForecast struct {
	Name         string
	Held, Pickup float64
}

func kindForecasts(o pricing.Outlook) (kinds []kindForecast) {
	for kind, name := range [hotel.Kinds]string{"Public", "Yieldable", "Contract", "Groups"} {
		if held, pickup := float64(o.Held[kind]), float64(o.Pickup[kind]); o.Known && held+pickup > 0 {
			kinds = append(kinds, kindForecast{name, held, pickup})
		}
	}
	return kinds
}

// whatIf is the form for a changed night, and its answer once it has been sent.
type whatIf struct {
	Fields  []whatIfField
	Outcome *desk.Outcome
	Problem string
}

type whatIfField struct{ Name, Label, Value string }

func nightPage(v *visit) error {
	s := v.Snapshot
	date, err := hotel.ParseDate(v.r.PathValue("date"))
	if err != nil {
		return err
	}
	if s.Calendar == nil {
		return v.redirect(v.Link("/calendar"))
	}
	var page nightView
	if page.Night, err = s.Night(date, v.desk.Now()); err != nil {
		return err
	}
	if page.History, err = v.desk.NightHistory(v.ctx(), s, date); err != nil {
		return err
	}
	night, money := &s.Calendar.Nights[page.DaysOut], s.Calendar.Currency
	low, high := pricing.Bounds(s.Property.Guardrails, night.Base.Rate)
	page.Low, page.High = money.Major(low), money.Major(high)
	page.Curve, page.Prices = bookingCurve(page.History, page.Forecast), priceHistoryChart(page.History.Prices)
	page.Explanations, page.WhatIf = pricing.Explain(&night.State, money), askWhatIf(v, night.State)
	page.Restricted, page.ByHand = s.ExplainRestrictions(page.DaysOut), !hotel.ManualOn(s.Manual, date).Empty()
	page.Hurdles, page.Kinds = desk.HurdlesOf(s, hotel.Span{From: date, To: date}).Hurdles, kindForecasts(page.Forecast)
	if _, ok := s.Calendar.Index(date - 1); ok {
		page.Previous = date - 1
	}
	if _, ok := s.Calendar.Index(date + 1); ok {
		page.Next = date + 1
	}
	return show(v, "night", page)
}

// askWhatIf fills the form from the night, or from what was sent. A field that comes
// back as it was shown, rounded, stands for the exact figure.
func askWhatIf(v *visit, state features.State) (w whatIf) {
	f := &fields{values: v.r.URL.Query()}
	asked, in, base := f.values.Has("days_out"), &state.Inputs, &state.BaseBAR
	if asked {
		state.DaysOut = f.whole("days_out")
	}
	w.Fields = []whatIfField{{"days_out", "Days out", strconv.Itoa(state.DaysOut)}}
	for _, input := range []struct {
		name, label string
		value       **float64
	}{
		{"base_bar", "Base BAR", &base},
		{"rooms_ty", "Rooms booked", &in.RoomsTY}, {"rooms_ly", "Booked last year", &in.RoomsLY},
		{"price_ty", "Price", &in.PriceTY}, {"price_ly", "Price last year", &in.PriceLY},
		{"pickup_ty", "Pickup a day", &in.PickupTY}, {"pickup_ly", "Pickup last year", &in.PickupLY},
		{"forecast_ty", "Forecast rooms", &in.ForecastTY}, {"final_ly", "Final last year", &in.FinalLY},
		{"competitor_rate", "Competitors' rate", &in.CompetitorRate}, {"elasticity", "Elasticity", &in.Elasticity},
	} {
		var shown string
		if x := *input.value; x != nil {
			shown = fieldNumber(new(math.Round(1000**x) / 1000))
		}
		if typed := f.text(input.name); typed != "" && typed != shown {
			*input.value, shown = f.number(input.name), typed
		}
		w.Fields = append(w.Fields, whatIfField{input.name, input.label, shown})
	}
	if asked && f.err == nil {
		w.Outcome, f.err = v.desk.WhatIf(v.ctx(), v.Snapshot, desk.Scenario{Date: state.Date, DaysOut: &state.DaysOut, BaseBAR: base, Inputs: *in})
	}
	if f.err != nil {
		_, w.Problem = v.desk.Status(f.err)
	}
	return w
}

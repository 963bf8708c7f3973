package desk

import (
	"pricer/hotel"
	"pricer/internal/serving"
	"pricer/internal/sheet"
)

// Controls are the restrictions of some nights, with what lies behind them.
type Controls struct {
	AsOf            hotel.Date      `json:"as_of"`
	Currency        string          `json:"currency" example:"EUR"`
	MaxOverbooking  float64         `json:"max_overbooking" example:"0.05"`
	OverbookingGain float64         `json:"overbooking_gain" doc:"The sum over these nights."`
	Nights          []NightControls `json:"nights"`
}

// NightControls are one night's.
type NightControls struct {
	Date hotel.Date `json:"date"`
	serving.Inventory
	Reasons []string `json:"reasons,omitempty"`
}

// ControlsOf returns those of the calendar's nights within span.
func ControlsOf(s *serving.Snapshot, span hotel.Span) Controls {
	money := s.Calendar.Currency
	c := Controls{AsOf: s.Calendar.AsOf, Currency: money.Code, MaxOverbooking: s.Property.MaxOverbooking, Nights: []NightControls{}}
	var gain hotel.Money
	for i, end := span.Within(c.AsOf, len(s.Calendar.Nights)); i < end; i++ {
		c.Nights = append(c.Nights, NightControls{c.AsOf.Add(i), s.Inventory(i), s.ExplainRestrictions(i)})
		gain += s.Calendar.Nights[i].Controls.OverbookingGain
	}
	c.OverbookingGain = money.Major(gain)
	return c
}

// Hurdles are the yieldable segments to close, by night.
type Hurdles struct {
	AsOf     hotel.Date `json:"as_of"`
	Currency string     `json:"currency" example:"EUR"`
	Segments []string   `json:"segments" doc:"All the yieldable segments."`
	Hurdles  []Hurdle   `json:"hurdles"`
}

// Hurdle says to close one segment on one night.
type Hurdle struct {
	Date      hotel.Date `json:"date"`
	Segment   string     `json:"segment" example:"Tour operators"`
	Rate      float64    `json:"rate" example:"62" doc:"What the segment usually pays around that night."`
	RoomValue float64    `json:"room_value" example:"118.5" doc:"What the next room would earn if it were kept."`
	ByHand    bool       `json:"by_hand,omitempty" doc:"A person closed it."`
}

// HurdlesOf lists the segments to close on the nights of span: those that pay less
// than a room is worth, unless a person has opened them, and those that a person has closed.
func HurdlesOf(s *serving.Snapshot, span hotel.Span) Hurdles {
	money := s.Calendar.Currency
	all := Hurdles{s.Calendar.AsOf, money.Code, []string{}, []Hurdle{}}
	for _, y := range s.Calendar.Yieldable {
		all.Segments = append(all.Segments, y.Segment)
	}
	for _, h := range s.Calendar.Hurdles() {
		access := hotel.ManualOn(s.Manual, h.Date).Yieldable
		if span.Covers(h.Date) && (access == hotel.AccessClosed || access == "" && h.Closes()) {
			all.Hurdles = append(all.Hurdles, Hurdle{h.Date, h.Segment, money.Major(h.Rate), money.Major(h.RoomValue), access != ""})
		}
	}
	return all
}

// Page lays the hurdles out as a table.
func (all Hurdles) Page(money hotel.Currency) sheet.Page {
	page := sheet.Page{Name: "Hurdles", Header: []string{"date", "close", "rate", "room_value", "currency", "set_by"}}
	for _, h := range all.Hurdles {
		by := "hurdle"
		if h.ByHand {
			by = "hand"
		}
		page.Rows = append(page.Rows, []sheet.Cell{sheet.Day(h.Date), sheet.Text(h.Segment), sheet.Decimal(h.Rate, money.Digits),
			sheet.Decimal(h.RoomValue, money.Digits), sheet.Text(money.Code), sheet.Text(by)})
	}
	return page
}

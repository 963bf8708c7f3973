package web

import "pricer/internal/desk"

type groupsView struct {
	Quote   *desk.GroupQuote
	Problem string
}

func groupsPage(v *visit) error {
	var page groupsView
	f := v.fields()
	if !f.values.Has("arrival") {
		return show(v, "groups", page)
	}
	request := desk.GroupRequest{Arrival: f.date("arrival"), Nights: f.whole("nights"), Rooms: f.whole("rooms"), Rate: f.number("rate")}
	if f.err == nil {
		page.Quote, f.err = v.desk.QuoteGroup(v.ctx(), v.id(), request)
	}
	if f.err != nil {
		v.status, page.Problem = v.desk.Status(f.err)
	}
	return show(v, "groups", page)
}

// Gain returns the quote's gain, or zero if no rate was offered.
func (g groupsView) Gain() float64 { return orZero(g.Quote.Gain) }

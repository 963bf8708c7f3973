package performance

import (
	"slices"
	"strings"

	"pricer/hotel"
	"pricer/internal/sheet"
)

var periodColumns = strings.Fields(`from to rooms revenue occupancy adr revpar rooms_available
	pickup_day_rooms pickup_day_revenue pickup_week_rooms pickup_week_revenue pickup_rooms pickup_revenue
	last_year_rooms last_year_revenue last_year_final_rooms last_year_final_revenue
	forecast_rooms forecast_rooms_low forecast_rooms_high forecast_revenue forecast_revenue_low forecast_revenue_high
	budget_rooms budget_revenue budget_gap_rooms budget_gap_revenue currency`)

func (t *Table) cells(s *Sales) []sheet.Cell {
	if s == nil {
		return make([]sheet.Cell, 2)
	}
	return []sheet.Cell{sheet.Int(s.Rooms), t.amount(&s.Revenue)}
}

func (t *Table) amount(x *float64) sheet.Cell { return sheet.Optional(x, t.money.Digits) }

func (f *Figures) sales() *Sales {
	if f == nil {
		return nil
	}
	return &f.Sales
}

func (t *Table) row(p *Period) []sheet.Cell {
	rooms := func(x *float64) sheet.Cell { return sheet.Optional(x, 1) }
	return slices.Concat([]sheet.Cell{sheet.Day(p.From), sheet.Day(p.To)}, t.cells(&p.Sales),
		[]sheet.Cell{sheet.Percent(p.Occupancy), t.amount(&p.ADR), t.amount(&p.RevPAR), sheet.Int(p.Available)},
		t.cells(&p.PickupDay), t.cells(&p.PickupWeek), t.cells(&p.Pickup), t.cells(p.LastYear.sales()), t.cells(p.LastYearFinal.sales()),
		[]sheet.Cell{rooms(p.ForecastRooms), rooms(p.RoomsLow), rooms(p.RoomsHigh), t.amount(p.ForecastRevenue), t.amount(p.RevenueLow), t.amount(p.RevenueHigh),
			rooms(p.BudgetRooms), t.amount(p.BudgetRevenue), rooms(p.GapRooms), t.amount(p.GapRevenue), sheet.Text(t.Currency)})
}

// Pages lays the report out: its periods, then their segments, channels and room types, then its dates.
func (r *Report) Pages() []sheet.Page {
	pages := []sheet.Page{{Name: "Periods", Header: periodColumns}}
	for _, split := range r.Total.Splits() {
		pages = append(pages, sheet.Page{Name: strings.ToUpper(split.Title[:1]) + split.Title[1:] + "s",
			Header: []string{"from", "to", split.column(), "rooms", "revenue", "adr", "pickup_rooms", "pickup_revenue", "last_year_rooms", "last_year_revenue"}})
	}
	for _, p := range r.Periods {
		pages[0].Rows = append(pages[0].Rows, r.row(&p))
		for i, split := range p.Splits() {
			for _, part := range split.Parts {
				pages[1+i].Rows = append(pages[1+i].Rows, slices.Concat([]sheet.Cell{sheet.Day(p.From), sheet.Day(p.To), sheet.Text(part.Name)},
					r.cells(&part.Sales), []sheet.Cell{r.amount(&part.ADR)}, r.cells(&part.Pickup), r.cells(part.LastYear)))
			}
		}
	}
	return append(pages, sheet.Page{Name: "Total", Header: append([]string{"property", "as_of", "pickup_since"}, periodColumns...),
		Rows: [][]sheet.Cell{append([]sheet.Cell{sheet.Text(r.Property), sheet.Day(r.AsOf), sheet.Day(r.Since)}, r.row(&r.Total)...)}})
}

// Pages lays the portfolio out: each currency's periods, and each property's total.
func (p *Portfolio) Pages() []sheet.Page {
	periods := sheet.Page{Name: "Periods", Header: periodColumns}
	members := sheet.Page{Name: "Properties", Header: append([]string{"property", "name", "as_of"}, periodColumns...)}
	for _, c := range p.Currencies {
		for _, period := range c.Periods {
			periods.Rows = append(periods.Rows, c.row(&period))
		}
		for _, m := range c.Properties {
			members.Rows = append(members.Rows, append([]sheet.Cell{sheet.Text(m.ID), sheet.Text(m.Name), sheet.Day(m.AsOf)}, c.row(&m.Total)...))
		}
	}
	return []sheet.Page{periods, members}
}

// Pick returns the page of that name, such as room_types, or the first for no name.
func Pick(pages []sheet.Page, name string) (sheet.Page, error) {
	var names []string
	for _, page := range pages {
		if names = append(names, strings.ReplaceAll(strings.ToLower(page.Name), " ", "_")); name == "" || name == names[len(names)-1] {
			return page, nil
		}
	}
	return sheet.Page{}, hotel.Invalidf("table %q is not one of %s", name, strings.Join(names, ", "))
}

// Page lays out the lift of all the nights, and then of each month.
func (l Lift) Page(months []MonthLift) sheet.Page {
	page := sheet.Page{Name: "Lift", Header: []string{"from", "to", "nights", "revenue", "estimate", "low", "high", "amount", "verdict"}}
	for _, m := range append([]MonthLift{{Lift: l}}, months...) {
		page.Rows = append(page.Rows, []sheet.Cell{sheet.Day(m.From), sheet.Day(m.To), sheet.Int(m.Nights), sheet.Decimal(m.Revenue, -1),
			sheet.Optional(m.Estimate, 4), sheet.Optional(m.Low, 4), sheet.Optional(m.High, 4), sheet.Optional(m.Amount, 0), sheet.Text(string(m.Verdict))})
	}
	return page
}

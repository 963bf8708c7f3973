package performance

import (
	"cmp"
	"slices"

	"pricer/hotel"
)

// Portfolio is the business of many properties. Amounts in different currencies are never added.
type Portfolio struct {
	Currencies []RollUp `json:"currencies" doc:"The one with most rooms first."`
}

// RollUp sums the properties of one currency. A figure that any of them lacks is absent, the
// ends of intervals are added, and there are no parts.
type RollUp struct {
	Table
	Properties []Member `json:"properties"`
}

// Member is one property's total in a RollUp.
type Member struct {
	ID    string     `json:"id" example:"resort"`
	Name  string     `json:"name"`
	AsOf  hotel.Date `json:"as_of"`
	Total Period     `json:"total"`
}

// Add takes in a property's report. All must answer one query.
func (p *Portfolio) Add(name string, r *Report) {
	i := slices.IndexFunc(p.Currencies, func(c RollUp) bool { return c.Currency == r.Currency })
	if i < 0 {
		first := RollUp{Table: r.Table}
		first.Periods, first.Total = nil, r.Total.withoutParts()
		for _, period := range r.Periods {
			first.Periods = append(first.Periods, period.withoutParts())
		}
		i, p.Currencies = len(p.Currencies), append(p.Currencies, first)
	} else {
		for j := range r.Periods {
			p.Currencies[i].Periods[j].add(&r.Periods[j], r.money)
		}
		p.Currencies[i].Total.add(&r.Total, r.money)
	}
	p.Currencies[i].Properties = append(p.Currencies[i].Properties, Member{r.Property, name, r.AsOf, r.Total.withoutParts()})
	slices.SortStableFunc(p.Currencies, func(a, b RollUp) int { return cmp.Compare(b.Total.Available, a.Total.Available) })
}

func (p Period) withoutParts() Period {
	p.Segments, p.Channels, p.RoomTypes = []Segment{}, []Channel{}, []RoomType{}
	return p
}

func (p *Period) add(other *Period, money hotel.Currency) {
	p.Figures = *p.plus(&other.Figures, money)
	p.PickupDay, p.PickupWeek, p.Pickup = p.PickupDay.and(other.PickupDay, money), p.PickupWeek.and(other.PickupWeek, money), p.Pickup.and(other.Pickup, money)
	p.LastYear, p.LastYearFinal = p.LastYear.plus(other.LastYear, money), p.LastYearFinal.plus(other.LastYearFinal, money)
	rooms := func(a, b *float64) *float64 { return combine(a, 1, b, 1) }
	revenue := func(a, b *float64) *float64 { return combine(a, 1, b, money.Digits) }
	p.Forecast = Forecast{
		rooms(p.ForecastRooms, other.ForecastRooms), rooms(p.RoomsLow, other.RoomsLow), rooms(p.RoomsHigh, other.RoomsHigh),
		revenue(p.ForecastRevenue, other.ForecastRevenue), revenue(p.RevenueLow, other.RevenueLow), revenue(p.RevenueHigh, other.RevenueHigh),
	}
	p.BudgetRooms, p.BudgetRevenue = rooms(p.BudgetRooms, other.BudgetRooms), revenue(p.BudgetRevenue, other.BudgetRevenue)
	p.setGaps(money)
}

func (s Sales) and(other Sales, money hotel.Currency) Sales {
	return Sales{s.Rooms + other.Rooms, rounded(s.Revenue+other.Revenue, money.Digits)}
}

func (f *Figures) plus(other *Figures, money hotel.Currency) *Figures {
	if f == nil || other == nil {
		return nil
	}
	sum := &Figures{Sales: f.and(other.Sales, money), Available: f.Available + other.Available}
	sum.setRatios(money)
	return sum
}

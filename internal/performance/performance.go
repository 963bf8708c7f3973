// Package performance answers an owner's questions from a morning's records: how each
// period is going, what Pricer's prices earned, and what they would have earned in shadow mode.
// Its answers are in major units of currency.
package performance

import (
	"pricer/features"
	"pricer/hotel"
)

// Report is a hotel's business by period, on one morning.
type Report struct {
	Property string     `json:"property" example:"resort"`
	AsOf     hotel.Date `json:"as_of"`
	Table
}

// Table is periods in one currency, and their sum.
type Table struct {
	Currency string     `json:"currency" example:"EUR"`
	By       Grain      `json:"by" enum:"day,week,month"`
	Since    hotel.Date `json:"since" doc:"The morning from which pickup is counted."`
	Periods  []Period   `json:"periods"`
	Total    Period     `json:"total"`

	money hotel.Currency
}

// Sales are room nights and their revenue.
type Sales struct {
	Rooms   int     `json:"rooms" example:"4210"`
	Revenue float64 `json:"revenue" example:"312450.8"`
}

// Figures are sales with the ratios that follow from them.
type Figures struct {
	Sales
	Available int     `json:"rooms_available" doc:"Room nights that are in order."`
	Occupancy float64 `json:"occupancy" example:"0.726"`
	ADR       float64 `json:"adr" doc:"Revenue over rooms, complimentary ones included."`
	RevPAR    float64 `json:"revpar"`
}

// Period is the business of some nights. Its own figures are those on the books.
type Period struct {
	From hotel.Date `json:"from"`
	To   hotel.Date `json:"to"`
	Figures
	PickupDay  Sales `json:"pickup_day" doc:"Net, since yesterday morning."`
	PickupWeek Sales `json:"pickup_week"`
	Pickup     Sales `json:"pickup" doc:"Net, since the morning of since."`

	LastYear      *Figures `json:"last_year,omitempty" doc:"On the books at the same point last year. Absent where the records do not reach."`
	LastYearFinal *Figures `json:"last_year_final,omitempty"`
	Forecast
	BudgetRooms   *float64 `json:"budget_rooms" doc:"A month's budget is spread evenly over its nights. Null unless every night has one."`
	BudgetRevenue *float64 `json:"budget_revenue"`
	GapRooms      *float64 `json:"budget_gap_rooms" doc:"The forecast less the budget."`
	GapRevenue    *float64 `json:"budget_gap_revenue"`

	Segments  []Segment  `json:"segments"`
	Channels  []Channel  `json:"channels"`
	RoomTypes []RoomType `json:"room_types"`
}

// Sources are what a report is made from.
type Sources struct {
	*features.Morning
	// Outlook runs from the morning on. It is empty if no run has forecast it.
	Outlook []NightForecast
	Budget  []hotel.Budget
}

// Report answers a query that is complete.
func (s Sources) Report(q Query) *Report {
	money := s.Property.Currency
	r := &Report{Property: s.Property.ID, AsOf: s.AsOf, Table: Table{Currency: money.Code, By: q.By, Since: q.Since, money: money}}
	spans := q.By.cut(q.Span)
	for _, span := range spans {
		r.Periods = append(r.Periods, s.period(q, span))
	}
	r.Total = s.period(q, q.Span)
	s.split(q, r)
	return r
}

func (s Sources) period(q Query, span hotel.Span) Period {
	p := Period{From: span.From, To: span.To, Figures: *s.figures(span, s.AsOf), Forecast: s.forecast(span)}
	p.PickupDay, p.PickupWeek, p.Pickup = s.pickup(span, s.AsOf-1), s.pickup(span, s.AsOf-7), s.pickup(span, q.Since)
	then := hotel.Span{From: q.By.lastYear(span.From), To: q.By.lastYear(span.To+1) - 1}
	if morning := q.By.lastYear(s.AsOf); s.Covers(then.From, min(morning, then.From)) {
		p.LastYear = s.figures(then, morning)
	}
	if then.To < s.AsOf && s.Covers(then.From, then.From) {
		p.LastYearFinal = s.figures(then, s.AsOf)
	}
	p.BudgetRooms = s.budget(span, 1, func(b hotel.Budget) (float64, bool) { return planned(b.Rooms) })
	p.BudgetRevenue = s.budget(span, s.Property.Currency.Digits, func(b hotel.Budget) (float64, bool) {
		minor, given := planned(b.Revenue)
		return s.Property.Currency.MajorOf(minor), given
	})
	p.setGaps(s.Property.Currency)
	return p
}

func (s Sources) sum(span hotel.Span, morning hotel.Date) (t tally) {
	for night := span.From; night <= span.To; night++ {
		books := s.Tally(night, morning)
		t.rooms, t.revenue = t.rooms+books.Rooms, t.revenue+books.Revenue
	}
	return t
}

func (s Sources) pickup(span hotel.Span, since hotel.Date) Sales {
	return s.sum(span, s.AsOf).less(s.sum(span, since)).sales(s.Property.Currency)
}

func (s Sources) figures(span hotel.Span, morning hotel.Date) *Figures {
	f := &Figures{Sales: s.sum(span, morning).sales(s.Property.Currency)}
	for _, rooms := range s.Capacity(span.From, span.To.Sub(span.From)+1) {
		f.Available += rooms
	}
	f.setRatios(s.Property.Currency)
	return f
}

func (f *Figures) setRatios(money hotel.Currency) {
	f.Occupancy, f.ADR, f.RevPAR = per(float64(f.Rooms), f.Available, 4), per(f.Revenue, f.Rooms, money.Digits), per(f.Revenue, f.Available, money.Digits)
}

func per(amount float64, rooms, digits int) float64 {
	if rooms == 0 {
		return 0
	}
	return rounded(amount/float64(rooms), digits)
}

func planned[T int | hotel.Money](figure *T) (float64, bool) {
	if figure == nil {
		return 0, false
	}
	return float64(*figure), true
}

// budget returns one figure's budget for span, or nil if a month of it has none.
func (s Sources) budget(span hotel.Span, digits int, figure func(hotel.Budget) (float64, bool)) *float64 {
	sum, nights := 0.0, 0
	for _, b := range s.Budget {
		end := Month.start(b.Month, 1)
		if planned, given := figure(b); given && b.Month <= span.To && span.From < end {
			shared := min(end, span.To+1).Sub(max(b.Month, span.From))
			sum, nights = sum+planned*float64(shared)/float64(end-b.Month), nights+shared
		}
	}
	if nights <= span.To.Sub(span.From) {
		return nil
	}
	return new(rounded(sum, digits))
}

func (p *Period) setGaps(money hotel.Currency) {
	p.GapRooms, p.GapRevenue = combine(p.ForecastRooms, -1, p.BudgetRooms, 1), combine(p.ForecastRevenue, -1, p.BudgetRevenue, money.Digits)
}

// combine returns a + sign·b, which is unknown if either is.
func combine(a *float64, sign float64, b *float64, digits int) *float64 {
	if a == nil || b == nil {
		return nil
	}
	return new(rounded(*a+sign**b, digits))
}

// tally is Sales in minor units, which sum exactly.
type tally struct {
	rooms   int
	revenue hotel.Money
}

func (t tally) less(other tally) tally {
	return tally{t.rooms - other.rooms, t.revenue - other.revenue}
}

func (t tally) sales(money hotel.Currency) Sales { return Sales{t.rooms, money.Major(t.revenue)} }

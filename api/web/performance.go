package web

import (
	"cmp"
	"html/template"
	"net/url"

	"pricer/hotel"
	"pricer/internal/chart"
	"pricer/internal/performance"
)

// periodsView is a table of periods with its charts.
type periodsView struct {
	*performance.Table
	Digits         int
	Revenue, Rooms template.HTML
	// Link is the page's address, ready for one more parameter. It is empty if periods do not open.
	Link string
}

type performanceView struct {
	periodsView
	AsOf hotel.Date
	// Chosen is the period that is split by segment, channel and room type.
	Chosen  *performance.Period
	Figures []figure
}

func (v *visit) periods() (asOf hotel.Date, q performance.Query, err error) {
	f := v.fields()
	q = performance.Query{By: performance.Grain(f.text("by")), Span: hotel.Span{From: f.date("from"), To: f.date("to")}, Since: f.date("since")}
	asOf = cmp.Or(v.LookingBack, f.date("as_of"))
	return asOf, q, f.err
}

// PeriodsLink returns the page's own address with its choice of periods, ready for one more parameter.
func (v *visit) PeriodsLink() string {
	kept := url.Values{}
	for _, name := range []string{"by", "from", "to", "since", "as_of"} {
		kept.Set(name, v.Query(name))
	}
	return "?" + kept.Encode() + "&"
}

func performancePage(v *visit) error {
	asOf, q, err := v.periods()
	if err != nil {
		return err
	}
	r, err := v.desk.Performance(v.ctx(), v.id(), asOf, q)
	if err != nil {
		return err
	}
	if format := v.Query("format"); format != "" {
		return performance.Download(v.w, r.FileName(), format, v.Query("table"), r.Pages())
	}
	page := performanceView{periodsView: newPeriodsView(&r.Table), AsOf: r.AsOf, Chosen: &r.Total}
	page.Link = v.PeriodsLink()
	for i, p := range r.Periods {
		if chosen := v.Query("period"); chosen == p.From.String() || chosen == "" && r.By == performance.Month && p.From <= r.AsOf && r.AsOf <= p.To {
			page.Chosen = &r.Periods[i]
		}
	}
	page.Figures = periodFigures(page.Chosen, v.Snapshot.Property.Currency)
	return show(v, "performance", page)
}

func periodFigures(p *performance.Period, money hotel.Currency) []figure {
	whole, amount := func(x float64) string { return chart.Number(x, 0) }, func(x float64) string { return chart.Number(x, money.Digits) }
	all := []figure{
		{Name: "Revenue", Value: whole(p.Revenue), Unit: money.Code}, {Name: "Occupancy", Value: chart.Percent(p.Occupancy)},
		{Name: "ADR", Value: amount(p.ADR), Unit: money.Code}, {Name: "RevPAR", Value: amount(p.RevPAR), Unit: money.Code},
	}
	if then := p.LastYear; then != nil {
		points := p.Occupancy - then.Occupancy
		all[0].compare(p.Revenue, then.Revenue, whole)
		all[1].Sign, all[1].Change, all[1].LastYear = points, chart.Signed(100*points, 1)+" pts", chart.Percent(then.Occupancy)
		all[2].compare(p.ADR, then.ADR, amount)
		all[3].compare(p.RevPAR, then.RevPAR, amount)
	}
	return all
}

func newPeriodsView(t *performance.Table) periodsView {
	money, _ := hotel.ParseCurrency(t.Currency) // it is a property's
	return periodsView{Table: t, Digits: money.Digits,
		Revenue: periodsChart(t, "Revenue", func(p *performance.Period) measures {
			return measures{func(s performance.Sales) float64 { return s.Revenue }, p.ForecastRevenue, p.RevenueLow, p.RevenueHigh, p.BudgetRevenue}
		}),
		Rooms: periodsChart(t, "Room nights", func(p *performance.Period) measures {
			return measures{func(s performance.Sales) float64 { return float64(s.Rooms) }, p.ForecastRooms, p.RoomsLow, p.RoomsHigh, p.BudgetRooms}
		}),
	}
}

// measures are a period's figures in rooms, or in revenue.
type measures struct {
	of                          func(performance.Sales) float64
	forecast, low, high, budget *float64
}

func periodsChart(t *performance.Table, name string, measure func(*performance.Period) measures) template.HTML {
	const mostTicks = 6
	var books, forecast, low, high, budget, lastYear []chart.Point
	var ticks []chart.Tick
	for i := range t.Periods {
		p := &t.Periods[i]
		m := measure(p)
		add := func(points *[]chart.Point, y *float64) {
			if y != nil {
				*points = append(*points, chart.Point{X: float64(i), Y: *y})
			}
		}
		add(&books, new(m.of(p.Sales)))
		add(&forecast, m.forecast)
		add(&low, m.low)
		add(&high, m.high)
		add(&budget, m.budget)
		if p.LastYearFinal != nil {
			add(&lastYear, new(m.of(p.LastYearFinal.Sales)))
		}
		if layout := "2 Jan"; i%((len(t.Periods)-1)/mostTicks+1) == 0 {
			if t.By == performance.Month {
				layout = "Jan 06"
			}
			ticks = append(ticks, chart.Tick{At: float64(i), Label: p.From.Time().Format(layout)})
		}
	}
	return chart.Lines{About: name + " by " + string(t.By), XTicks: ticks, YLabel: chart.Compact, FromZero: true, Series: []chart.Series{
		{Name: "On the books", Tone: chart.Main, Points: books},
		{Name: "Forecast", Tone: chart.Main, Points: forecast, Dashed: true},
		{Name: "Budget", Tone: chart.Warm, Points: budget},
		{Name: "Last year, final", Tone: chart.Muted, Points: lastYear},
		{Name: "80% interval", Tone: chart.Main, Points: high, Lower: low},
	}}.Draw()
}

type rollUpView struct {
	periodsView
	Properties []performance.Member
}

func portfolioPerformancePage(v *visit) error {
	if v.Key.Property != "" {
		return v.redirect(propertyLink(v.Key.Property) + "/performance")
	}
	asOf, q, err := v.periods()
	if err != nil {
		return err
	}
	p, err := v.desk.PortfolioPerformance(v.ctx(), v.Key, asOf, q)
	if err != nil {
		return err
	}
	if format := v.Query("format"); format != "" {
		return performance.Download(v.w, "portfolio-performance", format, v.Query("table"), p.Pages())
	}
	var page []rollUpView
	for i := range p.Currencies {
		page = append(page, rollUpView{newPeriodsView(&p.Currencies[i].Table), p.Currencies[i].Properties})
	}
	return show(v, "rollup", page)
}

// goodOrBad returns the class that colours a gain or a loss.
func goodOrBad(x float64) string {
	if x < 0 {
		return "bad"
	}
	return "good"
}

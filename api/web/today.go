package web

import (
	"html/template"

	"pricer/hotel"
	"pricer/internal/chart"
	"pricer/internal/desk"
	"pricer/internal/serving"
)

type todayView struct {
	*desk.Today
	Steps            []step
	StandIn          *serving.StandIn
	Figures          []figure
	Occupancy, Rates template.HTML
}

// step is a check, with the page on which it is mended.
type step struct {
	Name, Path string
	desk.Check
}

// figure is a headline number beside last year's.
type figure struct {
	Name, Value, Unit string
	// Change and LastYear are empty when last year is unknown.
	Change, LastYear string
	Sign             float64
}

func todayPage(v *visit) error {
	today, err := v.desk.Today(v.ctx(), v.Snapshot)
	if err != nil {
		return err
	}
	checks := today.Checks
	page := todayView{Today: today, Steps: []step{{"Import", "/setup", checks.Import}, {"Run", "/setup", checks.Run}, {"Delivery", "/connections", checks.Delivery}}}
	if checks.Run.Summary == desk.AwaitingApproval {
		page.Steps[1].Path = "/act"
	} else if v.Snapshot.Held != 0 {
		page.Steps[1].Detail = "The checks held the run."
	}
	if v.Snapshot.Calendar == nil {
		return show(v, "today", page)
	}
	rates, err := v.Snapshot.Rates("", v.desk.Now())
	if err != nil {
		return err
	}
	const ahead = 60
	page.StandIn, page.Figures = rates.StandIn, figures(today.ThisYear, today.LastYear, today.Currency)
	page.Occupancy, page.Rates = occupancyChart(v.Snapshot, ahead), ratesChart(rates.Rates[:ahead])
	return show(v, "today", page)
}

func figures(now, then *desk.Trading, currency string) []figure {
	money, _ := hotel.ParseCurrency(currency) // it is a property's
	amount := func(x float64) string { return chart.Number(x, money.Digits) }
	all := []figure{
		{Name: "Occupancy", Value: chart.Percent(now.Occupancy)},
		{Name: "ADR", Value: amount(now.ADR), Unit: currency},
		{Name: "RevPAR", Value: amount(now.RevPAR), Unit: currency},
		{Name: "Pickup, 7 days", Value: chart.Signed(float64(now.Week.Net), 0), Unit: "room nights"},
	}
	if then == nil {
		return all
	}
	points, rooms := now.Occupancy-then.Occupancy, float64(now.Week.Net-then.Week.Net)
	all[0].Sign, all[0].Change, all[0].LastYear = points, chart.Signed(100*points, 1)+" pts", chart.Percent(then.Occupancy)
	all[1].compare(now.ADR, then.ADR, amount)
	all[2].compare(now.RevPAR, then.RevPAR, amount)
	all[3].Sign, all[3].Change, all[3].LastYear = rooms, chart.Signed(rooms, 0), chart.Signed(float64(then.Week.Net), 0)
	return all
}

func (f *figure) compare(now, then float64, write func(float64) string) {
	if f.LastYear = write(then); then > 0 {
		f.Sign, f.Change = now-then, chart.Change(now/then-1)
	}
}

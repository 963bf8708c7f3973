package web

import (
	"html/template"

	"pricer/hotel"
	"pricer/internal/chart"
	"pricer/internal/performance"
)

// liftView is an estimate, and its chart by month.
type liftView struct {
	performance.Lift
	Title, Currency, Method string
	Chart                   template.HTML
}

func newLiftView(title, currency, method string, l performance.Lift, months []performance.MonthLift) liftView {
	page := liftView{Lift: l, Title: title, Currency: currency, Method: method}
	if !l.Known() {
		return page
	}
	ranges := []chart.Range{{Name: "All nights", Tone: chart.Main, Low: *l.Low, Value: *l.Estimate, High: *l.High}}
	for _, m := range months {
		ranges = append(ranges, chart.Range{Name: m.From.Time().Format("Jan 2006"), Tone: chart.Muted, Low: *m.Low, Value: *m.Estimate, High: *m.High})
	}
	page.Chart = chart.Ranges{About: title + ", by month", Ranges: ranges, XTitle: "Estimate and 90% interval", Label: chart.RoundPercent}.Draw()
	return page
}

func (v *visit) span() (hotel.Span, error) {
	f := v.fields()
	span := hotel.Span{From: f.date("from"), To: f.date("to")}
	return span, f.err
}

type impactView struct {
	*performance.Impact
	View liftView
}

func impactPage(v *visit) error {
	span, err := v.span()
	if err != nil {
		return err
	}
	r, err := v.desk.Impact(v.ctx(), v.id(), span)
	if err != nil {
		return err
	}
	return show(v, "impact", impactView{r, newLiftView("Revenue over selling at base BAR", r.Currency, r.Method, r.Lift, r.Months)})
}

type shadowView struct {
	*performance.Shadow
	View  liftView
	Chart template.HTML
}

func shadowPage(v *visit) error {
	const ahead = 90
	span, err := v.span()
	if err != nil {
		return err
	}
	if run := v.Snapshot.Latest().Run; span == (hotel.Span{}) && run.AsOf != 0 {
		span.To = run.AsOf + ahead
	}
	r, err := v.desk.Shadow(v.ctx(), v.id(), span)
	if err != nil {
		return err
	}
	var ours, theirs []chart.Point
	var ticks []chart.Tick
	for i, n := range r.Rates {
		if ours = append(ours, chart.Point{X: float64(n.Date), Y: n.Pricer}); n.Charged != nil {
			theirs = append(theirs, chart.Point{X: float64(n.Date), Y: *n.Charged})
		}
		if i%(len(r.Rates)/6+1) == 0 {
			ticks = append(ticks, chart.Tick{At: float64(n.Date), Label: n.Date.Time().Format("2 Jan")})
		}
	}
	prices := chart.Lines{About: "Pricer’s rates and yours, by night", XTicks: ticks, YLabel: chart.Compact,
		Series: []chart.Series{{Name: "Pricer", Tone: chart.Main, Points: ours}, {Name: "Yours", Tone: chart.Muted, Points: theirs}}}
	return show(v, "shadow", shadowView{r, newLiftView("What Pricer’s prices would have changed", r.Currency, r.Method, r.Lift, r.Months), prices.Draw()})
}

package web

import (
	"html/template"
	"slices"
	"strconv"

	"pricer/hotel"
	"pricer/internal/chart"
	"pricer/internal/desk"
	"pricer/internal/serving"
	"pricer/pricing"
)

func on(date hotel.Date, y float64) chart.Point { return chart.Point{X: float64(date), Y: y} }

// dateTicks labels up to five days from first to last, whole weeks apart if they are many.
func dateTicks(first, last hotel.Date) (ticks []chart.Tick) {
	step := max(1, (last.Sub(first)+3)/4)
	if step > 7 {
		step -= step % 7
	}
	for day := first; day <= last; day = day.Add(step) {
		ticks = append(ticks, chart.Tick{At: float64(day), Label: day.Time().Format("2 Jan")})
	}
	return ticks
}

func occupancyChart(s *serving.Snapshot, nights int) template.HTML {
	var books, forecast, lastYear []chart.Point
	add := func(line *[]chart.Point, night hotel.Date, rooms *float64) {
		if rooms != nil {
			*line = append(*line, on(night, *rooms/float64(s.Property.Rooms)))
		}
	}
	for _, n := range s.Calendar.Nights[:nights] {
		add(&books, n.State.Date, n.State.RoomsTY)
		add(&forecast, n.State.Date, n.State.ForecastTY)
		add(&lastYear, n.State.Date, n.State.FinalLY)
	}
	return chart.Lines{
		About: "Occupancy of the coming nights. The calendar has the figures.", FromZero: true,
		XTicks: dateTicks(s.Calendar.AsOf, s.Calendar.AsOf.Add(nights-1)), YLabel: chart.RoundPercent,
		Series: []chart.Series{
			{Name: "On the books", Tone: chart.Main, Points: books},
			{Name: "Forecast", Tone: chart.Main, Points: forecast, Dashed: true},
			{Name: "Last year, final", Tone: chart.Muted, Points: lastYear, Dashed: true},
		},
	}.Draw()
}

// priceChart draws a rate against its base over some days.
func priceChart(about string, served, base []chart.Point) template.HTML {
	if len(served) < 2 {
		return ""
	}
	return chart.Lines{
		About: about, XTicks: dateTicks(hotel.Date(served[0].X), hotel.Date(served[len(served)-1].X)), YLabel: chart.Compact,
		Series: []chart.Series{{Name: "Live rate", Tone: chart.Warm, Points: served}, {Name: "Base BAR", Tone: chart.Muted, Points: base, Dashed: true}},
	}.Draw()
}

func ratesChart(rates []serving.Rate) template.HTML {
	var served, base []chart.Point
	for _, r := range rates {
		served, base = append(served, on(r.Date, r.Rate)), append(base, on(r.Date, r.BaseBAR))
	}
	return priceChart("Rates of the coming nights. The calendar has the figures.", served, base)
}

func priceHistoryChart(prices []desk.PastPrice) template.HTML {
	var served, base []chart.Point
	for _, p := range prices {
		served, base = append(served, on(p.AsOf, p.Rate)), append(base, on(p.AsOf, p.BaseBAR))
	}
	return priceChart("The night's rate on each morning so far.", served, base)
}

// bookingCurve runs towards the night, and joins today's books to the forecast.
func bookingCurve(h *desk.NightHistory, forecast pricing.Outlook) template.HTML {
	line := func(curve []desk.BooksPoint) (points []chart.Point) {
		for _, p := range curve {
			points = append(points, chart.Point{X: float64(-p.DaysOut), Y: float64(p.Rooms)})
		}
		return points
	}
	books := line(h.Curve)
	series := []chart.Series{{Name: "This year", Tone: chart.Main, Points: books}, {Name: "Last year", Tone: chart.Muted, Points: line(h.LastYear)}}
	if forecast.Known {
		to := func(rooms float64) []chart.Point { return []chart.Point{books[len(books)-1], {X: 1, Y: rooms}} }
		series = slices.Insert(series, 1,
			chart.Series{Name: "Forecast", Tone: chart.Main, Points: to(forecast.Rooms), Dashed: true},
			chart.Series{Name: "80% range", Tone: chart.Main, Points: to(forecast.High), Lower: to(forecast.Low)})
	}
	var ticks []chart.Tick
	for daysOut, start := 0, h.Curve[0].DaysOut; daysOut <= start; daysOut += 30 * (1 + start/200) {
		ticks = append(ticks, chart.Tick{At: float64(-daysOut), Label: strconv.Itoa(daysOut)})
	}
	return chart.Lines{
		About: "Rooms on the books as the night comes closer, this year and last.", Series: series,
		XTitle: "Days before the night", XTicks: ticks, YLabel: chart.Compact, FromZero: true, LeastSpan: 5,
	}.Draw()
}

package performance_test

import (
	"math"
	"testing"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/performance"
	"pricer/internal/sharedtest"
	"pricer/pricing"
	"pricer/zakrules"
)

// takings sums the revenue of the nights of span that was on the books on a morning, straight from the reservations.
func takings(reservations []hotel.Reservation, span hotel.Span, morning hotel.Date) (sum float64) {
	for i := range reservations {
		r := &reservations[i]
		if left, leaves := r.LeavesOn(); r.BookedOn < morning && (!leaves || left >= morning) && r.Nights() > 0 {
			sum += float64(max(0, min(r.Departure, span.To+1)-max(r.Arrival, span.From))) * float64(r.Total) / float64(r.Nights()) / 100
		}
	}
	return sum
}

// The baseline is the books plus last year's pickup, which misses by 4.6%.
func TestRevenueForecastOfTheResort(t *testing.T) {
	t.Parallel()
	p, h := sharedtest.ResortProperty(), hotel.History{Reservations: sharedtest.Resort(t)}
	const months = 11
	var ours, baseline float64
	held := 0
	for i := range months {
		first := hotel.NewDate(2016, 10, 1).Time().AddDate(0, i, 0)
		month := hotel.Span{From: hotel.DateOf(first), To: hotel.DateOf(first.AddDate(0, 1, -1))}
		m := features.NewMorning(p, h, month.From-14)
		models := &pricing.Models{Demand: pricing.TrainDemand(m), Expert: &pricing.Expert{}}
		c, err := pricing.Price(pricing.Run{Morning: m, Table: zakrules.Default(), Models: models, Policies: []pricing.Policy{pricing.Zak{}}, Nights: 60})
		if err != nil {
			t.Fatal(err)
		}
		f := performance.Sources{Morning: m, Outlook: performance.Revenues(m, models.Demand.Model, c, nil)}.Report(performance.Query{By: performance.Month, Span: month}).Total
		then, final := hotel.Span{From: month.From.LastYear(), To: month.To.LastYear()}, takings(h.Reservations, month, hotel.MaxDate)
		naive := takings(h.Reservations, month, m.AsOf) + takings(h.Reservations, then, hotel.MaxDate) - takings(h.Reservations, then, m.AsOf.LastYear())
		ours, baseline = ours+math.Abs(*f.ForecastRevenue/final-1)/months, baseline+math.Abs(naive/final-1)/months
		if *f.RevenueLow <= final && final <= *f.RevenueHigh {
			held++
		}
		all := features.NewMorning(p, h, month.To+30)
		t.Logf("%s: revenue %+.1f%% (%+.1f%% to %+.1f%%), rooms %+.1f%%, baseline %+.1f%%", month.From, 100*(*f.ForecastRevenue/final-1), 100*(*f.RevenueLow/final-1), 100*(*f.RevenueHigh/final-1),
			100*(*f.ForecastRooms/float64(performance.Sources{Morning: all}.Report(performance.Query{By: performance.Month, Span: month}).Total.Rooms)-1), 100*(naive/final-1))
	}
	t.Logf("mean error %.2f%%, baseline %.2f%%; the 80%% interval held %d of %d", 100*ours, 100*baseline, held, months)
	if ours > 0.75*baseline {
		t.Errorf("the mean error is %.2f%%, over three quarters of the baseline's %.2f%%", 100*ours, 100*baseline)
	}
}

package backtest_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"testing"

	"pricer/hotel"
	"pricer/internal/backtest"
	"pricer/internal/hoteltest"
	"pricer/internal/sharedtest"
)

var today = hotel.NewDate(2026, 1, 1)

func run(t *testing.T, p hotel.Property, h hotel.History, o backtest.Options) *backtest.Report {
	t.Helper()
	o.AsOf = today
	r, err := backtest.Run(t.Context(), p, h, o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// The baselines' errors and LightGBM's mean of 7.45 were worked out apart from Pricer.
func TestResortBeatsGradientBoostingByATenth(t *testing.T) {
	t.Parallel()
	r := run(t, sharedtest.ResortProperty(), hotel.History{Reservations: sharedtest.Resort(t)}, backtest.Options{RefitDays: 14})
	if r.From != hotel.NewDate(2016, 9, 1) || r.To != hotel.NewDate(2017, 8, 31) {
		t.Fatalf("the default span is %s to %s", r.From, r.To)
	}
	recent := []float64{3.42, 7.73, 10.88, 14.51, 19.39, 25.19}
	lastYear := []float64{3.50, 6.71, 9.00, 10.84, 13.49, 14.77}
	for i, h := range r.Horizons {
		if h.Nights != 365 || math.Abs(*h.RecentPickup-recent[i]) > 0.005 || math.Abs(*h.LastYearPickup-lastYear[i]) > 0.005 {
			t.Errorf("%d days out: %d nights with pickup errors %.2f and %.2f, want 365, %v and %v",
				h.DaysOut, h.Nights, *h.RecentPickup, *h.LastYearPickup, recent[i], lastYear[i])
		}
		if *h.Coverage < 0.73 || *h.Coverage > 0.87 {
			t.Errorf("%d days out: the 80%% interval covers %.2f", h.DaysOut, *h.Coverage)
		}
	}
	if *r.Mean.Forecast > 6.45 {
		t.Errorf("mean absolute error = %.2f, want at most 6.45", *r.Mean.Forecast)
	}
}

func TestCityWithAWeakFirstSeason(t *testing.T) {
	t.Parallel()
	city := hoteltest.City(7)
	city.Rooms = 80
	p, h := city.Make()
	r := run(t, p, h, backtest.Options{RefitDays: 28})
	if best := min(*r.Mean.RecentPickup, *r.Mean.LastYearPickup); *r.Mean.Forecast > 0.8*best {
		t.Errorf("error %.2f is not a fifth under pickup's %.2f", *r.Mean.Forecast, best)
	}
	if *r.Mean.Coverage < 0.73 || *r.Mean.Coverage > 0.87 {
		t.Errorf("the 80%% interval covers %.2f", *r.Mean.Coverage)
	}
	for _, b := range r.Cancellations {
		if b.Rooms > 2000 && math.Abs(b.Predicted-b.Actual) > 0.08 {
			t.Errorf("of %d rooms given %.2f to cancel, %.2f did", b.Rooms, b.Predicted, b.Actual)
		}
	}
}

var inn = hoteltest.Hotel{Seed: 1, Rooms: 12, Nights: 90, Demand: 0.6}

func TestYoungHotelHasNoLastYear(t *testing.T) {
	t.Parallel()
	p, h := inn.Make()
	r := run(t, p, h, backtest.Options{})
	if r.Mean.LastYear != nil || r.Mean.LastYearPickup != nil || r.Mean.RecentPickup == nil {
		t.Errorf("baselines = %+v, want recent pickup alone", r.Mean)
	}
	if far := r.Horizons[5]; far.Nights != 0 || far.Forecast != nil || r.Pages()[0].Rows[5][2].String() != "" {
		t.Errorf("90 days out = %+v, want nothing", far)
	}
	if again := run(t, p, h, backtest.Options{}); !reflect.DeepEqual(r, again) {
		t.Error("a second run gave another report")
	}
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	p, h := inn.Make()
	for name, o := range map[string]backtest.Options{
		"no reservations yet": {AsOf: hotel.MinDate},
		"a night to come":     {AsOf: hoteltest.Opening + 60, To: hoteltest.Opening + 60},
		"backwards":           {AsOf: today, From: hoteltest.Opening + 50, To: hoteltest.Opening + 40},
		"before the history":  {AsOf: today, From: hoteltest.Opening - 30},
		"after the history":   {AsOf: today, To: hoteltest.Opening + 400},
		"too early":           {AsOf: today, From: hoteltest.Opening + 2, To: hoteltest.Opening + 6},
		"negative refit":      {AsOf: today, RefitDays: -1},
	} {
		if _, err := backtest.Run(t.Context(), p, h, o); !errors.Is(err, hotel.ErrInvalid) {
			t.Errorf("%s: error = %v, want invalid", name, err)
		}
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := backtest.Run(stopped, p, h, backtest.Options{AsOf: today}); !errors.Is(err, context.Canceled) {
		t.Errorf("after an interrupt: error = %v", err)
	}
}

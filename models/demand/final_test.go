package demand_test

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/hoteltest"
	"pricer/internal/sharedtest"
	"pricer/models/demand"
)

const opening = hoteltest.Opening

func fit(t rapid.TB, m *features.Morning) *demand.Model {
	t.Helper()
	model, err := demand.Fit(m)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func finals(model *demand.Model, m *features.Morning) []demand.Final {
	guests := &model.Belief(0, 1).Guests
	return model.Finals(m, model.Forecast(m, hotel.Horizon, guests), guests)
}

// year fits on a morning and forecasts its year, which must be in order.
func year(t rapid.TB, p hotel.Property, h hotel.History, asOf hotel.Date) []demand.Final {
	t.Helper()
	m := features.NewMorning(p, h, asOf)
	forecasts := finals(fit(t, m), m)
	for i, f := range forecasts {
		ordered := 0 <= f.Low && f.Low <= f.Rooms && f.Rooms <= f.High && f.High <= float64(p.Rooms)
		if !ordered || !(math.Abs(floats.Sum(f.Held[:])+floats.Sum(f.Pickup[:])-f.Rooms) < 1e-6) {
			t.Fatalf("%d days out in a hotel of %d rooms: %+v", i, p.Rooms, f)
		}
	}
	return forecasts
}

// meanError scores forecasts for the nights from first on against what happened.
func meanError(forecasts []demand.Final, h hotel.History, first hotel.Date) (mean float64) {
	final := features.NewBooks(h.Reservations, hotel.MaxDate)
	for i, f := range forecasts {
		mean += math.Abs(f.Rooms-float64(final.Final(first.Add(i)))) / float64(len(forecasts))
	}
	return mean
}

func TestAnySizeAndAge(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		rooms, history int
		within         float64 // mean error over the year, as a share of the hotel
	}{{10, 60, 0.25}, {10, 730, 0.2}, {150, 60, 0.2}, {150, 730, 0.12}, {2000, 60, 0.2}} {
		p, h := hoteltest.Hotel{Seed: 11, Rooms: c.rooms, Nights: c.history + hotel.Horizon, Demand: 0.6, Swing: 0.2, NoTraits: true}.Make()
		asOf := opening.Add(c.history)
		if got := meanError(year(t, p, h, asOf), h, asOf) / float64(c.rooms); got > c.within {
			t.Errorf("%d rooms after %d nights: error %.2f of the hotel, want at most %v", c.rooms, c.history, got, c.within)
		}
	}
}

func TestTooLittleHistoryIsUnknown(t *testing.T) {
	t.Parallel()
	p, h := hoteltest.Hotel{Seed: 1, Rooms: 30, Nights: 100, Demand: 0.6}.Make()
	for name, asOf := range map[string]hotel.Date{"no books": hotel.MinDate, "not open": opening - 5, "first week": opening + 7, "long gone": opening + 3000} {
		if slices.ContainsFunc(year(t, p, h, asOf), func(f demand.Final) bool { return f.Known }) {
			t.Errorf("%s: a night is known", name)
		}
	}
}

func TestNothingFromTheFutureReachesAForecast(t *testing.T) {
	t.Parallel()
	city := hoteltest.City(3)
	city.Rooms = 60
	p, h := city.Make()
	asOf := opening + 450
	var then hotel.History
	for _, r := range h.Reservations {
		if r.CancelledOn >= asOf {
			r.Status, r.CancelledOn = hotel.Confirmed, 0
		}
		if r.BookedOn < asOf {
			then.Reservations = append(then.Reservations, r)
		}
	}
	slices.Reverse(then.Reservations)
	if !slices.Equal(year(t, p, h, asOf), year(t, p, then, asOf)) {
		t.Error("later bookings and cancellations, or the order of rows, changed the forecast")
	}
}

func TestStoredModelServesALaterMorning(t *testing.T) {
	t.Parallel()
	p, h := hoteltest.Hotel{Seed: 2, Rooms: 60, Nights: 600, Demand: 0.7, Swing: 0.3, Groups: 0.1}.Make()
	model, stored := fit(t, features.NewMorning(p, h, opening+450)), new(demand.Model)
	text, err := json.Marshal(model)
	if err != nil || json.Unmarshal(text, stored) != nil || !reflect.DeepEqual(model, stored) {
		t.Fatalf("the model did not survive JSON: %v", err)
	}
	later := features.NewMorning(p, h, opening+457)
	stale, fresh := finals(stored, later)[:90], year(t, p, h, later.AsOf)
	if !slices.Equal(stale, finals(model, later)[:90]) {
		t.Error("storing the model changed its forecast")
	}
	for i := range stale {
		if math.Abs(stale[i].Rooms-fresh[i].Rooms) > 3 {
			t.Errorf("%d days out: a week-old model says %.1f, a new one %.1f", i, stale[i].Rooms, fresh[i].Rooms)
		}
	}
}

func TestSteadyFromMorningToMorning(t *testing.T) {
	t.Parallel()
	p, h := hoteltest.Hotel{Seed: 4, Rooms: 100, Nights: 900, Demand: 0.7, Swing: 0.4}.Make()
	yesterday := year(t, p, h, opening+500)
	for day := opening + 501; day < opening+508; day++ {
		today, moved := year(t, p, h, day), 0.0
		for i, f := range yesterday[1:] {
			moved += math.Abs(today[i].Rooms-f.Rooms) / hotel.Year
		}
		if moved > 0.75 {
			t.Errorf("%s: the mean night moved by %.2f of 100 rooms", day, moved)
		}
		yesterday = today
	}
}

func TestListedEventsLineUpAcrossYears(t *testing.T) {
	t.Parallel()
	fair := func(first hotel.Date) hotel.Event { return hotel.Event{Name: "Fair", From: first, To: first + 4} }
	events := []hotel.Event{fair(opening + 200), fair(opening + 200 + hotel.Year + 35)}
	p, h := hoteltest.Hotel{Seed: 5, Rooms: 200, Nights: 700, Demand: 0.45, Events: events}.Make()
	asOf := events[1].From - 60
	listed := meanError(year(t, p, h, asOf)[61:65], h, asOf+61)
	p.Events = nil
	if unlisted := meanError(year(t, p, h, asOf)[61:65], h, asOf+61); listed > 0.7*unlisted {
		t.Errorf("error at the fair is %.1f when listed and %.1f when not", listed, unlisted)
	}
}

func TestClosures(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		closed           func(hotel.Date) bool
		asOf, shut, open hotel.Date
	}{
		"every winter": {func(night hotel.Date) bool { return night.Time().Month() <= time.March },
			hotel.NewDate(2023, 9, 1), hotel.NewDate(2024, 2, 10), hotel.NewDate(2024, 5, 10)},
		"for repairs": {func(night hotel.Date) bool { return night >= opening+450 && night < opening+520 },
			opening + 470, opening + 500, opening + 560},
	} {
		p, h := hoteltest.Hotel{Seed: 6, Rooms: 50, Nights: 800, Demand: 0.7, Closed: c.closed}.Make()
		forecasts := year(t, p, h, c.asOf)
		if shut, open := forecasts[c.shut-c.asOf], forecasts[c.open-c.asOf]; !shut.Known || shut.High != 0 || open.Rooms < 20 {
			t.Errorf("closed %s: shut night %+v, open night %+v", name, shut, open)
		}
	}
}

func TestThePriceOnSaleMovesTheForecast(t *testing.T) {
	t.Parallel()
	p, h := hoteltest.Hotel{Seed: 8, Rooms: 100, Nights: 600, Demand: 0.6}.Make()
	asOf := opening + 450
	// A guest who paid another rate on its day would show that the list was not on sale.
	h.Reservations = slices.DeleteFunc(h.Reservations, func(r hotel.Reservation) bool { return r.BookedOn >= asOf-1 })
	model := fit(t, features.NewMorning(p, h, asOf))
	at := func(rate hotel.Money) []demand.Final {
		h.PriceLists = []hotel.PriceList{{AsOf: asOf - 1, Rates: slices.Repeat([]hotel.Money{rate}, hotel.Horizon),
			Base: slices.Repeat([]hotel.Money{10000}, hotel.Horizon), Tests: make([]float32, hotel.Horizon)}}
		return finals(model, features.NewMorning(p, h, asOf))
	}
	cheap, dear := at(9000), at(12000)
	for daysOut := 30; daysOut < 90; daysOut++ {
		if dear[daysOut].Rooms > cheap[daysOut].Rooms-1 {
			t.Fatalf("%d days out: %.1f rooms at 90 and %.1f at 120", daysOut, cheap[daysOut].Rooms, dear[daysOut].Rooms)
		}
	}
}

func TestGuestsInHouseAreCertain(t *testing.T) {
	t.Parallel()
	p, h := hoteltest.Hotel{Seed: 7, Rooms: 100, Nights: 200, Demand: 0.1}.Make()
	asOf := opening + 260
	h.Reservations = append(h.Reservations, hotel.Reservation{BookedOn: asOf - 9, Arrival: asOf - 1, Departure: asOf + 20, Rooms: 70, Status: hotel.Confirmed})
	if f := year(t, p, h, asOf)[10]; f.Low < 70 {
		t.Errorf("with 70 rooms in house: %+v", f)
	}
}

func TestOddHistoriesGiveOrderedForecasts(t *testing.T) {
	t.Parallel()
	stay := rapid.Custom(func(t *rapid.T) hotel.Reservation {
		r := hotel.Reservation{Arrival: opening.Add(rapid.IntRange(0, 150).Draw(t, "arrival")), Status: hotel.Confirmed,
			Rooms: rapid.IntRange(1, hotel.MaxRooms).Draw(t, "rooms"), Total: hotel.Money(rapid.IntRange(-100, 1e6).Draw(t, "total"))}
		r.BookedOn, r.Departure = r.Arrival.Add(-rapid.IntRange(-5, 900).Draw(t, "lead")), r.Arrival.Add(rapid.IntRange(0, hotel.MaxNights).Draw(t, "nights"))
		if rapid.Bool().Draw(t, "cancelled") {
			r.Status, r.CancelledOn = hotel.Cancelled, r.BookedOn.Add(rapid.IntRange(-5, 900).Draw(t, "after"))
		}
		return r
	})
	for seed := range 60 {
		p := hotel.NewProperty("odd")
		p.Rooms = []int{1, 40, hotel.MaxRooms}[seed%3]
		year(t, p, hotel.History{Reservations: rapid.SliceOfN(stay, 0, 40).Example(seed)}, opening.Add(3*seed))
	}
}

func resort(b *testing.B) *features.Morning {
	return features.NewMorning(sharedtest.ResortProperty(), hotel.History{Reservations: sharedtest.Resort(b)}, hotel.NewDate(2017, 6, 1))
}

func BenchmarkFit(b *testing.B) {
	m := resort(b)
	for b.Loop() {
		fit(b, m)
	}
}

func BenchmarkForecast(b *testing.B) {
	m := resort(b)
	model := fit(b, m)
	for b.Loop() {
		finals(model, m)
	}
}

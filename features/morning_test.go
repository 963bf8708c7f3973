package features_test

import (
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"testing"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/sharedtest"
)

var inn = hotel.Property{ID: "inn", Rooms: 187, Currency: hotel.Currency{Code: "EUR", Digits: 2}}

// steady fills each night from first to last with five rooms booked a month ahead.
func steady(first, last hotel.Date, rate func(night hotel.Date) hotel.Money) (records []hotel.Reservation) {
	for night := first; night <= last; night++ {
		for range 5 {
			records = append(records, hotel.Reservation{BookedOn: night - 30, Arrival: night, Departure: night + 1, Rooms: 1, Total: rate(night), Status: hotel.Confirmed})
		}
	}
	return records
}

func flat(hotel.Date) hotel.Money { return 10000 }

func TestResortStates(t *testing.T) {
	history := hotel.History{Reservations: sharedtest.Resort(t)}
	file, err := os.Open(sharedtest.Path(t, "data/resort-expected.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil || len(rows) < 20 {
		t.Fatal(len(rows), err)
	}
	for _, row := range rows[1:] {
		asOf, _ := hotel.ParseDate(row[0])
		night, _ := hotel.ParseDate(row[1])
		s := features.NewMorning(inn, history, asOf).State(night, asOf, features.Estimates{})
		for i, got := range []*float64{s.RoomsTY, s.RoomsLY, s.PriceTY, s.PriceLY, s.PickupTY, s.PickupLY, s.FinalLY} {
			if want, _ := strconv.ParseFloat(row[3+i], 64); got == nil || math.Abs(*got-want) > 0.00501 {
				t.Errorf("%s as of %s: %s is %v, want %v", night, asOf, rows[0][3+i], got, want)
			}
		}
	}
}

func TestANewHotelIsNotAheadOfLastYear(t *testing.T) {
	records := steady(may(1)-200, may(29), flat)
	stray := stay(func(r *hotel.Reservation) { r.BookedOn, r.Arrival, r.Departure = may(1)-900, may(1)-890, may(1)-889 })
	for _, records := range [][]hotel.Reservation{records, append(records, stray), nil} {
		m := features.NewMorning(inn, hotel.History{Reservations: records}, may(1))
		for _, daysOut := range []int{0, 20, 200, 364} {
			if s := m.State(may(1).Add(daysOut), may(1), features.Estimates{}); s.Factors() != (features.Factors{}) {
				t.Errorf("%d reservations, %d days out: factors %v", len(records), daysOut, s.Factors())
			}
		}
	}
}

func TestALoneBookingLastYearCountsForItsOwnNight(t *testing.T) {
	lone := stay(func(r *hotel.Reservation) {
		r.BookedOn, r.Arrival, r.Departure, r.Rooms = may(1)-400, may(20)-364, may(21)-364, 8
	})
	s := features.NewMorning(inn, hotel.History{Reservations: append(steady(may(1)-200, may(29), flat), lone)}, may(1)).State(may(20), may(1), features.Estimates{})
	if s.RoomsLY == nil || *s.RoomsLY != 8 || s.FinalLY == nil || *s.FinalLY != 8 {
		t.Errorf("got %v and %v", s.RoomsLY, s.FinalLY)
	}
}

func TestTiesAreMinusOne(t *testing.T) {
	p := inn
	p.Elasticity = 1
	m := features.NewMorning(p, hotel.History{
		Reservations:    steady(may(1)-500, may(29), flat),
		CompetitorRates: []hotel.CompetitorRate{{Competitor: "A", Date: may(20), ShoppedOn: may(0), Rate: 10000}},
	}, may(1))
	if s := m.State(may(20), may(1), features.Estimates{Forecast: new(5.0)}); s.Factors() != (features.Factors{-1, -1, -1, -1, -1, -1}) {
		t.Errorf("got %v", s.Factors())
	}
}

func TestUploadsInTheState(t *testing.T) {
	night, asOf := may(25), may(20)
	shop := func(name string, day int, rate hotel.Money) hotel.CompetitorRate {
		return hotel.CompetitorRate{Competitor: name, Date: night, ShoppedOn: may(day), Rate: rate, SoldOut: rate == 0}
	}
	s := features.NewMorning(inn, hotel.History{
		BAR:       []hotel.BAR{{Date: night, Rate: 13020}, {Date: night.LastYear(), Rate: 12640}},
		Forecasts: []hotel.Forecast{{Date: night, MadeOn: may(19), Rooms: 80}, {Date: night, MadeOn: may(2), Rooms: 70}, {Date: night, MadeOn: asOf, Rooms: 90}},
		CompetitorRates: []hotel.CompetitorRate{
			shop("latest wins", 10, 50000), shop("latest wins", 19, 14000), shop("latest wins", 20, 90000),
			shop("14 days old", 6, 15100), shop("15 days old", 5, 100),
			shop("now sold out", 18, 100), shop("now sold out", 19, 0),
		},
	}, asOf).State(night, asOf, features.Estimates{Forecast: new(1.0)})
	if got := [5]float64{s.BaseBAR, *s.PriceTY, *s.PriceLY, *s.ForecastTY, *s.CompetitorRate}; got != [5]float64{130.2, 130.2, 126.4, 80, 145.5} {
		t.Errorf("got %v", got)
	}
}

func TestBuckets(t *testing.T) {
	for daysOut, want := range map[int]string{0: "0-3", 3: "0-3", 4: "4-7", 14: "8-14", 15: "15-21", 30: "22-30", 50: "31-50", 51: "51-70", 90: "71-90", 91: "91+", 364: "91+"} {
		if got := features.BucketOf(daysOut).String(); got != want {
			t.Errorf("%d days out: got %s, want %s", daysOut, got, want)
		}
	}
}

func BenchmarkNewMorning(b *testing.B) {
	history := hotel.History{Reservations: sharedtest.Resort(b)}
	for b.Loop() {
		m := features.NewMorning(inn, history, hotel.NewDate(2017, 3, 1))
		m.BaseBAR(m.AsOf)
	}
}

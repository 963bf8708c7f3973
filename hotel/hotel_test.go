package hotel_test

import (
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"pricer/hotel"
)

func TestDatesAgreeWithTheTimePackage(t *testing.T) {
	for day := time.Date(1990, 1, 1, 0, 0, 0, 0, time.UTC); day.Year() < 2100; day = day.AddDate(0, 0, 11) {
		d, err := hotel.ParseDate(day.Format(time.DateOnly))
		if err != nil || d.Weekday() != day.Weekday() || d.String() != day.Format(time.DateOnly) {
			t.Fatalf("%s reads as %s, a %s, %v", day, d, d.Weekday(), err)
		}
	}
	for _, bad := range []string{"", "2026-02-30", "1/2/2026", "1989-12-31", "2100-01-01"} {
		if _, err := hotel.ParseDate(bad); !errors.Is(err, hotel.ErrInvalid) {
			t.Errorf("%q: got %v", bad, err)
		}
	}
}

func TestLastYearOfALeapDayKeepsTheWeekday(t *testing.T) {
	if got := hotel.NewDate(2028, 2, 29).LastYear(); got.String() != "2027-03-02" || got.Weekday() != time.Tuesday {
		t.Errorf("got %s, a %s", got, got.Weekday())
	}
}

func TestAStayAcrossAClockChangeIsOneNight(t *testing.T) {
	lisbon := hotel.Property{Timezone: "Europe/Lisbon"}
	midnight := func(day int) hotel.Date { return lisbon.Today(time.Date(2024, 10, day, 0, 0, 0, 0, lisbon.Location())) }
	if r := (hotel.Reservation{Arrival: midnight(27), Departure: midnight(28)}); r.Nights() != 1 {
		t.Errorf("got %d nights", r.Nights())
	}
}

func TestTodayIsTheHotelsOwn(t *testing.T) {
	bangkok := hotel.Property{Timezone: "Asia/Bangkok"}
	two, eight := time.Date(2026, 5, 9, 19, 0, 0, 0, time.UTC), time.Date(2026, 5, 10, 1, 0, 0, 0, time.UTC)
	if a, b := bangkok.Today(two), bangkok.Today(eight); a != b || a.String() != "2026-05-10" {
		t.Errorf("02:00 is %s and 08:00 is %s", a, b)
	}
}

func TestMoney(t *testing.T) {
	for _, c := range []struct {
		code              string
		major, adjustment float64
		want              string
	}{
		{"JPY", 12345, 0.07, "13209"},
		{"eur", 15.01, 0, "15.01"},
		{"EUR", 130.2, -0.18, "106.76"},
		{"EUR", 1.005, 0, "1.01"},
		{"EUR", 100.10, 0.15, "115.12"},
		{"KWD", 45.125, 0, "45.125"},
	} {
		money, err := hotel.ParseCurrency(c.code)
		if got := money.Format(money.Money(c.major).Adjust(c.adjustment)); err != nil || got != c.want {
			t.Errorf("%v: got %s, %v", c, got, err)
		}
	}
	for _, wild := range []float64{math.NaN(), math.Inf(1), 1e300, -1e300} {
		if bar := (hotel.BAR{Date: hotel.MinDate, Rate: hotel.Currency{Digits: 2}.Money(wild)}); bar.Validate() == nil {
			t.Errorf("%v passed as a rate", wild)
		}
	}
}

func TestNightsSumToTheTotal(t *testing.T) {
	for total, want := range map[hotel.Money][3]hotel.Money{100: {34, 33, 33}, 101: {34, 34, 33}, -100: {-34, -33, -33}} {
		r := hotel.Reservation{Arrival: 10, Departure: 13, Total: total}
		if got := [3]hotel.Money{r.Revenue(10), r.Revenue(11), r.Revenue(12)}; got != want {
			t.Errorf("%d: got %v", total, got)
		}
	}
}

func TestProductRate(t *testing.T) {
	suite, saver := hotel.Product{Percent: 25, Amount: 1000}, hotel.Product{Percent: -10}
	if got, err := (hotel.Products{}).Rate(10000, suite, saver); err != nil || got != 12150 {
		t.Errorf("(100 × 1.25 + 10) × 0.9 came to %d, %v", got, err)
	}
	if _, err := (hotel.Products{}).Rate(10000, hotel.Product{Amount: -10000}, suite); err == nil {
		t.Error("a free room was priced")
	}
}

func TestValidateNamesTheSetting(t *testing.T) {
	for field, spoil := range map[string]func(*hotel.Property){
		"id":             func(p *hotel.Property) { p.ID = "a/b" },
		"rooms":          func(p *hotel.Property) { p.Rooms = 0 },
		"timezone":       func(p *hotel.Property) { p.Timezone = "Lisbon" },
		"name":           func(p *hotel.Property) { p.Name = "a\x00b" },
		"max_daily_move": func(p *hotel.Property) { p.Guardrails.MaxDailyMove = 15 },
		"min_adjustment": func(p *hotel.Property) { p.Guardrails.MinAdjustment = -30 },
		"max_rate":       func(p *hotel.Property) { p.Guardrails.MinRate, p.Guardrails.MaxRate = 200, 100 },
		"events": func(p *hotel.Property) {
			p.Events = []hotel.Event{{Name: "Fair", From: hotel.MaxDate, To: hotel.MinDate}}
		},
	} {
		p := hotel.NewProperty("inn")
		p.Rooms, p.Currency, p.Timezone = 10, hotel.Currency{Code: "EUR", Digits: 2}, "Europe/Lisbon"
		if err := p.Validate(); err != nil {
			t.Fatal(err)
		}
		spoil(&p)
		if got, ok := errors.AsType[*hotel.Error](p.Validate()); !ok || got.Field != field || !strings.Contains(got.Message, strings.TrimSuffix(field, "s")) {
			t.Errorf("%s: got %+v", field, got)
		}
	}
}

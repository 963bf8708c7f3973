package features_test

import (
	"slices"
	"testing"
	"time"

	"pricer/features"
	"pricer/hotel"
)

func TestBaseSources(t *testing.T) {
	history := hotel.History{BAR: []hotel.BAR{{Date: may(20), Rate: 15000}}, Reservations: steady(may(1)-60, may(1), flat)}
	withSetting := inn
	withSetting.BaseBAR = 12000
	got := []features.Base{
		features.NewMorning(withSetting, history, may(1)).BaseBAR(may(20)),
		features.NewMorning(withSetting, history, may(1)).BaseBAR(may(21)),
		features.NewMorning(inn, history, may(1)).BaseBAR(may(21)),
		features.NewMorning(inn, hotel.History{BAR: history.BAR}, may(1)).BaseBAR(may(300)),
		features.NewMorning(inn, hotel.History{}, may(1)).BaseBAR(may(21)),
	}
	want := []features.Base{{15000, features.Uploaded}, {12000, features.Setting}, {10000, features.Derived}, {15000, features.Derived}, {0, features.Derived}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDerivedBaseFollowsSeasonWeekdayAndGrowthButNoOutlier(t *testing.T) {
	asOf := may(1)
	records := steady(asOf-700, asOf-1, func(night hotel.Date) hotel.Money {
		rate := hotel.Money(10000)
		if month := night.Time().Month(); month >= time.July && month <= time.September {
			rate *= 2
		}
		if night.Weekday() == time.Saturday {
			rate += 5000
		}
		if night >= asOf.LastYear() {
			rate += rate / 10
		}
		return rate
	})
	saturday := hotel.NewDate(2026, 8, 15)
	records = append(records, stay(func(r *hotel.Reservation) {
		r.Arrival, r.Departure, r.Total = saturday.LastYear(), saturday.LastYear()+1, 540000
		r.BookedOn = r.Arrival
	}))
	m := features.NewMorning(inn, hotel.History{Reservations: records}, asOf)
	// Last year's 275, 220 and 110, and a tenth more.
	for night, want := range map[hotel.Date]hotel.Money{saturday: 30250, saturday + 2: 24200, hotel.NewDate(2026, 11, 16): 12100} {
		if got := m.BaseBAR(night).Rate; got != want {
			t.Errorf("%s: got %d, want %d", night, got, want)
		}
	}
}

func TestOwnAdjustmentsNeverFeedBack(t *testing.T) {
	asOf := may(1)
	var lists []hotel.PriceList
	for day := asOf - 150; day < asOf; day += 14 {
		lists = append(lists, hotel.PriceList{AsOf: day, Tests: make([]float32, hotel.Horizon),
			Base: slices.Repeat([]hotel.Money{10000}, hotel.Horizon), Rates: slices.Repeat([]hotel.Money{13000}, hotel.Horizon)})
	}
	for _, paid := range []hotel.Money{13000, 11700, 10000} { // the published rate, a tenth off it, or the hotel's own
		rate := func(night hotel.Date) hotel.Money {
			if night-30 >= lists[0].AsOf {
				return paid
			}
			return 10000
		}
		for _, days := range []hotel.Date{200, 600} {
			m := features.NewMorning(inn, hotel.History{Reservations: steady(asOf-days, asOf+28, rate), PriceLists: lists}, asOf)
			if near, far := m.BaseBAR(asOf+7).Rate, m.BaseBAR(asOf+330).Rate; near != 10000 || far != 10000 {
				t.Errorf("%d days of history, and guests now paying %d: bases %d and %d", days, paid, near, far)
			}
		}
	}
}

func TestOneDearBookingDoesNotSetAWeekday(t *testing.T) {
	long := stay(func(r *hotel.Reservation) { r.Arrival, r.Departure, r.Total = may(12), may(22), 100000 })
	m := features.NewMorning(inn, hotel.History{Reservations: []hotel.Reservation{long, stay(func(r *hotel.Reservation) { r.Total = 39000 })}}, may(10))
	if got := m.BaseBAR(may(20) + 70).Rate; got != 10000 {
		t.Errorf("got %d", got)
	}
}

func TestOneWildRateIsNoNightsBase(t *testing.T) {
	wild := stay(func(r *hotel.Reservation) { r.Total = 540000 })
	for _, others := range [][]hotel.Reservation{steady(may(22), may(23), flat), {stay(func(r *hotel.Reservation) { r.Arrival, r.Departure = may(21), may(22) })}} {
		m := features.NewMorning(inn, hotel.History{Reservations: append(others, wild)}, may(10))
		for night := may(10); night < may(10)+hotel.Horizon; night++ {
			if got := m.BaseBAR(night).Rate; got != 10000 {
				t.Fatalf("beside %d ordinary bookings, %s has a base of %d", len(others), night, got)
			}
		}
	}
}

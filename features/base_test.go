package features_test

import (
	"math"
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

func TestTooFewBookingsGiveNoBase(t *testing.T) {
	cheap := stay(func(r *hotel.Reservation) { r.Arrival, r.Departure, r.Total = may(12), may(37), 25*3000 })
	if got := features.NewMorning(inn, hotel.History{Reservations: []hotel.Reservation{cheap}}, may(10)).BaseBAR(may(20)).Rate; got != 0 {
		t.Errorf("one long stay gives a base of %d", got)
	}
}

func TestOneLongCheapStayOrOneWildRateIsNoNightsBase(t *testing.T) {
	for _, odd := range []hotel.Reservation{
		stay(func(r *hotel.Reservation) { r.Arrival, r.Departure, r.Total = may(12), may(37), 25*3000 }),
		stay(func(r *hotel.Reservation) { r.Total = 540000 }),
	} {
		m := features.NewMorning(inn, hotel.History{Reservations: append(steady(may(22), may(23), flat), odd)}, may(10))
		for night := may(10); night < may(10)+hotel.Horizon; night++ {
			if got := m.BaseBAR(night).Rate; got != 10000 {
				t.Fatalf("beside a stay of %d, %s has a base of %d", odd.Total, night, got)
			}
		}
	}
}

// onSale trades for two years at the hotel's own rates and then for some more under weekly runs that
// add 10% to 30% to the derived base. It returns the base of the next eight weeks over want.
func onSale(years int, pays func(own, base hotel.Money, adjustment float64) hotel.Money, own, want func(hotel.Date) hotel.Money) (ratio float64) {
	start := may(1)
	h := hotel.History{Reservations: steady(start-2*hotel.Year, start+29, own)}
	adjustment := func(night hotel.Date) float64 { return 0.1 + 0.05*float64(night%5) }
	end := start.Add(years * hotel.Year)
	for day := start; day < end; day += 7 {
		m, list := features.NewMorning(inn, h, day), hotel.PriceList{AsOf: day, Tests: make([]float32, 60)}
		for night := day; night < day+60; night++ {
			list.Base, list.Rates = append(list.Base, m.BaseBAR(night).Rate), append(list.Rates, m.BaseBAR(night).Rate.Adjust(adjustment(night)))
		}
		h.PriceLists = append(h.PriceLists, list)
		h.Reservations = append(h.Reservations, steady(day+30, day+36, func(night hotel.Date) hotel.Money {
			return pays(own(night), list.Base[night-day], adjustment(night))
		})...)
	}
	m := features.NewMorning(inn, h, end)
	for night := end; night < end+56; night++ {
		ratio += float64(m.BaseBAR(night).Rate) / float64(want(night)) / 56
	}
	return ratio
}

func TestADerivedBaseFollowsTheMarketAndNotItsOwnAdjustments(t *testing.T) {
	rising := func(night hotel.Date) hotel.Money {
		return hotel.Money(10000 * math.Pow(1.08, float64(max(0, night-may(1)))/hotel.Year))
	}
	for name, ratio := range map[string]float64{
		"our adjustments on a BAR that rises 8% a year": onSale(1, func(own, _ hotel.Money, a float64) hotel.Money { return own.Adjust(a) }, rising, rising),
		"that BAR alone":                onSale(1, func(own, _ hotel.Money, _ float64) hotel.Money { return own }, rising, rising),
		"our rates":                     onSale(2, func(_, base hotel.Money, a float64) hotel.Money { return base.Adjust(a) }, flat, flat),
		"our rates less a plan's tenth": onSale(2, func(_, base hotel.Money, a float64) hotel.Money { return base.Adjust(a).Adjust(-0.1) }, flat, flat),
	} {
		if t.Logf("%s: %.3f", name, ratio); math.Abs(ratio-1) > 0.025 {
			t.Errorf("when guests pay %s, the base ends at %.3f of the right one", name, ratio)
		}
	}
}

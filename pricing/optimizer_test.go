package pricing_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/market"
	"pricer/pricing"
	"pricer/zakrules"
)

// optimized returns the optimiser's prices, from the models given or else from fresh ones.
func optimized(t *testing.T, m *features.Morning, d *pricing.Demand) []pricing.Priced {
	t.Helper()
	return optimizedAfter(t, nil, m, d).Sheet("optimizer").Prices
}

func optimizedAfter(t *testing.T, previous *pricing.Calendar, m *features.Morning, d *pricing.Demand) *pricing.Calendar {
	t.Helper()
	if d == nil {
		d = pricing.TrainDemand(m)
	}
	run := pricing.Run{Morning: m, Previous: previous, Table: zakrules.Default(),
		Models: &pricing.Models{Demand: d, Expert: &pricing.Expert{}}, Policies: []pricing.Policy{pricing.Optimizer{}}}
	c := mustPrice(t, run)
	if failed := c.Sheet("optimizer").Failed; failed != "" {
		t.Fatal(failed)
	}
	return c
}

// steadyInn has 20 rooms at 100, and has sold each night one room at each of the
// given days out for 400 nights. Price tests are off.
func steadyInn(leads ...int) (hotel.Property, hotel.History) {
	p := hotel.NewProperty("inn")
	p.Rooms, p.Currency, p.BaseBAR, p.PriceTests = 20, hotel.Currency{Code: "EUR", Digits: 2}, 10000, false
	var h hotel.History
	for night := runDay - 400; night < runDay+100; night++ {
		for _, lead := range leads {
			h.Reservations = append(h.Reservations, oneNight(night, night.Add(-lead)))
		}
	}
	return p, h
}

func oneNight(night, bookedOn hotel.Date) hotel.Reservation {
	return hotel.Reservation{BookedOn: bookedOn, Arrival: night, Departure: night + 1, Rooms: 1, Total: 10000, Status: hotel.Confirmed}
}

var (
	quietLeads = []int{0, 3, 8, 20, 50}
	busyLeads  = []int{0, 1, 2, 3, 5, 7, 9, 12, 15, 19, 24, 30, 40, 55, 80}
)

func TestThreeBookingsInASmallHotelGiveADampedRise(t *testing.T) {
	t.Parallel()
	p, h := steadyInn(busyLeads...)
	weekOld := pricing.TrainDemand(features.NewMorning(p, h, runDay-7))
	before := optimized(t, features.NewMorning(p, h, runDay), weekOld)
	h.Reservations = append(h.Reservations, slices.Repeat([]hotel.Reservation{oneNight(runDay+35, runDay-1)}, 3)...)
	after := optimized(t, features.NewMorning(p, h, runDay), weekOld)
	rise := after[35].Adjustment - before[35].Adjustment
	t.Logf("%+.3f to %+.3f: %s", before[35].Adjustment, after[35].Adjustment, after[35].Reason)
	if rise < 0.01 || rise > 0.12 || after[35].RoomValue <= before[35].RoomValue || !strings.Contains(after[35].Reason, "the last room is worth") {
		t.Errorf("from %+v to %+v", before[35], after[35])
	}
}

func TestAGroupDoesNotHideASurge(t *testing.T) {
	t.Parallel()
	p, h := steadyInn(slices.Repeat(busyLeads, 4)...)
	p.Rooms = 110
	d := pricing.TrainDemand(features.NewMorning(p, h, runDay-14))
	for day := runDay - 11; day < runDay-1; day++ {
		h.Reservations = append(h.Reservations, oneNight(runDay+45, day), oneNight(runDay+45, day))
	}
	var before pricing.Priced
	for size := 0; size <= 30; size += 10 {
		now := optimized(t, features.NewMorning(p, h, runDay), d)[45]
		if now.RoomValue <= before.RoomValue {
			t.Errorf("a group of %d takes the night from %+v to %+v", size, before, now)
		}
		before, h.Reservations = now, append(h.Reservations, slices.Repeat([]hotel.Reservation{oneNight(runDay+45, runDay-1)}, 10)...)
	}
}

func TestAHotelThatNeverFillsStaysAtItsBARUntilThereIsEvidence(t *testing.T) {
	t.Parallel()
	p, h := steadyInn(quietLeads...)
	for i, priced := range optimized(t, features.NewMorning(p, h, runDay), nil)[:60] {
		if math.Abs(priced.Adjustment) > 0.035 || priced.RoomValue > 50 {
			t.Fatalf("night %d: %+v", i, priced)
		}
	}
}

// Rooms are added one at a time, until the night is oversold by half.
func TestOneMoreRoomNeverLowersANightsPriceOrValue(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			sample, random := market.Small(seed, runDay), rand.New(rand.NewPCG(seed, 1))
			p, h := sample.Property, sample.History
			p.PriceTests = false
			d, night := pricing.TrainDemand(features.NewMorning(p, h, runDay)), 1+random.IntN(40)
			var before pricing.Priced
			for rooms := 0; rooms <= p.Rooms*3/2; {
				m := features.NewMorning(p, h, runDay)
				now := mustPrice(t, pricing.Run{Morning: m, Table: zakrules.Default(), Nights: 60,
					Models: &pricing.Models{Demand: d, Expert: &pricing.Expert{}}, Policies: []pricing.Policy{pricing.Optimizer{}}}).Sheet("optimizer").Prices[night]
				if now.Rate < before.Rate || now.RoomValue < before.RoomValue {
					t.Fatalf("room %d takes the night from %+v to %+v", rooms, before, now)
				}
				r := oneNight(runDay.Add(night), runDay.Add(-1-random.IntN(6)))
				r.Segment = []string{"Short break", "Corporate"}[seed%2]
				before, rooms, h.Reservations = now, m.Rooms(r.Arrival, runDay)+1, append(h.Reservations, r)
			}
			if before.Adjustment < 0.49 || before.RoomValue < before.Rate*9/10 {
				t.Errorf("oversold, the night has %+v", before)
			}
		})
	}
}

func TestContractsRaiseTheValueOfTheRoomsThatAreLeft(t *testing.T) {
	t.Parallel()
	p, h := steadyInn(busyLeads...)
	alone := optimized(t, features.NewMorning(p, h, runDay), nil)[30]
	_, contracts := steadyInn(1, 2, 4, 6, 8, 10, 13)
	for _, r := range contracts.Reservations {
		r.Segment, r.Total = "Corporate", 7000
		h.Reservations = append(h.Reservations, r)
	}
	p.Rooms = 22
	if mixed := optimized(t, features.NewMorning(p, h, runDay), nil)[30]; mixed.RoomValue < alone.RoomValue+1000 || !strings.Contains(mixed.Reason, "Contracts and groups make up 3") {
		t.Errorf("alone %+v, and with contracts %+v", alone, mixed)
	}
}

func TestTheHotelsOwnElasticityMovesPricesButNotOfNightsWithoutData(t *testing.T) {
	t.Parallel()
	p, h := steadyInn(quietLeads...)
	h.Reservations = slices.DeleteFunc(h.Reservations, func(r hotel.Reservation) bool { return r.Arrival > runDay+20 })
	p.Elasticity = 2.5
	elastic := optimized(t, features.NewMorning(p, h, runDay), nil)
	p.Elasticity = 0.4
	inelastic := optimized(t, features.NewMorning(p, h, runDay), nil)
	if low, high := elastic[10].Adjustment, inelastic[10].Adjustment; low > -0.01 || low < -0.2 || high < 0.01 || high > 0.5 {
		t.Errorf("%+.3f for elastic guests and %+.3f for inelastic ones", low, high)
	}
	if want := fmt.Sprintf(" %+.0f%%.", 100*elastic[10].Adjustment); !strings.HasSuffix(elastic[10].Reason, want) {
		t.Errorf("%q does not say that %s", elastic[10].Reason, want)
	}
	for i, priced := range elastic[21:] {
		if priced.Adjustment < 0 {
			t.Fatalf("night %d lies beyond the data, and has %+v", 21+i, priced)
		}
	}
}

func TestWithLittleHistoryOnlyAFullNightLeavesBaseAndTheReasonSaysSo(t *testing.T) {
	t.Parallel()
	p, _ := steadyInn()
	p.PriceTests = true
	h := hotel.History{Reservations: slices.Repeat([]hotel.Reservation{oneNight(runDay+9, runDay-2)}, 19)}
	for i, priced := range optimized(t, features.NewMorning(p, h, runDay), nil) {
		if priced.Adjustment < 0 || (priced.Adjustment > 0.05) != (i == 9) || priced.Test != 0 || !strings.Contains(priced.Reason, "too little history") {
			t.Fatalf("night %d: %+v", i, priced)
		}
	}
}

func TestAWhatIfIsDearerTheFullerItsForecast(t *testing.T) {
	t.Parallel()
	p, _ := steadyInn()
	s := &pricing.Situation{Property: p}
	for _, forecast := range []float64{9, 18, 20, 30} {
		s.States = append(s.States, features.State{DaysOut: 10, BaseBAR: 100, Inputs: features.Inputs{RoomsTY: new(8.0), ForecastTY: new(forecast)}})
	}
	s.States = append(s.States, features.State{DaysOut: 1000, BaseBAR: 100},
		features.State{DaysOut: 10, BaseBAR: 100, Inputs: features.Inputs{RoomsTY: new(20.0), ForecastTY: new(20.0)}})
	got, err := pricing.Propose(pricing.Optimizer{}, s)
	if err != nil {
		t.Fatal(err)
	}
	if math.Abs(got[0].Adjustment) > 0.035 || got[1].Adjustment <= 0 || got[2].Adjustment <= got[1].Adjustment || got[3].Adjustment <= got[2].Adjustment || math.Abs(got[4].Adjustment) > 0.035 {
		t.Errorf("%+v", got)
	}
	if full := got[5]; full.Adjustment <= 0 || strings.Contains(full.Reason, "to spare") {
		t.Errorf("a full night has %+v", full)
	}
}

func TestWithoutItsModelTheOptimizerSaysSo(t *testing.T) {
	t.Parallel()
	sample := market.Small(2, runDay)
	c := mustPrice(t, pricing.Run{Morning: features.NewMorning(sample.Property, sample.History, runDay), Table: zakrules.Default(),
		Models: &pricing.Models{Demand: &pricing.Demand{}, Expert: &pricing.Expert{}}, Policies: []pricing.Policy{pricing.Optimizer{}}})
	if failed := c.Sheet("optimizer").Failed; !strings.Contains(failed, "retrain") || c.Nights[5].Outlook.Known {
		t.Errorf("failed with %q, and the outlook is %+v", failed, c.Nights[5].Outlook)
	}
}

// Every guest stays two nights, but for a party that nearly fills one night.
func TestARiseThatTheBoundForbidsMovesToTheNightsBesideIt(t *testing.T) {
	t.Parallel()
	p, h := steadyInn(quietLeads...)
	for i := range h.Reservations {
		h.Reservations[i].Departure, h.Reservations[i].Total = h.Reservations[i].Arrival+2, 20000
	}
	h.Reservations = append(h.Reservations, slices.Repeat([]hotel.Reservation{oneNight(runDay+20, runDay-3)}, 15)...)
	d := pricing.TrainDemand(features.NewMorning(p, h, runDay))
	relative, absolute := p, p
	relative.Guardrails.MaxAdjustment, absolute.Guardrails.MaxRate = 0.2, 12000
	for _, p := range []hotel.Property{relative, absolute} {
		bound := optimized(t, features.NewMorning(p, h, runDay), d)
		if bound[20].Rate != 12000 {
			t.Fatalf("the busy night has %+v", bound[20])
		}
		if bound[21].Adjustment < bound[23].Adjustment+0.02 || !strings.Contains(bound[21].Reason, "holds down") {
			t.Errorf("the next night has %+v, and one further off %+v", bound[21], bound[23])
		}
	}
}

// On a base of 100, a max_rate of 110 and a max_adjustment of 10% are the same limit.
func TestRoomsAreValuedUnderTheRateLimitsToo(t *testing.T) {
	t.Parallel()
	p, h := steadyInn(busyLeads...)
	h.Reservations = append(h.Reservations, slices.Repeat([]hotel.Reservation{oneNight(runDay+20, runDay-3)}, 12)...)
	relative, absolute := p, p
	relative.Guardrails.MaxAdjustment, absolute.Guardrails.MaxRate = 0.1, 11000
	value := func(p hotel.Property) hotel.Money {
		return optimized(t, features.NewMorning(p, h, runDay), nil)[20].RoomValue
	}
	if free, byShare, byRate := value(p), value(relative), value(absolute); byShare >= free || byRate != byShare {
		t.Errorf("the last room is worth %d, %d under max_adjustment and %d under max_rate", free, byShare, byRate)
	}
}

package pricing_test

import (
	"math"
	"slices"
	"testing"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/market"
	"pricer/pricing"
	"pricer/zakrules"
)

func controlled(t *testing.T, p hotel.Property, h hotel.History) *pricing.Calendar {
	t.Helper()
	return optimizedAfter(t, nil, features.NewMorning(p, h, runDay), nil)
}

func TestALargerGroupNeverHasALowerBreakEvenRate(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		sample := market.Small(seed, runDay)
		c, dearest := controlled(t, sample.Property, sample.History), hotel.Money(0)
		for arrival := runDay; arrival < runDay+60; arrival += 5 {
			var before pricing.GroupQuote
			for rooms := 1; rooms <= sample.Property.Rooms+3; rooms++ {
				q, err := c.QuoteGroup(arrival, 1+int(arrival%3), rooms)
				if err != nil || q.BreakEven < before.BreakEven || q.Suggested < q.BreakEven || q.Gain(q.BreakEven) != 0 {
					t.Fatalf("%d rooms from %s: %+v after %+v (%v)", rooms, arrival, q, before, err)
				}
				before = q
			}
			if dearest = max(dearest, before.BreakEven); before.Fits {
				t.Errorf("a group larger than the hotel fits on %s", arrival)
			}
		}
		if dearest == 0 {
			t.Error("no group displaces anything")
		}
	}
}

// Six rooms, no cancellations, a price that cannot move, and Poisson demand with a mean of 5 on the day:
// the j-th last room is sold with chance P(demand >= j), and a group displaces just that.
func TestTheBreakEvenRateOfOneNightMatchesTheExactAnswer(t *testing.T) {
	t.Parallel()
	c := pricing.ExactCase(6, 5)
	chances, left := []float64{}, 1.0
	for j, p := 0, math.Exp(-5); j < 6; j, p = j+1, p*5/float64(j+1) {
		left -= p
		chances = append(chances, left)
	}
	for rooms, sum := 1, 0.0; rooms <= 6; rooms++ {
		sum += chances[6-rooms]
		q, err := c.QuoteGroup(c.AsOf, 1, rooms)
		if want := 10000 * sum / float64(rooms); err != nil || math.Abs(float64(q.BreakEven)-want) > 100 {
			t.Errorf("%d rooms break even at %d, want %.0f (%v)", rooms, q.BreakEven, want, err)
		}
	}
}

func TestTakingRoomsOutOfOrderNeverLowersAPrice(t *testing.T) {
	t.Parallel()
	sample := market.Small(10, runDay)
	p, h := sample.Property, sample.History
	p.PriceTests = false
	d := pricing.TrainDemand(features.NewMorning(p, h, runDay))
	before := optimized(t, features.NewMorning(p, h, runDay), d)
	for rooms := 4; rooms <= p.Rooms; rooms += 4 {
		h.OutOfOrder = []hotel.OutOfOrder{{From: runDay + 3, To: runDay + 40, Rooms: rooms}}
		c := optimizedAfter(t, nil, features.NewMorning(p, h, runDay), d)
		for i, now := range c.Sheet("optimizer").Prices {
			n, left := c.Nights[i], p.Rooms
			if 3 <= i && i <= 40 {
				left -= rooms
			}
			if now.Rate < before[i].Rate || n.Controls.SellLimit != left || n.Outlook.High > float64(left) {
				t.Fatalf("%d rooms out, night %d: %+v after %+v, with %+v", rooms, i, now, before[i], n)
			}
		}
	}
}

func TestAClosedSeasonIsNotLearnedAsALowOne(t *testing.T) {
	t.Parallel()
	p, h := steadyInn(busyLeads...)
	from, to := runDay.LastYear()+30, runDay.LastYear()+41
	h.Reservations = slices.DeleteFunc(h.Reservations, func(r hotel.Reservation) bool { return from <= r.Arrival && r.Arrival <= to })
	h.OutOfOrder = []hotel.OutOfOrder{{From: from, To: to, Rooms: p.Rooms}}
	if got := controlled(t, p, h).Nights[35].Outlook.Rooms; math.Abs(got-15) > 0.6 {
		t.Errorf("a year after the closure the forecast is %.1f rooms, want 15", got)
	}
}

func TestAYieldableSegmentIsClosedWhereARoomIsWorthMore(t *testing.T) {
	t.Parallel()
	p, h := steadyInn(busyLeads...)
	_, tours := steadyInn(60)
	for _, r := range tours.Reservations {
		r.Segment, r.Total = "Tours", 6000
		h.Reservations = append(h.Reservations, r)
	}
	h.Reservations = append(h.Reservations, slices.Repeat([]hotel.Reservation{oneNight(runDay+20, runDay-3)}, 13)...)
	p.Segments = []hotel.Segment{{Name: "tours", Kind: hotel.Yieldable}}
	closed := slices.DeleteFunc(controlled(t, p, h).Hurdles(), func(h pricing.Hurdle) bool { return !h.Closes() })
	if len(closed) != 1 || closed[0].Date != runDay+20 || closed[0].Rate != 6000 {
		t.Errorf("closed: %+v", closed)
	}
}

func TestTodaysBookingsRaiseThePriceAndLeaveTheFactors(t *testing.T) {
	t.Parallel()
	p, h := steadyInn(busyLeads...)
	h.Reservations = slices.DeleteFunc(h.Reservations, func(r hotel.Reservation) bool { return r.BookedOn >= runDay })
	m := features.NewMorning(p, h, runDay)
	run := pricing.Run{Morning: m, Table: zakrules.Default(), Policies: []pricing.Policy{pricing.Optimizer{}},
		Models: &pricing.Models{Demand: pricing.TrainDemand(m), Expert: &pricing.Expert{}}}
	before := mustPrice(t, run)
	h.Reservations = append(h.Reservations, slices.Repeat([]hotel.Reservation{oneNight(runDay+10, runDay)}, 8)...)
	run.Now = features.NewMorning(p, h, runDay+1)
	after := mustPrice(t, run)
	was, now := before.Sheet("optimizer").Prices, after.Sheet("optimizer").Prices
	if now[10].Adjustment < was[10].Adjustment+0.1 || now[30].Rate != was[30].Rate || *after.Nights[10].State.RoomsTY != *before.Nights[10].State.RoomsTY {
		t.Errorf("from %+v to %+v", was[10], now[10])
	}
}

// Nine guests in ten stay three nights, and a party has taken most of one night, whose price may not rise.
func TestAMinimumStayIsRecommendedOnlyWherePriceCannotDoTheJob(t *testing.T) {
	t.Parallel()
	p, h := steadyInn(quietLeads...)
	for i := range h.Reservations {
		if r := &h.Reservations[i]; i%11 != 0 {
			r.Departure, r.Total = r.Arrival+3, 30000
		}
	}
	p.Rooms, p.Guardrails.MaxAdjustment = 30, 0
	party := oneNight(runDay+25, runDay-3)
	party.Rooms, party.Total = 24, 24*10000
	h.Reservations = append(h.Reservations, party)
	for i, n := range controlled(t, p, h).Nights[:60] {
		if (n.Controls.MinStay == 2) != (i == 25) {
			t.Errorf("night %d: %+v", i, n.Controls)
		}
	}
}

package demand

import (
	"math"
	"slices"
	"testing"

	"pricer/hotel"
)

func within(t *testing.T, what string, got, want, share float64) {
	t.Helper()
	if math.Abs(got-want) > share*want {
		t.Errorf("%s is %.3f, want %.3f within %.0f%%", what, got, want, 100*share)
	}
}

func TestUsualDemandIsThatAtBaseBARWithNoLimit(t *testing.T) {
	for name, w := range map[string]town{
		"rooms to spare":       {rooms: 200},
		"mostly sold out":      {rooms: 40},
		"a quarter dearer":     {rooms: 200, live: func(float64) float64 { return 1.25 }},
		"published but unused": {rooms: 200, live: func(float64) float64 { return 1.25 }, ignored: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w.arrivals, w.elasticity, w.swing = 30, 1.2, 0.15
			m := w.morning(w.trade())
			d, _, _ := learn(t, m, 1.2)
			usual := 0.0
			for night := today; night < today+hotel.Year; night++ {
				usual += d.usual(&entry{night: night}, nil)[hotel.Public] / hotel.Year
			}
			within(t, "the usual demand", usual, 30*meanStay, 0.06)
			within(t, "the share of one-night stays", d.Kinds[hotel.Public].Stays[2].Alone, 0.5/meanStay, 0.2)
		})
	}
}

func TestCancellationsLeaveTheRoomsThatStay(t *testing.T) {
	t.Parallel()
	w := town{rooms: 200, arrivals: 30, elasticity: 1, cancels: 0.3}
	m := w.morning(w.trade())
	d, _, belief := learn(t, m, 1)
	staying := 0.0
	for _, n := range d.Forecast(m, 50, &belief.Guests) {
		staying += n.Unconstrained() / 50
	}
	within(t, "the forecast", staying, 30*meanStay*(1-0.3*0.92*0.92), 0.06)
}

func TestASurgeIsLearnedFromPaceAndInformsNeighbours(t *testing.T) {
	t.Parallel()
	w := town{rooms: 300, arrivals: 40, elasticity: 1, swing: 0.25, surge: map[hotel.Date]float64{}}
	for night := today + 10; night < today+15; night++ {
		w.surge[night] = 3
	}
	h := w.trade()
	d, _, belief := learn(t, w.morning(h), 1)
	nights := d.Forecast(w.morning(h), 50, &belief.Guests)
	if nights[13].Surge < 2 || math.Abs(nights[30].Surge-1) > 0.3 {
		t.Errorf("surges of %.2f in the event and %.2f far from it, want about 3 and 1", nights[13].Surge, nights[30].Surge)
	}

	// A night's own bookings go missing: it is marked, and its neighbours speak for it.
	h.Reservations = slices.DeleteFunc(h.Reservations, func(r hotel.Reservation) bool { return r.Arrival <= today+13 && today+13 < r.Departure })
	if n := d.Forecast(w.morning(h), 50, &belief.Guests)[13]; !n.Absent || n.Surge < 1.1 {
		t.Errorf("without its bookings the night has absent %v and a surge of %.2f", n.Absent, n.Surge)
	}
}

func TestAListedEventBringsLastYearsDemandToItsNewDates(t *testing.T) {
	t.Parallel()
	fair := []hotel.Event{{Name: "Fair", From: today - 260, To: today - 256}, {Name: "Fair", From: today + 130, To: today + 134}}
	w := town{rooms: 300, arrivals: 40, elasticity: 1, surge: map[hotel.Date]float64{}}
	for night := fair[0].From - 2; night <= fair[0].To; night++ {
		w.surge[night] = 2
	}
	m := w.morning(w.trade())
	m.Property.Events = fair
	d, _, _ := learn(t, m, 1)
	within(t, "this year's fair", d.usual(&entry{night: fair[1].From}, fair)[hotel.Public], 2*40*meanStay, 0.15)
	within(t, "last year's dates", d.usual(&entry{night: fair[0].From + 2 + hotel.Year}, fair)[hotel.Public], 40*meanStay, 0.15)
}

func TestOneGroupFarAheadIsNoSurgeButTheSameRoomsOverAWeekAre(t *testing.T) {
	t.Parallel()
	w := town{rooms: 150, arrivals: 40, elasticity: 1, swing: 0.25}
	h := w.trade()
	d, _, belief := learn(t, w.morning(h), 1)
	surge := func(daysApart int) float64 {
		with := h
		for i := range 8 {
			with.Reservations = append(slices.Clip(with.Reservations), hotel.Reservation{BookedOn: today.Add(-1 - i*daysApart),
				Arrival: today + 55, Departure: today + 58, Rooms: 1, Total: 3 * townBase, Status: hotel.Confirmed})
		}
		return d.Forecast(w.morning(with), 60, &belief.Guests)[56].Surge
	}
	if group, stream := surge(0), surge(1); group > 1.1 || stream < 1.2 {
		t.Errorf("a surge of %.2f from the group and %.2f from the stream", group, stream)
	}
}

func TestANewEventBringsItsUpliftUntilBookingsSayOtherwise(t *testing.T) {
	t.Parallel()
	w := town{rooms: 300, arrivals: 40, elasticity: 1, swing: 0.1}
	m := w.morning(w.trade())
	d, _, belief := learn(t, m, 1)
	plain := d.Forecast(m, 100, &belief.Guests)
	m.Property.Events = []hotel.Event{{Name: "Far", From: today + 90, To: today + 92, Uplift: 1}, {Name: "Near", From: today + 4, To: today + 6, Uplift: 1}}
	listed := d.Forecast(m, 100, &belief.Guests)
	within(t, "the far event's demand", listed[91].Demand(), 2*plain[91].Demand(), 0.03)
	within(t, "the near event's, whose books are as usual", listed[5].Demand(), plain[5].Demand(), 0.2)
}

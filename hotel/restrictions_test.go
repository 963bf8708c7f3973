package hotel_test

import (
	"testing"

	"pgregory.net/rapid"

	"pricer/hotel"
)

func TestANightIsClosedOnceItsBooksReachWhatItMaySell(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		count := func(name string, most int) int { return rapid.IntRange(0, most).Draw(t, name) }
		night, percent := hotel.NewDate(2026, 3, 1), count("max_overbooking", 50)
		property := hotel.Property{Rooms: 1 + count("rooms", 200), MaxOverbooking: float64(percent) / 100}
		out, advised, booked := count("out of order", 220), count("advised", 60), count("booked", 300)
		p := hotel.Publication{PriceList: hotel.PriceList{AsOf: night, Rates: []hotel.Money{100}}, Advice: hotel.Advice{Overbooking: []int{advised}}}
		p.Restrict(&property, []hotel.OutOfOrder{{From: night - 3, To: night, Rooms: out}, {From: night + 1, To: night + 2, Rooms: 7}},
			hotel.Booked{First: night - 1, Rooms: []int{999, booked}})

		inOrder := max(0, property.Rooms-out)
		limit := inOrder + min(advised, inOrder*percent/100)
		if got := p.Restrictions[0]; got != (hotel.Restrictions{SellLimit: limit, Closed: booked >= limit, MinStay: 1}) {
			t.Errorf("got %+v, want a limit of %d", got, limit)
		}
	})
}

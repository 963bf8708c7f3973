package features_test

import (
	"math/rand/v2"
	"reflect"
	"strconv"
	"testing"

	"pricer/features"
	"pricer/hotel"
)

func may(day int) hotel.Date { return hotel.NewDate(2026, 5, day) }

// stay is one room on the night of 20 May at 100, booked on 1 May, after any changes.
func stay(changes ...func(*hotel.Reservation)) hotel.Reservation {
	r := hotel.Reservation{ID: "A", BookedOn: may(1), Arrival: may(20), Departure: may(21), Rooms: 1, Total: 10000, Status: hotel.Confirmed}
	for _, change := range changes {
		change(&r)
	}
	return r
}

func left(status hotel.Status, on hotel.Date) func(*hotel.Reservation) {
	return func(r *hotel.Reservation) { r.Status, r.CancelledOn = status, on }
}

func version(on hotel.Date, rooms int) func(*hotel.Reservation) {
	return func(r *hotel.Reservation) { r.ModifiedOn, r.Rooms = on, rooms }
}

func TestRoomsByMorning(t *testing.T) {
	for name, c := range map[string]struct {
		records []hotel.Reservation
		rooms   map[int]int // by morning in May
	}{
		"cancelled on the 5th":                    {[]hotel.Reservation{stay(left(hotel.Cancelled, may(5)))}, map[int]int{1: 0, 2: 1, 3: 1, 5: 1, 6: 0}},
		"cancelled with no date":                  {[]hotel.Reservation{stay(left(hotel.Cancelled, 0))}, map[int]int{2: 0, 20: 0}},
		"no-show":                                 {[]hotel.Reservation{stay(left(hotel.NoShow, 0))}, map[int]int{20: 1, 21: 0}},
		"two rooms":                               {[]hotel.Reservation{stay(version(0, 2))}, map[int]int{2: 2}},
		"entered after arrival":                   {[]hotel.Reservation{stay(func(r *hotel.Reservation) { r.BookedOn = may(22) })}, map[int]int{22: 0, 23: 1}},
		"versions in any order":                   {[]hotel.Reservation{stay(version(may(12), 3)), stay(), stay(version(may(8), 2))}, map[int]int{8: 1, 9: 2, 12: 2, 13: 3}},
		"only the last version":                   {[]hotel.Reservation{stay(version(may(12), 3))}, map[int]int{1: 0, 2: 3, 13: 3}},
		"cancelled by a version":                  {[]hotel.Reservation{stay(), stay(version(may(8), 1), left(hotel.Cancelled, 0))}, map[int]int{8: 1, 9: 0}},
		"reinstated":                              {[]hotel.Reservation{stay(left(hotel.Cancelled, may(5))), stay(version(may(8), 1))}, map[int]int{5: 1, 6: 0, 9: 1}},
		"cancelled with no date, after a version": {[]hotel.Reservation{stay(left(hotel.Cancelled, 0)), stay(version(may(8), 2))}, map[int]int{9: 0}},
		"cancelled, as a correction, after a version": {
			[]hotel.Reservation{stay(left(hotel.Cancelled, may(10))), stay(version(may(8), 2))}, map[int]int{8: 1, 9: 2, 11: 0}},
	} {
		later := features.NewBooks(c.records, may(31))
		for day, want := range c.rooms {
			if then, since := features.NewBooks(c.records, may(day)).Rooms(may(20), may(day)), later.Rooms(may(20), may(day)); then != want || since != want {
				t.Errorf("%s, on the morning of %d May: %d rooms, and %d in hindsight; want %d", name, day, then, since, want)
			}
		}
	}
}

func TestBooksAgreeWithCountingAndIgnoreOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var records []hotel.Reservation
	for i := range 400 {
		r := hotel.Reservation{ID: strconv.Itoa(i), BookedOn: may(random.IntN(40)), Arrival: may(random.IntN(50)), Rooms: 1 + random.IntN(3), Status: hotel.Confirmed}
		r.Departure = r.Arrival.Add(random.IntN(5))
		r.Total = hotel.Money(random.IntN(3) * 5000 * r.Nights())
		if random.IntN(3) == 0 {
			r.Status, r.CancelledOn = hotel.Cancelled, r.BookedOn.Add(random.IntN(20))
		}
		records = append(records, r)
	}
	books := features.NewBooks(records, may(45))
	for day := range 46 {
		for night := range 55 {
			var rooms int
			var revenue hotel.Money
			for _, r := range records {
				if r.Arrival <= may(night) && may(night) < r.Departure && r.BookedOn < may(day) && (r.CancelledOn == 0 || r.CancelledOn >= may(day)) {
					rooms, revenue = rooms+r.Rooms, revenue+r.Total/hotel.Money(r.Nights())
				}
			}
			if got := books.Tally(may(night), may(day)); got.Rooms != rooms || got.Revenue != revenue {
				t.Fatalf("night %d on morning %d: got %+v, want %d rooms and %d", night, day, got, rooms, revenue)
			}
		}
	}
	shuffled := append([]hotel.Reservation{}, records...)
	random.Shuffle(len(shuffled), reflect.Swapper(shuffled))
	if !reflect.DeepEqual(features.NewBooks(shuffled, may(45)), books) {
		t.Error("the order of the records changed the books")
	}
}

package sharedtest

import (
	"testing"

	"pricer/hotel"
)

// The published figure counts nights up to the last arrival, 2017-08-31.
func TestResortHasItsPublishedRoomNights(t *testing.T) {
	reservations, stayed := Resort(t), 0
	for _, r := range reservations {
		if r.Status == hotel.Confirmed {
			stayed += r.Rooms * min(r.Departure, hotel.NewDate(2017, 9, 1)).Sub(r.Arrival)
		}
	}
	if len(reservations) != 40_060 || stayed != 119_375 {
		t.Errorf("got %d reservations and %d room nights, want 40060 and 119375", len(reservations), stayed)
	}
}

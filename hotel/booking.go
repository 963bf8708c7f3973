package hotel

import (
	"strconv"
	"strings"
)

// Booking is one version of a reservation as it is stored: with all its rooms,
// so that the next export can be set against the whole of it.
type Booking struct {
	Reservation
	// More holds the further rooms or legs of a reservation that came in several
	// rows. If any is cancelled, the first is.
	More []Reservation
	// ModifiedAt orders the versions of one day, of which only the last is kept.
	ModifiedAt int
	// KnownUntil is how far the hotel's activity was known when a cancellation
	// came in. Only an export with later activity can take it back.
	KnownUntil Date
	// Detail is nil for a reservation of one row and one payment.
	Detail *BookingDetail
}

// BookingDetail is what it takes to apply a file that lists only some of a booking's rows.
type BookingDetail struct {
	// RoomNumbers has an entry for each of the Parts, empty where the file gave none.
	RoomNumbers []string `json:"room_numbers,omitempty"`
	// Partial marks a booking whose last export listed only some of its rooms.
	Partial bool `json:"partial,omitempty"`
	// Instalments holds the payments that add up to the price, by their dates.
	Instalments map[string]Money `json:"instalments,omitempty"`
}

// Part is one room or leg of a booking.
type Part struct {
	Reservation
	RoomNumber string
}

// Parts returns a new list of b's rooms and legs.
func (b *Booking) Parts() []Part {
	parts := append(make([]Part, 0, 1+len(b.More)), Part{Reservation: b.Reservation})
	for _, r := range b.More {
		parts = append(parts, Part{Reservation: r})
	}
	if b.Detail != nil {
		for i, number := range b.Detail.RoomNumbers {
			parts[i].RoomNumber = number
		}
	}
	return parts
}

// StandingRooms counts the rooms of the parts that are not cancelled.
func (b *Booking) StandingRooms() (rooms int) {
	if b.Status == Confirmed {
		rooms = b.Rooms
	}
	for i := range b.More {
		if b.More[i].Status == Confirmed {
			rooms += b.More[i].Rooms
		}
	}
	return rooms
}

// Marks inside an id. A hotel's own ids hold no control characters.
const (
	partMark  = "\x1f"
	reuseMark = "\x1e"
)

// Number returns the id as the hotel's system gave it.
func (r *Reservation) Number() string {
	number, _, _ := strings.Cut(r.ID, reuseMark)
	return number
}

// ReusedID returns an id for r that keeps it apart from an earlier reservation with its Number.
func (r *Reservation) ReusedID() string { return r.Number() + reuseMark + r.BookedOn.String() }

// IsUnrelatedTo reports whether two records with one number are too far apart to
// be versions of one reservation: one was booked when the other was over, or
// both the bookings and the stays are the better part of a year apart.
func (r *Reservation) IsUnrelatedTo(other *Reservation) bool {
	const month, season, year = 30, 180, 300
	earlier, later := r, other
	if later.BookedOn < earlier.BookedOn {
		earlier, later = later, earlier
	}
	booked := later.BookedOn.Sub(earlier.BookedOn)
	afterwards := min(later.BookedOn, later.Arrival) > earlier.Departure
	return afterwards && booked >= month || booked >= year && later.Arrival.Sub(earlier.Departure) >= season
}

// Unfold appends to reservations, which holds the first part of every booking,
// the further parts of the bookings that have them. Each gets an id of its own,
// and is emptied in the versions that lack it.
func Unfold(reservations []Reservation, several []Booking) []Reservation {
	type version struct {
		id string
		on Date
	}
	more, most := map[version][]Reservation{}, map[string]int{}
	for _, b := range several {
		more[version{b.ID, b.ModifiedOn}], most[b.ID] = b.More, max(most[b.ID], len(b.More))
	}
	for i, n := 0, len(reservations); i < n && len(several) > 0; i++ {
		first := reservations[i]
		for p := range most[first.ID] {
			part := Reservation{BookedOn: first.BookedOn, Arrival: first.Arrival, Departure: first.Arrival, Rooms: 1, Status: Confirmed}
			if parts := more[version{first.ID, first.ModifiedOn}]; p < len(parts) {
				part = parts[p]
			}
			part.ID, part.ModifiedOn = first.ID+partMark+strconv.Itoa(p+2), first.ModifiedOn
			reservations = append(reservations, part)
		}
	}
	return reservations
}

package hotel

// Status says whether a reservation still stands.
type Status string

// The statuses. Checked-in and checked-out guests are Confirmed.
const (
	Confirmed Status = "confirmed"
	Cancelled Status = "cancelled"
	NoShow    Status = "no_show"
)

// Limits on one reservation.
const (
	MaxNights = 1100
	MaxRooms  = 20000
)

// Traits are what the hotel knew about a booking when it was made, in the
// hotel's own words. They help to predict cancellations, and never name a guest.
type Traits struct {
	Segment      string
	RoomType     string
	Channel      string
	Deposit      string
	CustomerType string
}

// Reservation is one version of a booking. It holds Rooms on each night from
// Arrival up to, not including, Departure; a day use has no nights.
type Reservation struct {
	ID          string
	BookedOn    Date
	Arrival     Date
	Departure   Date
	CancelledOn Date // zero if it stands or the date is unknown
	ModifiedOn  Date // zero for the booking as first made
	Rooms       int
	Total       Money   // room revenue of all rooms and nights
	Nightly     []Money // revenue of all rooms night by night; nil when Total is spread evenly
	Status      Status
	Traits
}

// Nights returns the length of the stay.
func (r *Reservation) Nights() int { return r.Departure.Sub(r.Arrival) }

// Revenue returns what all the rooms pay for one night of the stay. Minor units
// that do not divide evenly go to the first nights, so the nights sum to Total.
func (r *Reservation) Revenue(night Date) Money {
	i := night.Sub(r.Arrival)
	if r.Nightly != nil {
		return r.Nightly[i]
	}
	nights := Money(r.Nights())
	share, rest := r.Total/nights, r.Total%nights
	switch {
	case Money(i) < rest:
		share++
	case Money(i) < -rest:
		share--
	}
	return share
}

// LeavesOn returns the day on which r leaves the books, and false if it stands.
// A no-show without a date leaves on its arrival; a cancellation without one
// leaves on the day it was booked, so it never counts.
func (r *Reservation) LeavesOn() (Date, bool) {
	switch {
	case r.Status == Confirmed:
		return 0, false
	case r.CancelledOn != 0:
		return r.CancelledOn, true
	case r.Status == NoShow:
		return r.Arrival, true
	default:
		return r.BookedOn, true
	}
}

// Validate returns an *Error that names the first field at fault.
func (r *Reservation) Validate() error {
	switch {
	case !r.BookedOn.Valid():
		return badDate("booked_on")
	case !r.Arrival.Valid():
		return badDate("arrival")
	case !r.Departure.Valid():
		return badDate("departure")
	case r.CancelledOn != 0 && !r.CancelledOn.Valid():
		return badDate("cancelled_on")
	case r.ModifiedOn != 0 && !r.ModifiedOn.Valid():
		return badDate("modified_on")
	case r.Departure < r.Arrival:
		return invalidField("departure", "%s is before the arrival, %s", r.Departure, r.Arrival)
	case r.Nights() > MaxNights:
		return invalidField("departure", "a stay of %d nights is over the limit of %d; check the year", r.Nights(), MaxNights)
	case r.Rooms < 1 || r.Rooms > MaxRooms:
		return invalidField("rooms", "%d rooms is not between 1 and %d", r.Rooms, MaxRooms)
	case r.Total < -MaxMoney || r.Total > MaxMoney:
		return invalidField("total", "the amount is too large for a room price")
	case r.Nightly != nil && len(r.Nightly) != r.Nights():
		return invalidField("nightly_rates", "%d rates for %d nights; give one for each night", len(r.Nightly), r.Nights())
	case r.Status != Confirmed && r.Status != Cancelled && r.Status != NoShow:
		return invalidField("status", "status %q is not confirmed, cancelled or no_show", r.Status)
	}
	return nil
}

func badDate(field string) error {
	return invalidField(field, "%s needs a date between %s and %s", field, MinDate, MaxDate)
}

package records

import (
	"cmp"
	"strconv"
	"strings"

	"pricer/hotel"
)

// line is one row of a reservations export: a reservation, one of its rooms, or
// one of its nights.
type line struct {
	hotel.Reservation
	// ModifiedAt is the second of the day ModifiedOn, or zero if it is not known.
	ModifiedAt int
	// RoomNumber, or else RoomKind, tells apart the rooms of one reservation.
	RoomNumber, RoomKind string
	// Uncounted marks a row that does not say how many rooms it is for.
	Uncounted bool
	// Stay is the nights of the whole stay of a row for one night, where the file gives it.
	Stay hotel.Span
	// Instalment is the day of a row that pays a part of the price.
	Instalment hotel.Date
}

// Coverage is what an upload of reservations shows of the export that it came from.
type Coverage struct {
	// ActiveOn is the latest day, up to today, on which one of the reservations
	// was booked, changed or cancelled. The export was made no earlier.
	ActiveOn    hotel.Date
	FirstBooked hotel.Date
	// Nights is what a file with a row for each night covers.
	Arrivals, Departures, Nights hotel.Span
	WithIDs, ListsCancellations  bool

	skippedIDs map[string]bool
}

// ByNight reports whether the file has a row for each night.
func (c *Coverage) ByNight() bool { return c.Nights.To != 0 }

// MayHaveSkipped reports whether a reservation could be among the bad rows that were left out.
func (c *Coverage) MayHaveSkipped(number string) bool {
	return c.skippedIDs[number] || c.skippedIDs[""]
}

func widen(s *hotel.Span, day hotel.Date) {
	*s = hotel.Span{From: min(cmp.Or(s.From, day), day), To: max(s.To, day)}
}

// plainID drops the zeros that lead a number, as a spreadsheet would.
func plainID(id string) string {
	if strings.HasPrefix(id, "0") && strings.Trim(id, "0123456789") == "" {
		return cmp.Or(strings.TrimLeft(id, "0"), "0")
	}
	return id
}

func (u *Upload) addLine(l line) error {
	if err := l.Validate(); err != nil {
		return err
	}
	if err := cmp.Or(checkText("id", l.ID), checkText("segment", l.Segment), checkText("room_type", l.RoomType),
		checkText("channel", l.Channel), checkText("deposit", l.Deposit), checkText("customer_type", l.CustomerType)); err != nil {
		return err
	}
	for _, day := range [...]hotel.Date{l.BookedOn, l.ModifiedOn, l.CancelledOn} {
		if day <= u.Today {
			u.ActiveOn = max(u.ActiveOn, day)
		}
	}
	if u.Report.wantsPreview() {
		u.Report.preview("id booked_on arrival departure rooms total status cancelled_on", l.ID, l.BookedOn.String(), l.Arrival.String(),
			l.Departure.String(), strconv.Itoa(l.Rooms), u.property.Currency.Format(l.Total), string(l.Status), l.CancelledOn.String())
	}
	if l.ID == "" {
		l.ModifiedOn, l.ModifiedAt = 0, 0 // nothing says what it would be a version of
	}
	l.ID, u.FirstBooked = plainID(l.ID), min(cmp.Or(u.FirstBooked, l.BookedOn), l.BookedOn)
	u.WithIDs, u.ListsCancellations = u.WithIDs || l.ID != "", u.ListsCancellations || l.Status == hotel.Cancelled
	widen(&u.Arrivals, l.Arrival)
	widen(&u.Departures, l.Departure)
	return u.lines.add(Key(&l.Reservation), l)
}

// Key returns what a reservation is stored under.
func Key(r *hotel.Reservation) int64 {
	if r.ID == "" {
		return KeyWithoutID(r)
	}
	return keyOf(r.Number())
}

// KeyWithoutID returns what a reservation would be stored under had it come without an id.
func KeyWithoutID(r *hotel.Reservation) int64 { return keyOf("", r.BookedOn, r.Arrival) }

// checkText is hotel.CheckText, but quick for the short ASCII of most rows.
func checkText(field, text string) error {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' || i == hotel.MaxText {
			return hotel.CheckText(field, text)
		}
	}
	return nil
}

// priceOf returns what rooms pay over nights at a rate in major units. A mean
// rate may have more decimals than the currency, so it is rounded last.
func priceOf(c hotel.Currency, rate float64, rooms, nights int) hotel.Money {
	return c.Money(rate * float64(rooms) * float64(nights))
}

// setNightly prices r night by night, from the rates of one room.
func setNightly(r *hotel.Reservation, c hotel.Currency, rates []float64) {
	r.Nightly, r.Total = make([]hotel.Money, len(rates)), 0
	for i, rate := range rates {
		r.Nightly[i] = priceOf(c, rate, r.Rooms, 1)
		r.Total += r.Nightly[i]
		if r.Nightly[i] > hotel.MaxMoney || r.Nightly[i] < -hotel.MaxMoney {
			r.Total = r.Nightly[i]
			return
		}
	}
}

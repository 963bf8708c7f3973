package importer

import (
	"cmp"
	"strconv"

	"pricer/hotel"
)

// line is one row of a reservations export: a reservation, one of its rooms, or
// one of its nights.
type line struct {
	hotel.Reservation
	// Room tells apart the rooms of one reservation. It is a hash, and is not stored.
	Room int64
	// Stay is the whole stay of a row for one night, where the file gives it.
	Stay span
}

// span is the nights from From up to, not including, To.
type span struct{ From, To hotel.Date }

func (s span) holds(night hotel.Date) bool { return s.From <= night && night < s.To }

func (u *Upload) addLine(l line) error {
	if err := l.Validate(); err != nil {
		return err
	}
	if err := cmp.Or(checkText("id", l.ID), checkText("segment", l.Segment), checkText("room_type", l.RoomType),
		checkText("channel", l.Channel), checkText("deposit", l.Deposit), checkText("customer_type", l.CustomerType)); err != nil {
		return err
	}
	for _, day := range [...]hotel.Date{l.BookedOn, l.ModifiedOn, l.CancelledOn} {
		if day <= u.today {
			u.ActiveOn = max(u.ActiveOn, day)
		}
	}
	if u.Report.wantsPreview() {
		u.Report.preview("id booked_on arrival departure rooms total status cancelled_on", l.ID, l.BookedOn.String(), l.Arrival.String(),
			l.Departure.String(), strconv.Itoa(l.Rooms), u.property.Currency.Format(l.Total), string(l.Status), l.CancelledOn.String())
	}
	if l.ID == "" {
		l.ModifiedOn = 0 // nothing says what it would be a version of
	}
	u.WithIDs, u.withoutIDs = u.WithIDs || l.ID != "", u.withoutIDs || l.ID == ""
	return u.lines.add(Key(&l.Reservation), l)
}

// Key returns what a reservation is stored under.
func Key(r *hotel.Reservation) int64 {
	if r.ID == "" {
		return KeyWithoutID(r)
	}
	return keyOf(r.ID, r.ModifiedOn)
}

// KeyWithoutID returns what a reservation would be stored under had it come without an id.
func KeyWithoutID(r *hotel.Reservation) int64 { return keyOf("", r.BookedOn, r.Arrival, r.Departure) }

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

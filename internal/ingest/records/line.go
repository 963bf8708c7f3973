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
	// Room tells apart the rooms of one reservation: a hash of its number, or,
	// negated, of its type. It is not stored.
	Room int64
	// Uncounted marks a row that does not say how many rooms it is for.
	Uncounted bool
	// Stay is the whole stay of a row for one night, where the file gives it.
	Stay span
}

// span is the nights from From up to, not including, To.
type span struct{ From, To hotel.Date }

func (s span) holds(night hotel.Date) bool { return s.From <= night && night < s.To }

func (s *span) widen(night hotel.Date) {
	*s = span{min(cmp.Or(s.From, night), night), max(s.To, night+1)}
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
		if day <= u.today {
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
	if strings.HasPrefix(l.ID, "0") && strings.Trim(l.ID, "0123456789") == "" {
		l.ID = cmp.Or(strings.TrimLeft(l.ID, "0"), "0") // as a spreadsheet would save it
	}
	u.WithIDs = u.WithIDs || l.ID != ""
	u.arrivals.widen(l.Arrival)
	u.departures.widen(l.Departure)
	return u.lines.add(Key(&l.Reservation), l)
}

// Key returns what a reservation is stored under.
func Key(r *hotel.Reservation) int64 {
	if r.ID == "" {
		return KeyWithoutID(r)
	}
	return keyOf(r.ID)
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

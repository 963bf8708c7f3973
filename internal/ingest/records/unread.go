package records

import (
	"fmt"
	"slices"
	"strings"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

// A column that is not read must not be one that would change the books. Its
// values are followed through the whole file, and if they could be rooms,
// statuses, days of cancellation, ids or the price, and its header does not show
// them to be something else, the import asks.

// fewWords is the most different values that a column of statuses is taken to have.
const fewWords = 12

// unreadColumn is a column that is not read, with how its values go with those that are.
type unreadColumn struct {
	*column
	// Of the rows compared, these count those in which it holds the nights, the
	// day of booking, arrival or departure, and an amount near the price but not the same.
	compared, nights, stayDates, nearPrice int
}

// adoptByValues reads the columns whose values leave no doubt, whatever their
// headers. A "State" beside an address has to prove by its values that it is the status.
func (s *reservationScan) adoptByValues() {
	address := slices.ContainsFunc(s.all, func(c *column) bool { return c.whole.has("city", "zip", "postal", "ciudad", "cidade", "citta") })
	if address && s.headed(fStatus, "state") && !s.column(fStatus).mostly(func(text string) bool { return statusOf(text) != "" && text != "NS" }) {
		s.columns[fStatus] = -1
	}
	for _, c := range s.all {
		if !s.isFree(c) || c.whole.aside || c.filled == 0 {
			continue
		}
		has := func(meaning func(string) hotel.Status, status hotel.Status) bool {
			return c.share(func(text string) bool { return meaning(text) == status }) > 0
		}
		switch {
		case !s.has(fStatus) && has(statusOf, hotel.Confirmed) && c.share(saysGone) > 0 && !has(statusOf, ""):
			s.columns[fStatus] = c.index
		case !s.has(fRowType) && has(rowTypeOf, hotel.Confirmed) && has(rowTypeOf, ignored):
			s.columns[fRowType] = c.index
		case !s.has(fCurrency) && c.whole.isObscure() && c.share(func(text string) bool { return slices.Contains(majorCurrencies, text) }) == 1:
			s.columns[fCurrency] = c.index
		}
	}
}

// majorCurrencies are codes that are never a hotel's word for something else, as TOP and ALL may be.
var majorCurrencies = strings.Fields("EUR USD GBP CHF JPY CAD AUD NZD SEK NOK DKK PLN CZK HUF BRL MXN INR THB IDR AED ZAR CNY")

// watchUnread chooses the columns to follow.
func (s *reservationScan) watchUnread() {
	for _, c := range s.all {
		if s.isFree(c) && (!c.whole.aside || !s.knowsFate() || c.whole.has("rooms")) {
			s.unread = append(s.unread, &unreadColumn{column: c})
		}
	}
}

// knowsFate reports whether the file says of each row whether it stands.
func (s *reservationScan) knowsFate() bool {
	return s.has(fStatus) || s.has(fIsCancelled) || s.has(fRowType)
}

// observeUnread takes in the unread cells of the current row, whose line is nil if
// it is a bad one. They replace those of the sample.
func (s *reservationScan) observeUnread(l *line) {
	for _, c := range s.unread {
		if s.observed == 0 {
			c.profile = profile{}
		}
		if text := s.row.Cell(c.index); l == nil {
			c.add(text, nil)
		} else if c.add(text, &l.Reservation); s.observed < sampleRows && text != "" && !c.whole.aside {
			c.compare(text, l, s)
		}
	}
	s.observed++
}

func (c *unreadColumn) compare(text string, l *line, s *reservationScan) {
	c.compared++
	if day, _ := s.dates.Parse(text); day == l.Arrival || day == l.Departure || day == l.Departure-1 || day == l.BookedOn {
		c.stayDates++
	}
	amount, _, err := tabular.Amount(text, tabular.Point)
	if err != nil || !isAmount(text) {
		return
	}
	if amount == float64(l.Nights()) || l.Stay.From != 0 && amount == float64(l.Arrival.Sub(l.Stay.From)+1) {
		c.nights++
	}
	total := s.property.Currency.Major(l.Total)
	shares := []float64{amount / total, amount * float64(l.Rooms*l.Nights()) / total}
	if !slices.ContainsFunc(shares, func(x float64) bool { return near(x, 1) }) &&
		slices.ContainsFunc(shares, func(x float64) bool { return 0.5 < x && x < 1.3 }) {
		c.nearPrice++
	}
}

// askUnread asks about each unread column that could change the books.
func (s *reservationScan) askUnread() {
	for _, c := range s.unread {
		such := fmt.Sprintf("(%s)", strings.Join(c.samples(4), ", "))
		switch v := s.contradiction(c); {
		case v != nil:
			s.askAbout(c.column, fmt.Sprintf("says %.40q of a row that would be counted as a stay. What does it hold?", v.text), s.fateFields(c)...)
		case s.couldBeRooms(c):
			s.askAbout(c.column, "holds small numbers "+such+". Are they numbers of rooms?", fRooms, fRoom)
		case s.couldListRooms(c):
			s.askAbout(c.column, "holds lists "+such+". Are they the reservation's rooms?", fRoom, fRoomType)
		case s.couldBeCancelDay(c):
			s.askAbout(c.column, "holds dates "+such+". Are they days of cancellation?", fCancelledOn, fStatusDate, fModifiedOn)
		case s.couldBeStatus(c):
			s.askAbout(c.column, "holds a few repeated values "+such+". Are they statuses, or types of row?", s.fateFields(c)...)
		case s.couldBePrice(c):
			s.askAbout(c.column, fmt.Sprintf("holds amounts %s near those of %q. Is it the price of the rooms?", such, s.header(fTotal)), fTotal, fRate)
		case s.couldBeID(c):
			s.askAbout(c.column, "holds codes "+such+". Are they the reservations' numbers?", fID)
		}
	}
	s.askAboutRepeatedIDs()
}

func (s *reservationScan) fateFields(c *unreadColumn) []field {
	switch {
	case c.mostly(isFlag) && (s.has(fStatus) || c.namesCancellation()):
		return []field{fIsCancelled}
	case c.mostly(isFlag): // under "Active" a yes means the opposite; as a status, each value is asked about
		return []field{fStatus, fIsCancelled}
	case s.has(fStatus):
		return []field{fRowType, fStatus, fRoomType}
	}
	return []field{fStatus, fRowType}
}

// namesCancellation reports whether the header is such as "Cancelled" or "Deleted".
func (c *unreadColumn) namesCancellation() bool { return c.whole.has("cancel") || saysGone(c.header) }

// contradiction returns a value which says that a row that stands is cancelled, or is no stay.
func (s *reservationScan) contradiction(c *unreadColumn) *value {
	h := c.whole
	if h.has("policy", "reason") {
		return nil
	}
	return c.find(func(v *value) bool {
		yes, _ := tabular.YesNo(v.text)
		switch {
		case v.standing == 0:
			return false
		case saysGone(v.text):
			return s.observed > 0 || !s.knowsFate()
		case h.aside || s.observed == 0:
			return false
		}
		return yes && c.namesCancellation() || v.unpaid > 0 && saysNoRoom(v.text) ||
			(h.isObscure() || h.has("type", "status")) && !s.has(fRowType) && len(c.values) <= fewWords &&
				(rowTypeOf(v.text) == ignored || statusOf(v.text) == ignored)
	})
}

func (s *reservationScan) couldBeRooms(c *unreadColumn) bool {
	h := c.bare
	counts := h.has("rooms") || !h.aside && (h.isObscure() || h.has("room", "count") || c.says("number") && len(c.values) < c.filled) && !h.has("nights", "night", "days", "day", "week", "type", "category")
	if s.has(fRooms) || s.has(fRoomNights) || !counts || c.compared > 1 && c.nights == c.compared && !h.has("room", "rooms") || isRowCounter(c) {
		return false
	}
	most := max(99, s.property.Rooms)
	if h.has("rooms") {
		most = hotel.MaxRooms
	}
	several := func(text string) bool { return isCount(most)(text) && !isCount(1)(text) }
	sharers := c.find(func(v *value) bool { return v.text == "0" && v.standing > 0 && v.unpaid == v.standing }) != nil
	return c.share(isCount(most)) >= 0.7 && c.share(isCount(0)) <= 0.5 && (c.share(several) > 0 || sharers)
}

// isRowCounter reports whether a column numbers the rows.
func isRowCounter(c *unreadColumn) bool {
	const fewest = 6
	for i, v := range c.values {
		n, _ := wholeNumber(v.text)
		if first, ok := wholeNumber(c.values[0].text); !ok || first > 1 || v.rows > 1 || n != first+i {
			return false
		}
	}
	return len(c.values) >= fewest
}

func (s *reservationScan) couldListRooms(c *unreadColumn) bool {
	return !s.has(fRooms) && !s.has(fRoomNights) && !s.has(fRoom) && c.bare.isObscure() && !c.mostly(isAmount) && !c.mostly(isDate) &&
		c.share(func(text string) bool { return roomsListed(text, c.column, false) > 1 }) > 0
}

func (s *reservationScan) couldBeCancelDay(c *unreadColumn) bool {
	h := c.bare
	switch {
	case s.has(fCancelledOn) || s.has(fStatusDate) || c.share(isDate) == 0 || !c.fits(dateValues, 0):
		return false
	case h.has("cancel"):
		return !h.aside && !h.has("deadline", "free", "limit", "to")
	case !h.isObscure() || c.compared > 0 && c.stayDates == c.compared && c.filled == c.rows:
		return false
	case s.knowsFate():
		return c.filledGone > 0 && (2*c.filledGone > c.gone || 2*c.filledGone >= c.filled)
	}
	return c.filled < c.rows || c.share(isNoDate) > 0
}

func (s *reservationScan) couldBeStatus(c *unreadColumn) bool {
	h := c.bare
	words := !c.mostly(isDate) && (!c.mostly(isAmount) || c.share(isCount(9)) == 1 && c.nights < max(c.compared, 1))
	varied := len(c.values) > 1 || len(c.values) == 1 && c.filled < c.rows
	switch {
	case !words || !varied || len(c.values) > fewWords:
		return false
	case h.aside:
		return !s.knowsFate() && h.has("status")
	case !s.knowsFate():
		return h.isObscure() || h.has("status", "state", "cancel") || c.says("type, row type, record type, transaction type, code, confirmation, booked")
	}
	// Rows that are all priced at nothing, and that one word marks, may be posting masters or blocks.
	free := func(v *value) bool { return v.standing > 0 && v.unpaid == v.standing }
	paid := func(v *value) bool { return v.unpaid < v.standing }
	return (h.isObscure() && !s.has(fRoomType) || c.says("type")) && c.find(free) != nil && c.find(paid) != nil
}

// couldBePrice doubts a total that may hold taxes or be net of fees.
func (s *reservationScan) couldBePrice(c *unreadColumn) bool {
	return c.bare.isObscure() && !c.bare.has("id", "reference", "code", "number") && 2*c.nearPrice > c.compared &&
		s.has(fTotal) && !s.column(fTotal).claimed && !s.headed(fTotal, roomTotals)
}

func (s *reservationScan) couldBeID(c *unreadColumn) bool {
	code := func(text string) bool {
		return hasDigit(text) && !strings.ContainsAny(text, ".,:@ ") && !isWrittenDate(text)
	}
	return !s.has(fID) && c.bare.isObscure() && c.mostly(code) && 2*c.filled > c.rows && 4*len(c.values) >= min(c.filled, mostValues) &&
		c.nearPrice == 0 && c.stayDates == 0 && c.nights < max(c.compared, 1) && !isRowCounter(c)
}

// askAboutRepeatedIDs asks about an unread column that tells apart rows which
// would otherwise be taken for repeats or rooms of one reservation.
func (s *reservationScan) askAboutRepeatedIDs() {
	type place struct{ id, night, room, modified, instalment string }
	first := map[place]tabular.Row{}
	for _, row := range s.sample {
		cell := func(f field) string { return row.Cell(s.columns[f]) }
		at := place{cell(fID), cell(fDate), "", cell(fModifiedOn), cell(fInstalment)}
		if s.numberedRooms {
			at.room = cell(fRoom)
		}
		if tabular.IsBlank(at.id) || s.has(fRowType) && s.word(fRowType, cell(fRowType)).Meaning == ignored {
			continue
		}
		earlier, repeated := first[at]
		if !repeated {
			first[at] = row
			continue
		}
		for _, c := range s.unread {
			a, b := earlier.Cell(c.index), row.Cell(c.index)
			why := fmt.Sprintf("differs between rows of reservation %.40s (%.40s, %.40s). Does it tell its ", at.id, a, b)
			switch {
			case a == b || c.bare.aside:
			case c.mostly(isDate):
				s.askAbout(c.column, why+"nights, versions or instalments apart?", fDate, fModifiedOn, fInstalment)
			case c.bare.isObscure() || c.bare.has("room", "rooms") && !c.bare.has("type", "category"):
				s.askAbout(c.column, why+"rooms, or types of row, apart?", fRoom, fRoomType, fRowType)
			}
		}
	}
}

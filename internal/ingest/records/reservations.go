package records

import (
	"cmp"
	"slices"
	"strings"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

type reservationScan struct {
	*scan
	statuses map[string]hotel.Status
	// unread holds the columns to watch for a cancellation, in a file with no status.
	unread []int
	// numberedRooms tells a column of room numbers from one that describes the room.
	numberedRooms bool
	// stayTotal marks a total that is the whole stay's in a file with a row for each night.
	stayTotal bool
	// asRate and asTotal follow the nightly rates that the price would mean, read either way.
	asRate, asTotal spread
}

func reservationRows(base *scan) (rowReader, error) {
	s := &reservationScan{scan: base, statuses: map[string]hotel.Status{}}
	s.passOverRatePlans()
	if s.has(fDate) && !s.hasRowPerNight() {
		s.columns[fDate] = -1
	}
	err := cmp.Or(s.require(fArrival, fArrivalYear, fDate), s.require(fBookedOn, fLeadTime),
		s.require(fDeparture, fNights, fLastNight, fWeekNights, fDate), s.require(fRate, fTotal, fNightlyRates))
	if err == nil && !s.has(fArrival) && !s.has(fDate) {
		err = cmp.Or(s.require(fArrivalMonth), s.require(fArrivalDay))
	}
	if err == nil && !s.has(fBookedOn) {
		err = s.require(fArrival, fArrivalYear)
	}
	if err != nil {
		return rowReader{}, err
	}
	if s.has(fDeposit) && slices.ContainsFunc(s.sample, func(row tabular.Row) bool { return s.isPrice(row.Cell(s.columns[fDeposit])) }) {
		s.columns[fDeposit] = -1 // an amount paid since, not the terms of the booking
	}
	s.numberedRooms = !s.headed(fRoom, "room, unit") || slices.ContainsFunc(s.sample, func(row tabular.Row) bool {
		room := row.Cell(s.columns[fRoom])
		return hasDigit(room) && len(room) <= len("Room 1001")
	})
	s.findStatus()
	return rowReader{read: s.read, finish: s.checkBareAmount}, s.choosePrice()
}

// hasRowPerNight tells a night from another date, such as the report's own,
// that a column called "Date" may hold beside the stay.
func (s *reservationScan) hasRowPerNight() bool {
	if !s.headed(fDate, "date, night, business date") {
		return true
	}
	if !s.has(fArrival) && !s.has(fArrivalYear) {
		return !s.has(fNights) && !s.has(fDeparture)
	}
	nights := map[string]string{}
	return s.has(fID) && slices.ContainsFunc(s.sample, func(row tabular.Row) bool {
		id, night := row.Cell(s.columns[fID]), row.Cell(s.columns[fDate])
		earlier, seen := nights[id]
		nights[id] = night
		return seen && id != "" && earlier != night
	})
}

func (s *reservationScan) read() {
	var l line
	s.readStay(&l)
	if l.Status, l.CancelledOn = s.status(); l.Status == ignored {
		s.fault = nil
		s.Report.note(notReservation)
		return
	}
	if s.cell(fID) != "" {
		l.ID = s.id()
	}
	l.ModifiedOn, l.Rooms = s.optionalDate(fModifiedOn), s.rooms(&l)
	l.Traits = hotel.Traits{Segment: s.trait(fSegment), RoomType: s.trait(fRoomType), Channel: s.trait(fChannel),
		Deposit: s.trait(fDeposit), CustomerType: s.trait(fCustomerType)}
	if room := s.cell(fRoom); room != "" && s.numberedRooms {
		l.Room = keyOf(room)
	} else if room = cmp.Or(room, l.RoomType); room != "" {
		l.Room = -keyOf(room)
	}
	if l.ModifiedOn != 0 {
		l.ModifiedAt = s.dates.Second(s.cell(fModifiedOn))
	}
	if s.readPrice(&l); s.fault == nil {
		s.check(s.addLine(l))
	}
}

func (s *reservationScan) rooms(l *line) int {
	rooms := roomsListed(s.cell(fRoom))
	if s.cell(fRooms) != "" {
		rooms = s.count(fRooms)
	} else if s.cell(fRoomNights) != "" && l.Nights() > 0 && !s.has(fDate) {
		roomNights := s.count(fRoomNights)
		if rooms = roomNights / l.Nights(); roomNights%l.Nights() != 0 {
			s.fail(s.columns[fRoomNights], "this is no whole number of rooms over %d nights; give the rooms", l.Nights())
		}
	}
	l.Uncounted = rooms == 1 && s.cell(fRooms) == "" && s.cell(fRoomNights) == ""
	if rooms == 0 && l.Status != hotel.Confirmed {
		l.Uncounted = true
		return 1 // some systems empty a cancelled reservation
	}
	return rooms
}

// roomsListed counts room numbers such as "101, 102". Anything else, such as
// "Double Room, Sea View", is one room.
func roomsListed(text string) (n int) {
	for room := range strings.SplitSeq(text, ",") {
		if n++; !hasDigit(room) || strings.Contains(strings.TrimSpace(room), " ") {
			return 1
		}
	}
	return n
}

// id reads the reservation's id as it was before a spreadsheet took it for a number.
func (s *reservationScan) id() string {
	id := s.name(s.columns[fID])
	if whole, cut := strings.CutSuffix(id, ".0"); cut && strings.Trim(whole, "0123456789") == "" {
		return whole
	}
	if strings.Contains(id, "E+") && !s.table.IsWorkbook() {
		if _, err := tabular.Number(id, tabular.Point); err == nil {
			s.fail(s.columns[fID], "a spreadsheet has rounded this id; export again, and keep the column as text")
		}
	}
	return id
}

func (s *reservationScan) readStay(l *line) {
	if s.has(fArrival) || s.has(fArrivalYear) {
		l.Arrival = s.arrival()
		l.Departure = s.departure(l.Arrival)
	}
	if s.has(fBookedOn) {
		l.BookedOn = s.date(fBookedOn)
	} else {
		l.BookedOn = l.Arrival.Add(-s.count(fLeadTime))
	}
	if !s.has(fDate) {
		return
	}
	night := s.date(fDate)
	if l.Departure != 0 {
		if !l.Arrival.Valid() || !l.Departure.Valid() {
			s.fail(s.columns[fArrival], "this %v", tabular.ErrDate)
		}
		l.Stay = span{l.Arrival, l.Departure}
	}
	switch l.Arrival, l.Departure = night, night+1; {
	case l.Stay.To == night:
		l.Departure = night // the day of departure, or a day use
	case l.Stay.To != 0 && !l.Stay.holds(night):
		s.fail(s.columns[fDate], "the night is outside the stay, %s to %s", l.Stay.From, l.Stay.To)
	}
	if s.fault == nil {
		s.nights.widen(night)
	}
}

func (s *reservationScan) arrival() hotel.Date {
	if s.has(fArrival) {
		return s.date(fArrival)
	}
	month, ok := tabular.Month(s.cell(fArrivalMonth))
	if !ok {
		s.fail(s.columns[fArrivalMonth], "this is not a month; write it as July or 7")
	}
	day := s.count(fArrivalDay)
	arrival := hotel.NewDate(s.count(fArrivalYear), month, day)
	if arrival.Time().Day() != day {
		s.fail(s.columns[fArrivalDay], "%s has no such day", month)
	}
	return arrival
}

// departure returns zero only for a night's row that does not give the stay.
func (s *reservationScan) departure(arrival hotel.Date) hotel.Date {
	var departure hotel.Date
	switch {
	case s.cell(fDeparture) != "":
		departure = s.date(fDeparture)
	case s.cell(fLastNight) != "":
		departure = s.date(fLastNight) + 1
	case s.has(fDate) && !s.stayTotal:
		return 0
	case s.has(fNights):
		return arrival.Add(s.nightCount(fNights))
	case s.has(fWeekNights) && s.has(fWeekendNights):
		return arrival.Add(s.nightCount(fWeekNights) + s.nightCount(fWeekendNights))
	default:
		s.fail(s.columns[fDeparture], "the departure is missing; give it, or the nights")
	}
	if stay := departure.Sub(arrival); s.cell(fNights) != "" && !s.has(fDate) && stay > 0 && s.count(fNights) != stay {
		s.fail(s.columns[fNights], "%s to %s is %d nights; mend the one that is wrong", arrival, departure, stay)
	}
	return departure
}

func (s *reservationScan) nightCount(f field) int {
	n := s.count(f)
	if n < 0 || n > hotel.MaxNights {
		s.fail(s.columns[f], "nights must be between 0 and %d", hotel.MaxNights)
	}
	return n
}

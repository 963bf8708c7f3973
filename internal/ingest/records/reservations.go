package records

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

type reservationScan struct {
	*scan
	// unread holds the columns that are watched, and observed counts the rows that they have seen.
	unread   []*unreadColumn
	observed int
	// numberedRooms tells a column of room numbers from one that describes the room,
	// and roomListsRooms marks one in which a comma can only part two rooms.
	numberedRooms, roomListsRooms bool
	// stayTotal marks a total that is the whole stay's in a file with a row for each night.
	stayTotal bool
	// payouts marks prices that are a host's earnings.
	payouts bool
	checks  priceChecks
}

func reservationRows(base *scan) rowReader {
	s := &reservationScan{scan: base}
	s.adoptByValues()
	s.judgeRoomColumn()
	s.judgeDateColumn()
	s.judgeTariff()
	s.requireStay()
	if !s.has(fDate) && !s.column(fNightTotal).claimed {
		s.columns[fNightTotal] = -1
	}
	if s.require(fRate, fTotal, fNightTotal, fNightlyRates); s.has(fNightTotal) {
		s.require(fDate)
	}
	s.watchUnread()
	s.choosePrice()
	return rowReader{read: s.read, finish: s.finish}
}

// requireStay asks for the dates of a stay. One that is given in parts needs them all.
func (s *reservationScan) requireStay() {
	s.require(fBookedOn, fLeadTime)
	switch {
	case s.has(fArrival):
	case s.has(fArrivalYear) || s.has(fArrivalMonth) && s.has(fArrivalDay):
		s.require(fArrivalYear)
		s.require(fArrivalMonth)
		s.require(fArrivalDay)
	case !s.has(fDate) || !s.has(fBookedOn) && s.has(fLeadTime):
		s.require(fArrival)
	}
	if s.require(fDeparture, fNights, fLastNight, fDate, fWeekNights, fWeekendNights) && !slices.ContainsFunc([]field{fDeparture, fNights, fLastNight, fDate}, s.has) {
		s.require(fWeekNights)
		s.require(fWeekendNights)
	}
}

func (s *reservationScan) finish() {
	for _, f := range []field{fStatus, fRowType} {
		for _, v := range s.column(f).values {
			if s.Report.Rows+s.Report.Skipped == 0 { // no row was read, so the sample has to do
				s.word(f, v.text).Rows = v.rows
			}
		}
	}
	s.askAboutRivalCounts()
	s.askUnread()
	s.askStatuses()
	s.checkPrices()
}

// judgeDateColumn works out what a column called "Date" holds beside the stay: a
// night, the day of a transaction, or another date, such as the report's own.
func (s *reservationScan) judgeDateColumn() {
	switch {
	case !s.headed(fDate, "date, night, business date"):
	case s.has(fRowType) && s.has(fArrival) && !s.has(fInstalment) && !s.has(fRate) && !s.listsNights():
		s.columns[fInstalment], s.columns[fDate] = s.columns[fDate], -1
	case !s.has(fArrival) && !s.has(fArrivalYear) && !s.has(fNights) && !s.has(fDeparture):
	case !s.listsNights():
		s.columns[fDate] = -1
	}
}

// listsNights reports whether some reservation has rows for its first two nights, or without arrivals for any two days running.
func (s *reservationScan) listsNights() bool {
	type night struct {
		id   string
		date hotel.Date
	}
	for _, order := range []tabular.Order{tabular.DayFirst, tabular.MonthFirst} {
		dates, seen := s.dates, map[night]bool{}
		dates.Order = order
		for _, row := range s.sample {
			date, _ := dates.Parse(row.Cell(s.columns[fDate]))
			arrival, _ := dates.Parse(row.Cell(s.columns[fArrival]))
			if id := row.Cell(s.columns[fID]); id != "" && date != 0 && (arrival == 0 || date == arrival || date == arrival+1) {
				if seen[night{id, date}] = true; seen[night{id, date - 1}] || seen[night{id, date + 1}] {
					return true
				}
			}
		}
	}
	return false
}

func (s *reservationScan) read() {
	var l line
	s.readStay(&l)
	if l.Status, l.CancelledOn = s.status(); l.Status == ignored {
		s.fault = nil
		s.Report.Note(notReservation)
		return
	}
	if s.cell(fID) != "" {
		l.ID = s.id()
	}
	l.ModifiedOn, l.Instalment, l.Rooms = s.optionalDate(fModifiedOn), s.optionalDate(fInstalment), s.rooms(&l)
	l.Traits = hotel.Traits{Segment: s.trait(fSegment), RoomType: s.trait(fRoomType), Channel: s.trait(fChannel),
		Deposit: s.trait(fDeposit), CustomerType: s.trait(fCustomerType)}
	if room := s.trait(fRoom); room != "" && s.numberedRooms {
		l.RoomNumber = room
	} else {
		l.RoomKind, l.RoomType = cmp.Or(room, l.RoomType), cmp.Or(l.RoomType, room)
	}
	if l.ModifiedOn != 0 {
		l.ModifiedAt = s.dates.Second(s.cell(fModifiedOn))
	}
	if s.readPrice(&l); s.fault != nil {
		if _, bad := errors.AsType[*Problem](s.fault); bad && !s.knowsFate() && s.unread != nil && !s.isFurniture() && s.filled() > 2 { // it may be no stay at all
			s.observeUnread(nil)
		}
		return
	}
	if s.holdsNoRoom(&l) {
		s.Report.Note(noRoomHeld)
	} else if s.check(s.addLine(l)); s.fault == nil {
		s.observeUnread(&l)
	}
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
		l.Stay = hotel.Span{From: l.Arrival, To: l.Departure - 1}
	}
	switch l.Arrival, l.Departure = night, night+1; {
	case l.Stay.To == night-1:
		l.Departure = night // the day of departure, or a day use
	case l.Stay.To != 0 && (night < l.Stay.From || night > l.Stay.To):
		s.fail(s.columns[fDate], "the night is outside the stay, %s to %s", l.Stay.From, l.Stay.To+1)
	}
	if s.fault == nil {
		widen(&s.Nights, night)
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

package records

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

// judgeRoomColumn tells room numbers from descriptions of the room, and from
// counts: "Zimmer" is all three. A column that could be either kind of number is left unread, to be asked about.
func (s *reservationScan) judgeRoomColumn() {
	c := s.column(fRoom)
	bare := !c.claimed && c.says("room, rooms")
	if !s.has(fRooms) && !c.claimed && !c.isCalled("room") && c.share(isCount(99)) >= 0.7 && (bare && c.mostly(isCount(9)) || c.mostly(isCount(1))) {
		if s.columns[fRoom] = -1; c.mostly(isCount(1)) && s.isDoubleBooked(c) {
			s.columns[fRooms] = c.index
		}
		return
	}
	s.numberedRooms = !bare || c.share(func(room string) bool { return hasDigit(room) && len(room) <= len("Room 1001") }) > 0
	s.roomListsRooms = c.claimed || c.whole.has("number", "id", "rooms")
}

// isDoubleBooked reports whether two reservations that stand would have one room
// on one night, however the dates are read, if a column held room numbers.
func (s *reservationScan) isDoubleBooked(c *column) bool {
	type place struct {
		room  string
		night hotel.Date
	}
	clashes := func(order tabular.Order) bool {
		dates, holder := s.dates, map[place]string{}
		dates.Order = order
		for _, row := range s.sample {
			arrival, _ := dates.Parse(row.Cell(s.columns[fArrival]))
			departure, _ := dates.Parse(row.Cell(s.columns[fDeparture]))
			if arrival == 0 || statusOf(row.Cell(s.columns[fStatus])) != hotel.Confirmed {
				continue
			}
			for night := arrival; night < min(max(departure, arrival+1), arrival+30); night++ {
				at, id := place{row.Cell(c.index), night}, row.Cell(s.columns[fID])
				if other, held := holder[at]; held && other != id {
					return true
				}
				holder[at] = id
			}
		}
		return false
	}
	orders := slices.DeleteFunc([]tabular.Order{tabular.DayFirst, tabular.MonthFirst}, func(order tabular.Order) bool {
		return s.column(fArrival).share(func(text string) bool { _, err := (tabular.Dates{Order: order}).Parse(text); return err != nil }) > 0
	})
	return len(orders) > 0 && !slices.ContainsFunc(orders, func(order tabular.Order) bool { return !clashes(order) })
}

// askAboutRivalCounts asks if two columns that could each be the rooms differ.
func (s *reservationScan) askAboutRivalCounts() {
	chosen, spec := s.column(fRooms), specOf(hotel.ReservationRecords, fRooms)
	for _, c := range s.all {
		differs := func(row tabular.Row) bool {
			return row.Cell(c.index) != "" && row.Cell(c.index) != row.Cell(chosen.index)
		}
		if s.has(fRooms) && !chosen.claimed && !chosen.isCalled("rooms") && s.isFree(c) && c.rank(spec.phrases, spec.optional) >= 0 &&
			c.fits(spec.values, s.property.Rooms) && slices.ContainsFunc(s.sample, differs) {
			s.askAbout(c, fmt.Sprintf("differs from %q. Which is the number of rooms?", chosen.header), fRooms)
		}
	}
}

// rooms reads how many rooms the row is for.
func (s *reservationScan) rooms(l *line) int {
	rooms := 1
	switch {
	case s.cell(fRooms) != "":
		rooms = s.count(fRooms)
	case s.cell(fRoomNights) != "" && l.Nights() > 0 && !s.has(fDate):
		roomNights := s.count(fRoomNights)
		if rooms = roomNights / l.Nights(); roomNights%l.Nights() != 0 {
			s.fail(s.columns[fRoomNights], "this is no whole number of rooms over %d nights; give the rooms", l.Nights())
		}
	case s.cell(fRoomNights) != "" && s.has(fDate):
		rooms = s.count(fRoomNights)
	default:
		if room := s.cell(fRoom); room != "" {
			rooms = roomsListed(room, s.column(fRoom), s.roomListsRooms)
		}
		if types := s.cell(fRoomType); types != "" {
			rooms = max(rooms, roomsListed(types, s.column(fRoomType), false))
		}
		l.Uncounted = rooms == 1
	}
	if rooms == 0 && l.Status != hotel.Confirmed {
		l.Uncounted = true
		return 1 // some systems empty a cancelled reservation
	}
	return rooms
}

// timesRoom is the count in "2 x Double".
var timesRoom = regexp.MustCompile(`^(\d{1,3}) ?[x×] \pL`)

// roomsListed counts the rooms in a cell such as "101, 102" or "Double, Double".
// "Double Room, Sea View" is one room: unless the column is known to list rooms,
// each item must be a number, or come again in the cell or by itself in the column.
func roomsListed(text string, c *column, isList bool) (rooms int) {
	if !strings.ContainsAny(text, ",;") && (text[0] < '1' || text[0] > '9') {
		return 1
	}
	items, times := strings.SplitN(strings.ReplaceAll(text, ";", ","), ",", hotel.MaxRooms+1), map[string]int{}
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
		times[items[i]]++
	}
	known := 0
	for _, item := range items {
		if m := timesRoom.FindStringSubmatch(item); m != nil {
			n, _ := strconv.Atoi(m[1])
			rooms, known = rooms+n, known+1
		} else if item != "" {
			if rooms++; hasDigit(item) && !strings.Contains(item, " ") || times[item] > 1 || c.byText[item] != nil {
				known++
			}
		}
	}
	if !isList && known < len(items) {
		return 1
	}
	return max(rooms, 1)
}

// holdsNoRoom reports whether a row that stands is a posting master's or, in a
// system that lists each guest, that of one who shares another's room.
func (s *reservationScan) holdsNoRoom(l *line) bool {
	if l.Rooms == 0 {
		return !s.column(fRooms).isCalled("rooms")
	}
	return l.Total == 0 && (saysNoRoom(l.RoomType) || saysNoRoom(s.cell(fRoom)))
}

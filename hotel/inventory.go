package hotel

// OutOfOrder takes rooms off sale for the nights From to To, both included.
// A seasonal closure takes all of them.
type OutOfOrder struct {
	ID       int64 // zero until stored
	From, To Date
	Rooms    int
	RoomType string // a room type's code; empty if the rooms are of no one type
	Reason   string
	// Source names the connection that reported it. It is empty for a person's.
	Source string
}

// maxOutOfOrderNights allows for a wing that is rebuilt, and stops a mistyped year.
const maxOutOfOrderNights = 3 * 366

// Validate returns an *Error that names the first field at fault.
func (o OutOfOrder) Validate() error {
	switch {
	case !o.From.Valid():
		return badDate("from")
	case !o.To.Valid():
		return badDate("to")
	case o.To < o.From:
		return invalidField("to", "the last night, %s, is before the first, %s", o.To, o.From)
	case o.To.Sub(o.From) >= maxOutOfOrderNights:
		return invalidField("to", "%s to %s is more than three years; check the year", o.From, o.To)
	case o.Rooms < 1 || o.Rooms > MaxRooms:
		return invalidField("rooms", "rooms must be between 1 and %d", MaxRooms)
	}
	return firstError(CheckText("room_type", o.RoomType), CheckText("reason", o.Reason))
}

// Capacity returns how many of so many rooms are in order on each of the nights
// from first on. Entries that overlap add up.
func Capacity(rooms int, outOfOrder []OutOfOrder, first Date, nights int) []int {
	capacity := make([]int, nights)
	for i := range capacity {
		capacity[i] = rooms
	}
	for _, o := range outOfOrder {
		start, end := Span{o.From, o.To}.Within(first, nights)
		for i := start; i < end; i++ {
			capacity[i] = max(0, capacity[i]-o.Rooms)
		}
	}
	return capacity
}

// Booked counts the rooms on the books, night by night from First.
type Booked struct {
	First Date  `json:"first"`
	Rooms []int `json:"rooms"`
	// HotelRooms is the size of the hotel that they were checked against, or zero. A
	// mistyped setting then closes no night before the checks have seen it.
	HotelRooms int `json:"hotel_rooms,omitempty"`
	// ByType holds the same for each room type, as the reservations name it.
	ByType map[string][]int `json:"by_type,omitempty"`
}

// On returns the rooms booked for a night, and zero for one that b does not reach.
func (b Booked) On(night Date) int { return countAt(b.Rooms, night.Sub(b.First)) }

// Of returns the part of b that is booked in one room type.
func (b Booked) Of(room Product) Booked {
	part := Booked{First: b.First, Rooms: make([]int, len(b.Rooms))}
	for name, rooms := range b.ByType {
		if room.IsCalled(name) {
			for i, n := range rooms {
				part.Rooms[i] += n
			}
		}
	}
	return part
}

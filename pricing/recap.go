package pricing

import (
	"pricer/features"
	"pricer/hotel"
)

// Recap is what happened just before a run. It is kept with the calendar, so
// that a morning's overview needs no books.
type Recap struct {
	ThisYear Trading `json:"this_year"`
	// LastYear is nil when the history does not reach it.
	LastYear *Trading `json:"last_year,omitempty"`
	// Before holds the live policy's rates in the previous calendar, from this
	// calendar's first night on, as far as they go.
	Before []hotel.Money `json:"before,omitempty"`
	// Books is zero in a calendar of schema version 4.
	Books BooksRead `json:"books"`
}

// BooksRead is how the books read on the morning, for later runs to be checked against.
type BooksRead struct {
	// LastChange is the last day with a booking, a change or a cancellation.
	LastChange hotel.Date `json:"last_change"`
	Paid       Paid       `json:"paid"`
}

// Paid sums the paid room nights on the books.
type Paid struct {
	Rooms   int         `json:"rooms"`
	Revenue hotel.Money `json:"revenue"`
}

// PaidOn sums the horizon of nights from first on, as booked on a morning.
func PaidOn(b *features.Books, first, morning hotel.Date) (p Paid) {
	for night := first; night < first+hotel.Horizon; night++ {
		t := b.Tally(night, morning)
		p.Rooms, p.Revenue = p.Rooms+t.PaidRooms, p.Revenue+t.PaidRevenue
	}
	return p
}

func booksRead(b *features.Books) BooksRead {
	read := BooksRead{Paid: PaidOn(b, b.AsOf, b.AsOf)}
	for i := range b.Holds {
		if read.LastChange = max(read.LastChange, b.Holds[i].From); b.Holds[i].Until != features.Open {
			read.LastChange = max(read.LastChange, b.Holds[i].Until)
		}
	}
	return read
}

// Trading is the night and the bookings that led up to a morning.
type Trading struct {
	LastNight features.Tally `json:"last_night"`
	Day       Pickup         `json:"day"`
	Week      Pickup         `json:"week"`
}

// Pickup is the change to the books over some days, in room nights.
type Pickup struct {
	Net       int         `json:"net"`
	Cancelled int         `json:"cancelled"`
	Revenue   hotel.Money `json:"revenue"`
}

func (r Run) recap() Recap {
	m := r.Morning
	recap := Recap{ThisYear: trading(m.Books, m.AsOf), Books: booksRead(m.Books)}
	if then := m.AsOf.LastYear(); m.Covers(then-7, then-7) {
		recap.LastYear = new(trading(m.Books, then))
	}
	if before := r.liveAnchor(); before != nil {
		if i, ok := before.Index(m.AsOf); ok {
			recap.Before = before.Rates[i:]
		}
	}
	return recap
}

func trading(b *features.Books, morning hotel.Date) Trading {
	return Trading{b.Tally(morning-1, morning), pickupSince(b, morning-1, morning), pickupSince(b, morning-7, morning)}
}

// pickupSince covers every night that was still to come on the earlier morning.
func pickupSince(b *features.Books, earlier, morning hotel.Date) (p Pickup) {
	for night := earlier; night < morning+hotel.Horizon; night++ {
		was, now := b.Tally(night, earlier), b.Tally(night, morning)
		p.Net, p.Cancelled, p.Revenue = p.Net+now.Rooms-was.Rooms, p.Cancelled+now.Lost-was.Lost, p.Revenue+now.Revenue-was.Revenue
	}
	return p
}

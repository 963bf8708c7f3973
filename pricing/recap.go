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
	recap := Recap{ThisYear: trading(m.Books, m.AsOf)}
	if then := m.AsOf.LastYear(); m.Covers(then-7, then-7) {
		recap.LastYear = new(trading(m.Books, then))
	}
	if r.Previous != nil {
		before, _ := r.Previous.Serving(r.Previous.Live)
		for i := m.AsOf.Sub(r.Previous.AsOf); i > 0 && i < len(before.Prices); i++ {
			recap.Before = append(recap.Before, before.Prices[i].Rate)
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

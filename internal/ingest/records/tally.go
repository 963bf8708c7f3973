package records

import (
	"pricer/hotel"
)

// Month is what a file puts on the books for one month.
type Month struct {
	Month      hotel.Date `json:"month" doc:"Its first day."`
	RoomNights int        `json:"room_nights"`
	Revenue    float64    `json:"revenue"`
	Occupancy  float64    `json:"occupancy" doc:"Of all the month's rooms: 0.8 is 80%."`
	ADR        float64    `json:"adr" doc:"Revenue per room night."`
}

// nightChange is how a file's books differ on one night from the night before.
type nightChange struct {
	rooms   int
	revenue float64 // in minor units
}

// tally counts the latest version of a booking in the report.
func (u *Upload) tally(b *Booking) {
	r := &u.Report
	u.tallyPart(&b.Reservation)
	for i := range b.More {
		u.tallyPart(&b.More[i])
	}
	r.noteIf(b.ID == "", withoutID)
	r.noteIf(b.Nights() == 0, dayUse)
	r.noteIf(b.Nights() > 0 && b.Total <= 0 && b.Status == hotel.Confirmed, unpaid)
	r.noteIf(b.BookedOn > b.Arrival, bookedLate)
	r.noteIf(b.BookedOn > u.Today, bookedAhead)
	r.noteIf(b.Rooms > u.property.Rooms, overCapacity)
}

func (u *Upload) tallyPart(part *hotel.Reservation) {
	r := &u.Report
	r.cover(part.Arrival, max(part.Arrival, part.Departure-1))
	if part.Status != hotel.Confirmed {
		r.Cancelled++
		r.noteIf(part.Status == hotel.Cancelled && part.CancelledOn == 0, undated)
		return
	} else if part.Nights() == 0 {
		return
	}
	u.revenue, r.RoomNights = u.revenue+float64(part.Total), r.RoomNights+part.Rooms*part.Nights()
	if u.Explicit && !r.DryRun {
		return // a program that posts each booking as it comes has no use for months
	} else if u.changes == nil {
		u.changes = make([]nightChange, u.Departures.To.Sub(u.Arrivals.From)+2)
	}
	hold := func(from, to hotel.Date, revenue float64) {
		first, end := &u.changes[from.Sub(u.Arrivals.From)], &u.changes[to.Sub(u.Arrivals.From)]
		first.rooms, first.revenue, end.rooms, end.revenue = first.rooms+part.Rooms, first.revenue+revenue, end.rooms-part.Rooms, end.revenue-revenue
	}
	if part.Nightly == nil {
		hold(part.Arrival, part.Departure, float64(part.Total)/float64(part.Nights()))
	}
	for i, revenue := range part.Nightly {
		hold(part.Arrival.Add(i), part.Arrival.Add(i+1), float64(revenue))
	}
}

// summariseBooks adds up the months, once every booking has been tallied.
func (u *Upload) summariseBooks() {
	r, money := &u.Report, u.property.Currency
	r.Revenue = money.MajorOf(u.revenue)
	var night nightChange
	for i, change := range u.changes {
		if night.rooms, night.revenue = night.rooms+change.rooms, night.revenue+change.revenue; night.rooms == 0 {
			continue
		}
		r.noteIf(night.rooms > u.property.Rooms+u.property.Rooms/5, overfull)
		date := u.Arrivals.From.Add(i)
		if first := date.Add(1 - date.Time().Day()); len(r.Months) == 0 || r.Months[len(r.Months)-1].Month != first {
			r.Months = append(r.Months, Month{Month: first})
		}
		m := &r.Months[len(r.Months)-1]
		m.RoomNights, m.Revenue = m.RoomNights+night.rooms, m.Revenue+money.MajorOf(night.revenue)
	}
	for i := range r.Months {
		m := &r.Months[i]
		days := m.Month.Time().AddDate(0, 1, -1).Day()
		m.Occupancy = float64(m.RoomNights) / float64(days*u.property.Rooms)
		m.Revenue, m.ADR = money.Major(money.Money(m.Revenue)), money.Major(money.Money(m.Revenue/float64(m.RoomNights)))
	}
	u.changes = nil
}

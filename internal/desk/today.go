package desk

import (
	"context"

	"pricer/hotel"
	"pricer/internal/serving"
	"pricer/pricing"
)

// Today is a property's morning. Its figures are those of one calendar,
// so for a replay "yesterday" is the day before the replayed morning.
type Today struct {
	AsOf     hotel.Date `json:"as_of,omitempty" doc:"Absent before the first run."`
	Replay   bool       `json:"replay"`
	Currency string     `json:"currency" example:"EUR"`
	Checks   Checks     `json:"checks"`
	ThisYear *Trading   `json:"this_year,omitempty"`
	LastYear *Trading   `json:"last_year,omitempty" doc:"The same, 364 days earlier; absent when the history does not reach it."`
	Flagged  int        `json:"flagged" doc:"Nights with a flag."`
	// Attention holds the most pressing of them, by date.
	Attention []Attention `json:"attention"`
}

// Trading is last night's result and the recent change to the books.
type Trading struct {
	Rooms     int     `json:"rooms" doc:"Rooms sold last night."`
	Occupancy float64 `json:"occupancy" example:"0.82"`
	ADR       float64 `json:"adr" doc:"Revenue for each paid room."`
	RevPAR    float64 `json:"revpar"`
	Day       Pickup  `json:"pickup_1_day"`
	Week      Pickup  `json:"pickup_7_days"`
}

// Pickup is a change to the books of the nights to come, in room nights.
type Pickup struct {
	Booked    int     `json:"booked" doc:"New, with the net of changed stays."`
	Cancelled int     `json:"cancelled" doc:"Cancellations and no-shows."`
	Net       int     `json:"net"`
	Revenue   float64 `json:"revenue" doc:"Net."`
}

// Today sums up a snapshot's morning. The checks are always of the property as it is now.
func (d *Desk) Today(ctx context.Context, s *serving.Snapshot) (*Today, error) {
	const few = 8
	lines, err := d.lines(ctx, []string{s.Property.ID})
	if err != nil {
		return nil, err
	}
	if len(lines) == 0 {
		return nil, hotel.NotFoundf("there is no property %q", s.Property.ID)
	}
	return line{s, lines[0].outcome}.today(few), nil
}

func (l line) today(nights int) *Today {
	t := &Today{AsOf: l.Run.AsOf, Replay: l.Run.Replay, Currency: l.Property.Currency.Code, Checks: l.outcome, Attention: []Attention{}}
	if l.Calendar != nil {
		recap, p := &l.Calendar.Recap, &l.Property
		t.ThisYear, t.LastYear = tradingOf(&recap.ThisYear, p.Rooms, p.Currency), tradingOf(recap.LastYear, p.Rooms, p.Currency)
		t.Attention, t.Flagged = attention(l.Snapshot, nights)
	}
	return t
}

func tradingOf(t *pricing.Trading, capacity int, money hotel.Currency) *Trading {
	if t == nil {
		return nil
	}
	night, rooms := t.LastNight, float64(capacity)
	pickup := func(p pricing.Pickup) Pickup {
		return Pickup{p.Net + p.Cancelled, p.Cancelled, p.Net, money.Major(p.Revenue)}
	}
	return &Trading{
		Rooms: night.Rooms, Occupancy: float64(night.Rooms) / rooms,
		ADR: money.Major(night.PaidRevenue) / float64(max(1, night.PaidRooms)), RevPAR: money.Major(night.Revenue) / rooms,
		Day: pickup(t.Day), Week: pickup(t.Week),
	}
}

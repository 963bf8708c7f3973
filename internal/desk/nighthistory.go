package desk

import (
	"context"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/serving"
)

// NightHistory is how one night got to where it is.
type NightHistory struct {
	Date        hotel.Date   `json:"date"`
	AsOf        hotel.Date   `json:"as_of"`
	Curve       []BooksPoint `json:"curve" doc:"Rooms on the books on each morning, the earliest first."`
	LastYear    []BooksPoint `json:"last_year" doc:"The same for last year's night, up to the morning after it; empty when the history does not reach it."`
	Competitors []Competitor `json:"competitors" doc:"Each one's latest shop in the last 14 days."`
	Prices      []PastPrice  `json:"prices" doc:"What was served on each morning."`
}

// BooksPoint is one morning of a booking curve.
type BooksPoint struct {
	DaysOut int `json:"days_out" doc:"-1 is the morning after the night."`
	Rooms   int `json:"rooms"`
}

// Competitor is what another hotel asked for a night.
type Competitor struct {
	Name      string     `json:"name"`
	Rate      float64    `json:"rate,omitempty"`
	SoldOut   bool       `json:"sold_out"`
	ShoppedOn hotel.Date `json:"shopped_on"`
}

// PastPrice is a night's price on one morning.
type PastPrice struct {
	AsOf    hotel.Date `json:"as_of"`
	BaseBAR float64    `json:"base_bar"`
	Rate    float64    `json:"rate"`
	Policy  string     `json:"policy"`
}

// NightHistory traces a night of a snapshot's calendar up to the snapshot's morning.
func (d *Desk) NightHistory(ctx context.Context, s *serving.Snapshot, date hotel.Date) (*NightHistory, error) {
	night, err := s.Night(date, d.Now())
	if err != nil {
		return nil, err
	}
	asOf, money := s.Calendar.AsOf, s.Calendar.Currency
	h := &NightHistory{Date: date, AsOf: asOf, LastYear: []BooksPoint{}, Competitors: []Competitor{}, Prices: []PastPrice{}}
	return h, d.Store.View(ctx, s.Property.ID, func(tx *db.Tx) error {
		m, err := tx.NightMorning(ctx, date, asOf)
		if err != nil {
			return err
		}
		start := max(120, night.DaysOut+60)
		curve := func(date hotel.Date) (points []BooksPoint) {
			for morning := date.Add(-start); morning <= min(asOf, date+1); morning++ {
				points = append(points, BooksPoint{date.Sub(morning), m.Rooms(date, morning)})
			}
			return points
		}
		if h.Curve = curve(date); night.Inputs.RoomsLY != nil {
			h.LastYear = curve(date.LastYear())
		}
		for _, c := range m.Competitors(date, asOf) {
			h.Competitors = append(h.Competitors, Competitor{c.Competitor, money.Major(c.Rate), c.SoldOut, c.ShoppedOn})
		}
		prices, err := tx.PriceHistory(ctx, date)
		for _, p := range prices {
			if p.AsOf <= asOf || s.Served != nil {
				h.Prices = append(h.Prices, PastPrice{p.AsOf, money.Major(p.Base), money.Major(p.Rate), p.Policy})
			}
		}
		return err
	})
}

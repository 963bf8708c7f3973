package desk

import (
	"cmp"
	"context"

	"pricer/db"
	"pricer/features"
	"pricer/hotel"
	"pricer/jobs"
)

// Booked is what is on the books for one night.
type Booked struct {
	Date    hotel.Date `json:"date"`
	Rooms   int        `json:"rooms" example:"126"`
	Revenue float64    `json:"revenue" example:"7489.44"`
}

// Morning returns what a property knew on the morning of asOf, by default today's.
func (d *Desk) Morning(ctx context.Context, id string, asOf hotel.Date) (*features.Morning, error) {
	return db.Read(ctx, d.Store, id, func(tx *db.Tx) (*features.Morning, error) {
		asOf, err := jobs.Morning(&tx.Property, asOf, d.Now())
		if err != nil {
			return nil, err
		}
		return tx.Morning(ctx, asOf)
	})
}

// Books returns the nights of span as they stood on the morning of asOf. An open
// start is that morning, and an open end the last night that it would price.
func (d *Desk) Books(ctx context.Context, id string, span hotel.Span, asOf hotel.Date) ([]Booked, error) {
	if err := span.Check(); err != nil {
		return nil, err
	}
	m, err := d.Morning(ctx, id, asOf)
	if err != nil {
		return nil, err
	}
	books := []Booked{}
	for night := cmp.Or(span.From, m.AsOf); night <= cmp.Or(span.To, m.AsOf.Add(hotel.Horizon-1)); night++ {
		tally := m.Tally(night, m.AsOf)
		books = append(books, Booked{night, tally.Rooms, m.Property.Currency.Major(tally.Revenue)})
	}
	return books, nil
}

package db

import (
	"context"
	"strings"

	"pricer/features"
	"pricer/hotel"
)

// pastDays is how far before a run its competitor rates and forecasts are loaded:
// the two years that training replays, and the shops in force when they start.
const pastDays = 2*hotel.Year + 2*features.ShopLife

// History returns the records that a run as of that morning can use, without
// the price lists.
func (tx *Tx) History(ctx context.Context, asOf hotel.Date) (h hotel.History, err error) {
	if h.Reservations, err = tx.Reservations(ctx, asOf); err != nil {
		return h, err
	}
	if h.OutOfOrder, err = tx.OutOfOrder(ctx, hotel.Span{}); err != nil {
		return h, err
	}
	since := asOf - pastDays
	if err := BARTable.each(ctx, tx, appendTo(&h.BAR), `true`); err != nil {
		return h, err
	}
	err = CompetitorRateTable.each(ctx, tx, appendTo(&h.CompetitorRates),
		`shopped_on < $2 AND shopped_on >= $3 AND date - shopped_on BETWEEN 0 AND $4`, asOf, since, hotel.Horizon+features.ShopLife)
	if err != nil {
		return h, err
	}
	unifySpellings(h.CompetitorRates)
	if err := ForecastTable.each(ctx, tx, appendTo(&h.Forecasts), `made_on < $2 AND date >= $3`, asOf, since); err != nil {
		return h, err
	}
	return h, DecisionTable.each(ctx, tx, appendTo(&h.Decisions), `decided_on < $2`, asOf)
}

// Reservations returns the reservations booked before asOf, with all their
// versions: one dated later may be the only record of an earlier booking.
func (tx *Tx) Reservations(ctx context.Context, asOf hotel.Date) ([]hotel.Reservation, error) {
	var most int
	err := tx.pg.QueryRow(ctx, `SELECT coalesce(sum(added), 0) FROM imports WHERE property = $1 AND kind = $2 AND undone_at IS NULL`,
		tx.key, hotel.ReservationRecords).Scan(&most)
	if err != nil {
		return nil, err
	}
	reservations := make([]hotel.Reservation, 0, most)
	var several []hotel.Booking
	err = ReservationTable.each(ctx, tx, func(b *hotel.Booking) {
		if reservations = append(reservations, b.Reservation); b.More != nil {
			several = append(several, *b)
		}
	}, `(booked_on < $2 OR id IS NOT NULL)`, asOf)
	return hotel.Unfold(reservations, several), err
}

// unifySpellings keeps a competitor whose name was shopped in two letter cases
// from counting twice.
func unifySpellings(shops []hotel.CompetitorRate) {
	lower, chosen := map[string]string{}, map[string]string{}
	for _, c := range shops {
		if _, seen := lower[c.Competitor]; !seen {
			name := strings.ToLower(c.Competitor)
			lower[c.Competitor], chosen[name] = name, max(chosen[name], c.Competitor)
		}
	}
	for i := 0; i < len(shops) && len(chosen) < len(lower); i++ {
		shops[i].Competitor = chosen[lower[shops[i].Competitor]]
	}
}

func appendTo[T any](list *[]T) func(*T) { return func(record *T) { *list = append(*list, *record) } }

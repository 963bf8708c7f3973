package db

import (
	"context"

	"pricer/features"
	"pricer/hotel"
)

// NightMorning is Morning with only the records that bear on one night and on the
// same night last year. Its tallies and competitors for those two are exact.
func (tx *Tx) NightMorning(ctx context.Context, night, asOf hotel.Date) (*features.Morning, error) {
	const touches = `(arrival <= $2 AND departure > $2 OR arrival <= $3 AND departure > $3 OR more IS NOT NULL)`
	var h hotel.History
	var several []hotel.Booking
	var ids []string
	keep := func(b *hotel.Booking) {
		if h.Reservations = append(h.Reservations, b.Reservation); b.More != nil {
			several = append(several, *b)
		}
		if b.ID != "" {
			ids = append(ids, b.ID)
		}
	}
	if err := ReservationTable.each(ctx, tx, keep, touches, night, night.LastYear()); err != nil {
		return nil, err
	}
	// A stay's other versions say when it moved to the night, or away from it.
	err := ReservationTable.each(ctx, tx, keep, `NOT `+touches+` AND id IN (SELECT unnest($4::text[]))`, night, night.LastYear(), ids)
	if err != nil {
		return nil, err
	}
	h.Reservations = hotel.Unfold(h.Reservations, several)
	err = CompetitorRateTable.each(ctx, tx, appendTo(&h.CompetitorRates), `date = $2`, night)
	return features.NewMorning(tx.Property, h, asOf), err
}

package db

import (
	"context"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/importer"
)

// NightMorning is Morning with only the records that bear on one night and on the
// same night last year. Its tallies and competitors for those two are exact.
func (tx *Tx) NightMorning(ctx context.Context, night, asOf hotel.Date) (*features.Morning, error) {
	// Every version of a stay is needed if one of them touches the night: the
	// others say when it moved there, or away.
	const touches = `(arrival <= $2 AND departure > $2 OR arrival <= $3 AND departure > $3 OR more IS NOT NULL)`
	const relevant = `(` + touches + ` OR id IN (SELECT id FROM reservations WHERE property = $1 AND live AND id IS NOT NULL AND ` + touches + `))`
	var h hotel.History
	var several []importer.Booking
	err := reservationTable.each(ctx, tx, func(b *importer.Booking) {
		if h.Reservations = append(h.Reservations, b.Reservation); b.More != nil {
			several = append(several, *b)
		}
	}, relevant, night, night.LastYear())
	if err != nil {
		return nil, err
	}
	h.Reservations = importer.Unfold(h.Reservations, several)
	err = shopTable.each(ctx, tx, appendTo(&h.CompetitorRates), `date = $2`, night)
	return features.NewMorning(tx.Property, h, asOf), err
}

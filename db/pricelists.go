package db

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
)

// priceLists returns one list for each day before asOf on which something was
// published: the one that was on sale for longest, even if it was withdrawn later.
// Of old lists only the date matters, so they come without their rates.
func (tx *Tx) priceLists(ctx context.Context, asOf hotel.Date) ([]hotel.PriceList, error) {
	const yearsBack = 3
	spells, err := collect[spell](tx.pg.Query(ctx, `SELECT id, day, published_at FROM publications WHERE property = $1 AND day < $2 ORDER BY id`, tx.key, asOf))
	if err != nil {
		return nil, err
	}
	rows, err := tx.pg.Query(ctx, `
		SELECT day, base[day - as_of + 1:], rates[day - as_of + 1:], tests[day - as_of + 1:],
		       sell_limit[day - as_of + 1:], closed[day - as_of + 1:], min_stay[day - as_of + 1:], closed_to_arrival[day - as_of + 1:]
		FROM publications WHERE id = ANY ($1) AND day >= $2
		UNION ALL
		SELECT day, NULL, NULL, NULL, NULL, NULL, NULL, NULL FROM publications WHERE id = ANY ($1) AND day < $2`,
		longestOfEachDay(spells, tx.Property.Location()), asOf-yearsBack*hotel.Year)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (l hotel.PriceList, err error) {
		var base, rates []int64 // pgx reads plain integers without reflection
		var r restrictionColumns
		if err := row.Scan(&l.AsOf, &base, &rates, &l.Tests, &r.sellLimit, &r.closed, &r.minStay, &r.closedToArrival); err != nil {
			return l, err
		}
		l.Restrictions = r.restrictions()
		l.Base, l.Rates = make([]hotel.Money, len(base)), make([]hotel.Money, len(rates))
		for i := range rates {
			l.Base[i], l.Rates[i] = hotel.Money(base[i]), hotel.Money(rates[i])
		}
		return l, nil
	})
}

// spell is the start of a publication's time on sale.
type spell struct {
	ID   int64
	Day  hotel.Date
	From time.Time
}

// longestOfEachDay picks the ids. In a replay the day is over before anything is
// published, so all tie and the last one counts.
func longestOfEachDay(spells []spell, zone *time.Location) []int64 {
	ids, longest := map[hotel.Date]int64{}, map[hotel.Date]time.Duration{}
	for i, s := range spells {
		until := s.Day.Add(1).Midnight(zone)
		if i+1 < len(spells) && spells[i+1].From.Before(until) {
			until = spells[i+1].From
		}
		if length := max(0, until.Sub(s.From)); length >= longest[s.Day] {
			ids[s.Day], longest[s.Day] = s.ID, length
		}
	}
	return slices.Collect(maps.Values(ids))
}

// PublishedRate is the price of a night at the end of one day.
type PublishedRate struct {
	AsOf       hotel.Date
	Base, Rate hotel.Money
	Policy     string
}

// PriceHistory returns a night's price on each day that had a publication, oldest first.
func (tx *Tx) PriceHistory(ctx context.Context, night hotel.Date) ([]PublishedRate, error) {
	return collect[PublishedRate](tx.pg.Query(ctx, `
		SELECT day, base[$2::date - as_of + 1], rates[$2::date - as_of + 1], policy FROM publications WHERE id IN (
			SELECT max(id) FROM publications WHERE property = $1 AND day BETWEEN $3 AND $2 AND as_of >= $3 GROUP BY day)
		ORDER BY day`, tx.key, night, night.Add(1-hotel.Horizon)))
}

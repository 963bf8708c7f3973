package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
)

// Publication is a price list as it is served.
type Publication struct {
	hotel.PriceList
	Run int64
	// Version counts the changes to a property's served rates.
	Version int64
	// Policy is the live policy that the rates were published under.
	Policy string
	// ChangedIn holds, for each night, the version that last changed its rate.
	ChangedIn   []int64
	PublishedAt time.Time
}

// Served returns the publication that guests see, or hotel.ErrNotFound.
func (tx *Tx) Served(ctx context.Context) (*Publication, error) {
	found, err := collect[Publication](tx.pg.Query(ctx, `
		SELECT as_of, base, rates, tests, run, version, policy, changed_in, published_at
		FROM price_lists WHERE property = $1 ORDER BY as_of DESC LIMIT 1`, tx.key))
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, hotel.ErrNotFound
	}
	return &found[0], nil
}

// Serve stores p as its morning's price list and tells every server.
func (tx *Tx) Serve(ctx context.Context, p *Publication) error {
	_, err := tx.pg.Exec(ctx, `
		INSERT INTO price_lists (property, as_of, base, rates, tests, run, version, policy, changed_in)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
		ON CONFLICT (property, as_of) DO UPDATE
		SET base = $3, rates = $4, tests = $5, run = $6, version = $7, policy = $8, changed_in = $9, published_at = now()`,
		tx.key, p.AsOf, p.Base, p.Rates, p.Tests, p.Run, p.Version, p.Policy, p.ChangedIn)
	if err != nil {
		return err
	}
	return tx.Announce(ctx)
}

// priceLists returns what was published on the mornings before asOf. Of old
// lists only the date matters, so they come without their rates.
func (tx *Tx) priceLists(ctx context.Context, asOf hotel.Date) ([]hotel.PriceList, error) {
	const yearsBack = 3
	rows, err := tx.pg.Query(ctx, `
		SELECT as_of, base, rates, tests FROM price_lists WHERE property = $1 AND as_of >= $2 AND as_of < $3
		UNION ALL
		SELECT as_of, NULL, NULL, NULL FROM price_lists WHERE property = $1 AND as_of < $2`,
		tx.key, asOf-yearsBack*hotel.Year, asOf)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (l hotel.PriceList, err error) {
		var base, rates []int64 // pgx reads plain integers without reflection
		err = row.Scan(&l.AsOf, &base, &rates, &l.Tests)
		l.Base, l.Rates = make([]hotel.Money, len(base)), make([]hotel.Money, len(rates))
		for i := range rates {
			l.Base[i], l.Rates[i] = hotel.Money(base[i]), hotel.Money(rates[i])
		}
		return l, err
	})
}

// PublishedRate is the price of a night on one morning.
type PublishedRate struct {
	AsOf       hotel.Date
	Base, Rate hotel.Money
	Policy     string
}

// PriceHistory returns every published price of a night, oldest first.
func (tx *Tx) PriceHistory(ctx context.Context, night hotel.Date) ([]PublishedRate, error) {
	return collect[PublishedRate](tx.pg.Query(ctx, `
		SELECT as_of, base[$2::date - as_of + 1], rates[$2::date - as_of + 1], policy
		FROM price_lists WHERE property = $1 AND as_of BETWEEN $3 AND $2 ORDER BY as_of`,
		tx.key, night, night.Add(1-hotel.Horizon)))
}

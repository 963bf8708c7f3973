package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
	"pricer/pricing"
)

// keepForReports stores what reports need of a calendar after it has been pruned: a few
// of its forecasts and, in shadow mode, its prices.
func (tx *Tx) keepForReports(ctx context.Context, r *Run, c *pricing.Calendar) error {
	var batch pgx.Batch
	for _, daysOut := range []int{1, 7, 14, 30, 60, 90} {
		if r.CopyOf == 0 && daysOut < len(c.Nights) && c.Nights[daysOut].Outlook.Known {
			o := &c.Nights[daysOut].Outlook
			batch.Queue(`
				INSERT INTO past_forecasts (property, night, days_out, rooms, low, high) VALUES ($1, $2, $3, $4, $5, $6)
				ON CONFLICT (property, night, days_out) DO UPDATE SET rooms = $4, low = $5, high = $6`,
				tx.key, c.AsOf.Add(daysOut), daysOut, o.Rooms, o.Low, o.High)
		}
	}
	if r.Status == Shadow {
		list := c.PriceList(c.Live)
		batch.Queue(`
			INSERT INTO shadow_prices (property, as_of, base, rates) VALUES ($1, $2, $3, $4)
			ON CONFLICT (property, as_of) DO UPDATE SET base = $3, rates = $4`, tx.key, c.AsOf, list.Base, list.Rates)
	}
	return tx.pg.SendBatch(ctx, &batch).Close()
}

// PastForecasts returns the kept forecasts of the nights of span, which has both its ends.
func (tx *Tx) PastForecasts(ctx context.Context, span hotel.Span) ([]hotel.PastForecast, error) {
	return collect[hotel.PastForecast](tx.pg.Query(ctx, `
		SELECT night, days_out, rooms, low, high FROM past_forecasts WHERE property = $1 AND night BETWEEN $2 AND $3 ORDER BY days_out, night`,
		tx.key, span.From, span.To))
}

// ShadowPrices returns the lists that shadow mode made in the three years up to that morning, oldest first.
func (tx *Tx) ShadowPrices(ctx context.Context, asOf hotel.Date) ([]hotel.PriceList, error) {
	rows, _ := tx.pg.Query(ctx, `SELECT as_of, base, rates FROM shadow_prices WHERE property = $1 AND as_of BETWEEN $2 AND $3 ORDER BY as_of`,
		tx.key, asOf-3*hotel.Year, asOf)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (l hotel.PriceList, err error) {
		err = row.Scan(&l.AsOf, &l.Base, &l.Rates)
		return l, err
	})
}

// ShadowRun returns the run of shadow mode's latest morning before that one, or hotel.ErrNotFound.
func (tx *Tx) ShadowRun(ctx context.Context, before hotel.Date) (Run, error) {
	return tx.firstRun(ctx, hotel.ErrNotFound, `AND status = 'shadow' AND as_of < $2 AND calendar IS NOT NULL ORDER BY as_of DESC, id DESC`, before)
}

// OverriddenDays returns, for the nights before asOf, the overrides in each day's last
// publication, by night and day.
func (tx *Tx) OverriddenDays(ctx context.Context, asOf hotel.Date) ([]hotel.OverriddenDay, error) {
	return collect[hotel.OverriddenDay](tx.pg.Query(ctx, `
		SELECT o.date, day, rates[o.date - as_of + 1], recommended[o.date - as_of + 1], o.reason
		FROM publications, jsonb_to_recordset(overrides) AS o (date date, reason text)
		WHERE id IN (SELECT max(id) FROM publications WHERE property = $1 AND day < $2 GROUP BY day)
		AND o.date >= day AND o.date < $2 AND rates[o.date - as_of + 1] IS NOT NULL
		ORDER BY o.date, day`, tx.key, asOf))
}

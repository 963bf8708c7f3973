package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
)

// ManualRestrictions returns those that people have set from a night on, by night.
func (tx *Tx) ManualRestrictions(ctx context.Context, from hotel.Date) ([]hotel.ManualRestriction, error) {
	rows, err := tx.pg.Query(ctx, `
		SELECT restriction FROM manual_restrictions WHERE property = $1 AND date >= coalesce($2, date) ORDER BY date`, tx.key, from)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, pgx.RowTo[hotel.ManualRestriction])
}

// SetManualRestrictions puts each in place of its night's present one. An Empty one removes it.
func (tx *Tx) SetManualRestrictions(ctx context.Context, manual []hotel.ManualRestriction) error {
	var batch pgx.Batch
	for _, m := range manual {
		if m.Empty() {
			batch.Queue(`DELETE FROM manual_restrictions WHERE property = $1 AND date = $2`, tx.key, m.Date)
			continue
		}
		batch.Queue(`
			INSERT INTO manual_restrictions (property, date, restriction) VALUES ($1, $2, $3)
			ON CONFLICT (property, date) DO UPDATE SET restriction = $3`, tx.key, m.Date, m)
	}
	return tx.pg.SendBatch(ctx, &batch).Close()
}

// restrictionColumns are a price list's restrictions as a row of publications holds them.
type restrictionColumns struct {
	sellLimit, minStay      []int32
	closed, closedToArrival []bool
}

func columnsOf(restrictions []hotel.Restrictions) (c restrictionColumns) {
	for _, r := range restrictions {
		c.sellLimit, c.minStay = append(c.sellLimit, int32(r.SellLimit)), append(c.minStay, int32(r.MinStay))
		c.closed, c.closedToArrival = append(c.closed, r.Closed), append(c.closedToArrival, r.ClosedToArrival)
	}
	return c
}

func (c restrictionColumns) restrictions() []hotel.Restrictions {
	if c.sellLimit == nil {
		return nil
	}
	all := make([]hotel.Restrictions, len(c.sellLimit))
	for i := range all {
		all[i] = hotel.Restrictions{SellLimit: int(c.sellLimit[i]), Closed: c.closed[i], MinStay: int(c.minStay[i]), ClosedToArrival: c.closedToArrival[i]}
	}
	return all
}

// storedControls is publications.controls.
type storedControls struct {
	Advice  hotel.Advice              `json:"advice"`
	Manual  []hotel.ManualRestriction `json:"manual,omitempty"`
	SoldOut [][]string                `json:"sold_out,omitempty"`
}

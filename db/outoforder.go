package db

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
)

// OutOfOrder returns the entries that touch span, by their first night.
func (tx *Tx) OutOfOrder(ctx context.Context, span hotel.Span) ([]hotel.OutOfOrder, error) {
	rows, err := tx.pg.Query(ctx, `
		SELECT id, first_night, last_night, rooms, room_type, reason, source FROM out_of_order
		WHERE property = $1 AND last_night >= coalesce($2, last_night) AND first_night <= coalesce($3, first_night)
		ORDER BY first_night, id`, tx.key, span.From, span.To)
	if err != nil {
		return nil, err
	}
	return pgx.AppendRows([]hotel.OutOfOrder(nil), rows, pgx.RowToStructByPos[hotel.OutOfOrder])
}

// AddOutOfOrder stores the entries and gives each its ID.
func (tx *Tx) AddOutOfOrder(ctx context.Context, entries []hotel.OutOfOrder) error {
	var batch pgx.Batch
	for i, o := range entries {
		batch.Queue(`
			INSERT INTO out_of_order (property, first_night, last_night, rooms, room_type, reason, source)
			VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id`, tx.key, o.From, o.To, o.Rooms, o.RoomType, o.Reason, o.Source).
			QueryRow(func(row pgx.Row) error { return row.Scan(&entries[i].ID) })
	}
	if err := tx.pg.SendBatch(ctx, &batch).Close(); err != nil {
		return err
	}
	return cmp.Or(tx.Revise(ctx), tx.Announce(ctx), tx.AskRepricing(ctx))
}

// EndOutOfOrder puts the rooms of those entries back in order from a night on.
// The nights before it stay on record.
func (tx *Tx) EndOutOfOrder(ctx context.Context, ids []int64, from hotel.Date) error {
	_, err := tx.pg.Exec(ctx, `
		WITH removed AS (DELETE FROM out_of_order WHERE property = $1 AND id = ANY ($2) AND first_night >= $3)
		UPDATE out_of_order SET last_night = $3::date - 1 WHERE property = $1 AND id = ANY ($2) AND first_night < $3 AND last_night >= $3`,
		tx.key, ids, from)
	if err != nil {
		return err
	}
	return cmp.Or(tx.Revise(ctx), tx.Announce(ctx), tx.AskRepricing(ctx))
}

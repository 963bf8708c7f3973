package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
)

// Budget returns every month's budget, in order.
func (tx *Tx) Budget(ctx context.Context) ([]hotel.Budget, error) {
	return collect[hotel.Budget](tx.pg.Query(ctx, `SELECT month, rooms, revenue FROM budgets WHERE property = $1 ORDER BY month`, tx.key))
}

// SetBudget stores the figures that are given, and leaves the others as they are.
func (tx *Tx) SetBudget(ctx context.Context, months []hotel.Budget) error {
	var batch pgx.Batch
	for _, b := range months {
		batch.Queue(`
			INSERT INTO budgets (property, month, rooms, revenue) VALUES ($1, $2, $3, $4)
			ON CONFLICT (property, month) DO UPDATE SET rooms = coalesce($3, budgets.rooms), revenue = coalesce($4, budgets.revenue)`,
			tx.key, b.Month, b.Rooms, b.Revenue)
	}
	return tx.pg.SendBatch(ctx, &batch).Close()
}

// RemoveBudget removes that of the month which starts on that day, and reports whether there was one.
func (tx *Tx) RemoveBudget(ctx context.Context, month hotel.Date) (bool, error) {
	tag, err := tx.pg.Exec(ctx, `DELETE FROM budgets WHERE property = $1 AND month = $2`, tx.key, month)
	return tag.RowsAffected() > 0, err
}

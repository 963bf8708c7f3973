package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
)

// Overrides returns those in force, by night.
func (tx *Tx) Overrides(ctx context.Context) ([]hotel.Override, error) {
	return collect[hotel.Override](tx.pg.Query(ctx, `
		SELECT date, decided_on, rate, adjustment, reason, expires_on
		FROM overrides WHERE property = $1 AND active ORDER BY date`, tx.key))
}

// SetOverrides puts each override in place of its night's present one.
func (tx *Tx) SetOverrides(ctx context.Context, overrides []hotel.Override) error {
	var batch pgx.Batch
	for _, o := range overrides {
		batch.Queue(`UPDATE overrides SET active = false WHERE property = $1 AND date = $2 AND active`, tx.key, o.Date)
		batch.Queue(`
			INSERT INTO overrides (property, date, decided_on, rate, adjustment, reason, expires_on, active)
			VALUES ($1, $2, $3, $4, $5, $6, $7, true)
			ON CONFLICT (property, date, decided_on) DO UPDATE
			SET rate = $4, adjustment = $5, reason = $6, expires_on = $7, active = true`,
			tx.key, o.Date, o.DecidedOn, o.Rate, o.Adjustment, o.Reason, o.ExpiresOn)
	}
	if err := tx.pg.SendBatch(ctx, &batch).Close(); err != nil {
		return err
	}
	return tx.Revise(ctx)
}

// EndOverrides ends the overrides of a range of nights and returns how many there
// were. One withdrawn on the day it was made was a slip, and teaches nothing.
func (tx *Tx) EndOverrides(ctx context.Context, from, to, day hotel.Date) (int, error) {
	slips, err := tx.pg.Exec(ctx, `
		DELETE FROM overrides WHERE property = $1 AND date BETWEEN $2 AND $3 AND active AND decided_on = $4`, tx.key, from, to, day)
	if err != nil {
		return 0, err
	}
	ended, err := tx.pg.Exec(ctx, `
		UPDATE overrides SET active = false WHERE property = $1 AND date BETWEEN $2 AND $3 AND active`, tx.key, from, to)
	if err != nil {
		return 0, err
	}
	return int(slips.RowsAffected() + ended.RowsAffected()), tx.Revise(ctx)
}

// RetireOverrides ends the overrides of those nights, which have run their course.
func (tx *Tx) RetireOverrides(ctx context.Context, nights []hotel.Date) error {
	var batch pgx.Batch
	for _, night := range nights {
		batch.Queue(`UPDATE overrides SET active = false WHERE property = $1 AND date = $2 AND active`, tx.key, night)
	}
	return tx.pg.SendBatch(ctx, &batch).Close()
}

// overrideDecisions returns every override, ended or not, as the manager's decision.
func (tx *Tx) overrideDecisions(ctx context.Context) ([]hotel.Decision, error) {
	return collect[hotel.Decision](tx.pg.Query(ctx, `SELECT date, decided_on, rate, adjustment FROM overrides WHERE property = $1`, tx.key))
}

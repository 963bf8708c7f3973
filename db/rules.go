package db

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
	"pricer/zakrules"
)

// Table returns the newest rule table as a run as of that morning may use it.
func (tx *Tx) Table(ctx context.Context, asOf hotel.Date) (*zakrules.Table, error) {
	var table zakrules.Table
	err := tx.pg.QueryRow(ctx, `SELECT cells FROM rule_tables WHERE property = $1 ORDER BY version DESC LIMIT 1`, tx.key).Scan(&table)
	if errors.Is(err, pgx.ErrNoRows) {
		return zakrules.Default(), nil
	} else if err != nil {
		return nil, err
	}
	return tx.TableAsOf(ctx, &table, asOf)
}

// TableAsOf returns a stored table without what it learned from nights after that
// morning: those cells go back to what earlier versions held. A person's edits stay.
func (tx *Tx) TableAsOf(ctx context.Context, table *zakrules.Table, asOf hotel.Date) (*zakrules.Table, error) {
	for version := table.Version - 1; table.LearnedOn > asOf; version-- {
		earlier, err := tx.TableVersion(ctx, version)
		if err != nil {
			return nil, err
		}
		table = table.Unlearn(earlier)
	}
	return table, nil
}

// TableVersion returns one version of the rule table; 0 is the built-in one.
func (tx *Tx) TableVersion(ctx context.Context, version int) (*zakrules.Table, error) {
	if version == 0 {
		return zakrules.Default(), nil
	}
	var table zakrules.Table
	err := tx.pg.QueryRow(ctx, `SELECT cells FROM rule_tables WHERE property = $1 AND version = $2::bigint`, tx.key, version).Scan(&table)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, hotel.NotFoundf("the rule table has no version %d", version)
	}
	return &table, err
}

// AddTable stores table as the next version and logs it, unless the newest
// version is the same. It returns the version now in force.
func (tx *Tx) AddTable(ctx context.Context, table zakrules.Table, actor, note string) (*zakrules.Table, error) {
	newest, err := tx.Table(ctx, hotel.MaxDate)
	if err != nil || newest.Cells == table.Cells && newest.Convention == table.Convention {
		return newest, err
	}
	table.Version = newest.Version + 1
	_, err = tx.pg.Exec(ctx, `
		INSERT INTO rule_tables (property, version, learned_on, cells, actor, note) VALUES ($1, $2, $3, $4, $5, $6)`,
		tx.key, table.Version, table.LearnedOn, table, actor, note)
	if err != nil {
		return nil, err
	}
	if err := tx.Audit(ctx, actor, "changed the rules", fmt.Sprintf("version %d: %s", table.Version, note)); err != nil {
		return nil, err
	}
	return &table, tx.Revise(ctx)
}

// TableChange says who made a version of the rule table.
type TableChange struct {
	Version   int       `json:"version"`
	Actor     string    `json:"actor"`
	Note      string    `json:"note"`
	CreatedAt time.Time `json:"created_at"`
}

// TableChanges lists the stored versions, newest first.
func (tx *Tx) TableChanges(ctx context.Context) ([]TableChange, error) {
	return collect[TableChange](tx.pg.Query(ctx, `
		SELECT version, actor, note, created_at FROM rule_tables WHERE property = $1 ORDER BY version DESC`, tx.key))
}

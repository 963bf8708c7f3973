package desk

import (
	"context"
	"fmt"
	"strings"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/rulefile"
	"pricer/zakrules"
)

// NewestRules is the version that asks Rules for the table in force.
const NewestRules = -1

// Rules returns a version of a property's rule table; 0 is the built-in one.
func (d *Desk) Rules(ctx context.Context, id string, version int) (*zakrules.Table, error) {
	return db.Read(ctx, d.Store, id, func(tx *db.Tx) (*zakrules.Table, error) {
		if version == NewestRules {
			return tx.Table(ctx, hotel.MaxDate)
		}
		return tx.TableVersion(ctx, version)
	})
}

// RuleVersions lists the stored versions of the rule table, newest first.
func (d *Desk) RuleVersions(ctx context.Context, id string) ([]db.TableChange, error) {
	return db.Read(ctx, d.Store, id, func(tx *db.Tx) ([]db.TableChange, error) { return tx.TableChanges(ctx) })
}

// RulesChange is a rule table after a change. A dry run's has the present version's number.
type RulesChange struct {
	*zakrules.Table
	Changed int // cells
}

// ImportRules applies an uploaded table, whole or in part.
func (d *Desk) ImportRules(ctx context.Context, actor, id string, in Upload, o rulefile.Options) (RulesChange, error) {
	o.Sheet = in.Sheet
	edit, err := rulefile.Read(in.Body, o)
	if err != nil {
		return RulesChange{}, err
	}
	return d.changeRules(ctx, actor, id, strings.TrimSpace("uploaded "+in.label()), in.DryRun,
		func(_ *db.Tx, present *zakrules.Table) (*zakrules.Table, error) {
			return present.Apply(edit, zakrules.Uploaded)
		})
}

// RestoreRules puts an earlier version in force again, as a new version.
func (d *Desk) RestoreRules(ctx context.Context, actor, id string, version int) (RulesChange, error) {
	return d.changeRules(ctx, actor, id, fmt.Sprint("restored version ", version), false,
		func(tx *db.Tx, _ *zakrules.Table) (*zakrules.Table, error) { return tx.TableVersion(ctx, version) })
}

func (d *Desk) changeRules(ctx context.Context, actor, id, note string, dryRun bool,
	next func(tx *db.Tx, present *zakrules.Table) (*zakrules.Table, error)) (change RulesChange, err error) {
	err = d.changeUnless(dryRun)(ctx, id, func(tx *db.Tx) error {
		present, err := tx.Table(ctx, hotel.MaxDate)
		if err != nil {
			return err
		}
		if change.Table, err = next(tx, present); err != nil {
			return err
		}
		change.Changed = changedCells(present, change.Table)
		if !dryRun {
			change.Table, err = tx.AddTable(ctx, *change.Table, actor, note)
		}
		return err
	})
	return change, err
}

// changedCells counts the cells that ask for another price.
func changedCells(a, b *zakrules.Table) (n int) {
	for row := range a.Cells {
		for bucket, cell := range a.Cells[row] {
			if a.Convention.Adjustment(cell.Delta) != b.Convention.Adjustment(b.Cells[row][bucket].Delta) {
				n++
			}
		}
	}
	return n
}

package desk

import (
	"context"
	"fmt"
	"strings"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/ingest"
	"pricer/internal/rulefile"
	"pricer/internal/serving"
	"pricer/pricing"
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

// Revision says how a change of the table is to be made.
type Revision struct {
	DryRun bool
	// Seen, if set, is the RulesTag of the version that its author looked at. If there is a newer one, the change is refused.
	Seen Seen
}

// RulesTag is the ETag of a version of the table.
func RulesTag(version int) string { return fmt.Sprintf(`"rules-%d"`, version) }

// RulesChange is a rule table after a change. A dry run's has the present version's number.
type RulesChange struct {
	*zakrules.Table
	Before *zakrules.Table
	// Edit is what was applied; it is empty for a restored version.
	Edit   zakrules.Edit
	Effect pricing.TableEffect
}

// TableUse returns where a snapshot's property puts its table to use.
func TableUse(s *serving.Snapshot) pricing.TableUse {
	live := s.Property.LivePolicy
	if sheet, _ := s.Live(); sheet != nil {
		live = sheet.Policy
	}
	return pricing.TableUse{Guardrails: s.Property.Guardrails, Live: live, Calendar: s.Calendar, Overrides: s.Overrides}
}

// ImportRules applies an uploaded table, whole or in part.
func (d *Desk) ImportRules(ctx context.Context, actor, id string, in ingest.Upload, o rulefile.Options, r Revision) (RulesChange, error) {
	o.Sheet, r.DryRun = in.Sheet, r.DryRun || in.DryRun
	edit, err := rulefile.Read(in.Body, o)
	if err != nil {
		return RulesChange{}, err
	}
	return d.EditRules(ctx, actor, id, strings.TrimSpace("uploaded "+in.Label()), edit, r)
}

// EditRules sets some cells of the table. note goes into the list of versions.
func (d *Desk) EditRules(ctx context.Context, actor, id, note string, edit zakrules.Edit, r Revision) (RulesChange, error) {
	change, err := d.changeRules(ctx, actor, id, note, r, func(_ *db.Tx, present *zakrules.Table) (*zakrules.Table, error) {
		return present.Apply(edit, zakrules.Uploaded)
	})
	change.Edit = edit
	return change, err
}

// RestoreRules puts an earlier version in force again, as a new version.
func (d *Desk) RestoreRules(ctx context.Context, actor, id string, version int, r Revision) (RulesChange, error) {
	note := fmt.Sprint("restored version ", version)
	if version == 0 {
		note = "restored the built-in table"
	}
	return d.changeRules(ctx, actor, id, note, r, func(tx *db.Tx, _ *zakrules.Table) (*zakrules.Table, error) { return tx.TableVersion(ctx, version) })
}

func (d *Desk) changeRules(ctx context.Context, actor, id, note string, r Revision,
	next func(tx *db.Tx, present *zakrules.Table) (*zakrules.Table, error)) (change RulesChange, err error) {
	s, err := d.Snapshot(ctx, id)
	if err != nil {
		return change, err
	}
	err = d.changeUnless(r.DryRun)(ctx, id, func(tx *db.Tx) (err error) {
		if change.Before, err = tx.Table(ctx, hotel.MaxDate); err != nil {
			return err
		}
		if !r.Seen.Matches(RulesTag(change.Before.Version)) {
			return hotel.Changedf("the table has changed since you opened it, and is now at version %d; nothing was saved, so look it over and send your change again", change.Before.Version)
		}
		if change.Table, err = next(tx, change.Before); err != nil {
			return err
		}
		change.Effect = TableUse(s).Effect(change.Before, change.Table)
		if !r.DryRun {
			change.Table, err = tx.AddTable(ctx, *change.Table, actor, note)
		}
		return err
	})
	return change, err
}

package web

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/ingest"
	"pricer/internal/ingest/records"
	"pricer/internal/rulefile"
	"pricer/pricing"
	"pricer/zakrules"
)

// effectView is the card that shows what a change of the table does to the nights.
type effectView struct {
	Effect      *pricing.TableEffect // nil for no card
	EffectTitle string
}

type rowView struct {
	gridRow
	effectView
	Seen  int // the version that the form was drawn from
	Notes []string
}

type rulesPreview struct {
	grid
	effectView
	Seen int
	// Name is the file's, and Edit what was read from it, as JSON.
	Name, Edit string
}

// revision reads the fields that every form which changes the table has.
func (f *fields) revision() desk.Revision {
	r := desk.Revision{DryRun: f.text("step") == "preview"}
	if f.text("seen") != "" {
		r.Seen = desk.Seen(desk.RulesTag(f.whole("seen")))
	}
	return r
}

// rulesChanged returns to the table, and says whether there is a new version.
func (v *visit) rulesChanged(change desk.RulesChange, err error) error {
	if err == nil && change.Version == change.Before.Version {
		return v.done(nil, v.Link("/rules"), "same-rules")
	}
	return v.done(err, v.Link("/rules"), "rules")
}

func (v *visit) rulesRow() (rowView, error) {
	number, err := strconv.Atoi(v.r.PathValue("row"))
	if err != nil || number < 1 || number > zakrules.Rows {
		return rowView{}, hotel.NotFoundf("the table has rows 1 to %d", zakrules.Rows)
	}
	table, err := v.desk.Rules(v.ctx(), v.id(), desk.NewestRules)
	if err != nil {
		return rowView{}, err
	}
	return rowView{gridRow: newGrid(table, nil, nil).Rows[number-1], Seen: table.Version}, nil
}

func rulesRowPage(v *visit) error {
	page, err := v.rulesRow()
	if err != nil {
		return err
	}
	page.Notes = desk.TableUse(v.Snapshot).Notes()
	return show(v, "rulesrow", page)
}

func editRulesRow(v *visit) error {
	page, err := v.rulesRow()
	if err != nil {
		return err
	}
	f, edit := v.fields(), zakrules.Edit{Convention: zakrules.Markup} // the page shows price changes
	for bucket := range features.Bucket(features.Buckets) {
		if change := f.share(bucket.String()); change != nil {
			edit.Rules = append(edit.Rules, zakrules.Rule{Factors: zakrules.RowFactors(page.Number - 1), Bucket: bucket, Delta: *change})
		}
	}
	revision := f.revision()
	if f.err != nil {
		return f.err
	} else if edit.Rules == nil {
		return hotel.Invalidf("give a price change for at least one range of days out")
	}
	change, err := v.desk.EditRules(v.ctx(), v.Key.Actor(), v.id(), fmt.Sprint("edited row ", page.Number), edit, revision)
	if err != nil || !revision.DryRun {
		return v.rulesChanged(change, err)
	}
	page.effectView = effectView{&change.Effect, "Preview: nothing is saved yet"}
	return show(v, "rulesrow", page)
}

// uploadRules stores or previews a file, or stores what a preview read from one.
func uploadRules(v *visit) error {
	f := v.fields()
	revision := f.revision()
	if f.err != nil {
		return f.err
	}
	apply := func(upload ingest.Upload) error {
		options := rulefile.Options{Convention: zakrules.Convention(f.text("convention")), Fractions: rulefile.Fractions(f.text("fractions"))}
		change, err := v.desk.ImportRules(v.ctx(), v.Key.Actor(), v.id(), upload, options, revision)
		if err != nil || !revision.DryRun {
			return v.rulesChanged(change, err)
		}
		edit, err := json.Marshal(change.Edit)
		if err != nil {
			return err
		}
		return show(v, "rulespreview", rulesPreview{newGrid(change.Table, change.Before, nil),
			effectView{&change.Effect, "What the file changes"}, change.Before.Version, upload.Name, string(edit)})
	}
	if previewed := f.text("previewed"); previewed != "" {
		return apply(ingest.Upload{Body: strings.NewReader(previewed), Options: records.Options{Name: f.text("name")}})
	}
	return v.withFile(apply)
}

func restoreRules(v *visit) error {
	f := v.fields()
	version, revision := f.whole("restore"), f.revision()
	if f.err != nil {
		return f.err
	}
	return v.rulesChanged(v.desk.RestoreRules(v.ctx(), v.Key.Actor(), v.id(), version, revision))
}

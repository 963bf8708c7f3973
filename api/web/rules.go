package web

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"

	"pricer/db"
	"pricer/features"
	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/rulefile"
	"pricer/internal/sheet"
	"pricer/zakrules"
)

type rulesView struct {
	grid
	Table    *zakrules.Table
	Against  *zakrules.Table // nil unless two versions are compared
	Versions []db.TableChange
	InForce  int
}

func rulesPage(v *visit) (err error) {
	var page rulesView
	if page.Versions, err = v.desk.RuleVersions(v.ctx(), v.id()); err != nil {
		return err
	}
	if len(page.Versions) > 0 {
		page.InForce = page.Versions[0].Version
	}
	if page.Table, err = v.rules("version"); err != nil {
		return err
	}
	if v.Query("against") != "" {
		if page.Against, err = v.rules("against"); err != nil {
			return err
		}
	}
	models, err := v.desk.Models(v.ctx(), v.Snapshot)
	if err != nil {
		return err
	}
	page.grid = newGrid(page.Table, page.Against, models.Expert.Reports())
	page.Editable = v.Can(db.WriteRole) && page.Table.Version == page.InForce
	return show(v, "rules", page)
}

// rules returns the version of the table that a parameter names, by default the one in force.
func (v *visit) rules(parameter string) (*zakrules.Table, error) {
	f, version := v.fields(), desk.NewestRules
	if f.text(parameter) != "" {
		if version = f.whole(parameter); f.err != nil {
			return nil, f.err
		}
	}
	return v.desk.Rules(v.ctx(), v.id(), version)
}

func (v *visit) rulesRow() (int, *zakrules.Table, error) {
	number, err := strconv.Atoi(v.r.PathValue("row"))
	if err != nil || number < 1 || number > zakrules.Rows {
		return 0, nil, hotel.NotFoundf("the table has rows 1 to %d", zakrules.Rows)
	}
	table, err := v.desk.Rules(v.ctx(), v.id(), desk.NewestRules)
	return number - 1, table, err
}

func rulesRowPage(v *visit) error {
	row, table, err := v.rulesRow()
	if err != nil {
		return err
	}
	return show(v, "rulesrow", newGrid(table, nil, nil).Rows[row])
}

func editRulesRow(v *visit) error {
	row, table, err := v.rulesRow()
	if err != nil {
		return err
	}
	f, factors, edit := v.fields(), zakrules.RowFactors(row), rulefile.RuleTable{Convention: table.Convention}
	for bucket := range features.Bucket(features.Buckets) {
		if change := f.share(bucket.String()); change != nil {
			edit.Rules = append(edit.Rules, rulefile.RuleCell{Factors: factors[:], Bucket: bucket.String(), Delta: new(table.Convention.Adjustment(*change))})
		}
	}
	text, err := json.Marshal(edit)
	if err = cmp.Or(f.err, err); err == nil {
		_, err = v.desk.ImportRules(v.ctx(), v.Key.Actor(), v.id(), desk.Upload{Body: bytes.NewReader(text), Name: fmt.Sprint("an edit of row ", row+1)}, rulefile.Options{})
	}
	return v.done(err, v.Link("/rules"), "rules")
}

func downloadRules(v *visit) error {
	table, err := v.rules("version")
	if err != nil {
		return err
	}
	var out bytes.Buffer
	format, mediaType := "xlsx", sheet.XLSXType
	if v.Query("format") == "csv" {
		format, mediaType, err = "csv", sheet.CSVType, sheet.WriteCSV(&out, rulefile.Page(table))
	} else {
		err = sheet.WriteXLSX(&out, rulefile.Page(table))
	}
	if err == nil {
		v.attach(fmt.Sprintf("%s-rules-%d.%s", v.id(), table.Version, format))
		v.send(mediaType, out.Bytes())
	}
	return err
}

func uploadRules(v *visit) error {
	return v.withFile(func(upload desk.Upload) error {
		_, err := v.desk.ImportRules(v.ctx(), v.Key.Actor(), v.id(), upload, rulefile.Options{})
		return v.done(err, v.Link("/rules"), "rules")
	})
}

func restoreRules(v *visit) error {
	table, err := v.rules("restore")
	if err == nil {
		_, err = v.desk.RestoreRules(v.ctx(), v.Key.Actor(), v.id(), table.Version)
	}
	return v.done(err, v.Link("/rules"), "rules")
}

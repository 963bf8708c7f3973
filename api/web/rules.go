package web

import (
	"bytes"
	"fmt"

	"pricer/db"
	"pricer/internal/desk"
	"pricer/internal/rulefile"
	"pricer/internal/sheet"
	"pricer/zakrules"
)

type rulesView struct {
	grid
	effectView
	Table    *zakrules.Table
	Against  *zakrules.Table // nil unless two versions are compared
	Versions []db.TableChange
	InForce  int
	// BuiltIn says that the table shown asks for the built-in table's prices.
	BuiltIn bool
	Notes   []string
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
	expert, err := v.desk.Expert(v.ctx(), v.Snapshot)
	if err != nil {
		return err
	}
	page.grid = newGrid(page.Table, page.Against, expert.Reports())
	page.Editable = v.Can(db.WriteRole) && page.Table.Version == page.InForce
	page.BuiltIn = newGrid(page.Table, zakrules.Default(), nil).Changed == 0
	if page.effectView, err = v.effectOf(page.Table, page.Against); err != nil {
		return err
	}
	if page.Effect == nil {
		page.Notes = desk.TableUse(v.Snapshot).Notes()
	}
	return show(v, "rules", page)
}

// effectOf compares a table with against or, without one, with the table of the run being served.
func (v *visit) effectOf(table, against *zakrules.Table) (_ effectView, err error) {
	title := "What the difference does to the nights"
	if against == nil {
		if v.Snapshot.Calendar == nil {
			return effectView{}, nil
		}
		if against, err = v.desk.Rules(v.ctx(), v.id(), v.Snapshot.Calendar.TableVersion); err != nil {
			return effectView{}, err
		}
		title = "The latest run priced with another version. What this one changes"
	}
	if effect := desk.TableUse(v.Snapshot).Effect(against, table); effect.Cells > 0 {
		return effectView{&effect, title}, nil
	}
	return effectView{}, nil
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

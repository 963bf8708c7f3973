package cli

import (
	"fmt"

	"pricer/internal/desk"
	"pricer/internal/ingest"
	"pricer/internal/rulefile"
	"pricer/internal/sheet"
	"pricer/pricing"
)

func (c *importCommand) importRules(e *env, d *desk.Desk, upload ingest.Upload) error {
	change, err := d.ImportRules(e.ctx, e.actor(), c.Property, upload, rulefile.Options{Convention: c.Convention, Fractions: c.Fractions}, desk.Revision{})
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", c.File, err)
	case c.Format == "json":
		return show(e, c.Format, rulefile.Document(change.Table))
	case c.DryRun:
		e.say("Dry run, nothing stored: %d cells would change, to give this table.", change.Effect.Cells)
		sayEffect(e, change.Effect)
		return show(e, "table", change.Table, rulefile.Page(change.Table), effectPage(change.Effect))
	}
	return sayRules(e, change)
}

func sayRules(e *env, change desk.RulesChange) error {
	_, err := fmt.Fprintf(e.stdout, "Version %d of the rules is in force (%s): %d cells changed.\n", change.Version, change.Convention, change.Effect.Cells)
	sayEffect(e, change.Effect)
	return err
}

func sayEffect(e *env, effect pricing.TableEffect) {
	if len(effect.Nights) > 0 {
		e.say("Nights of the calendar in those cells: %d.", len(effect.Nights))
	}
	for _, note := range effect.Notes {
		e.say("%s", note)
	}
}

func effectPage(effect pricing.TableEffect) sheet.Page {
	page := sheet.Page{Name: "Nights", Header: []string{"date", "days_out", "base_bar", "was", "rate", "rows"}}
	for _, n := range effect.Nights {
		page.Rows = append(page.Rows, []sheet.Cell{sheet.Day(n.Date), sheet.Int(n.DaysOut), sheet.Decimal(n.BaseBAR, 2), sheet.Decimal(n.Was, 2), sheet.Decimal(n.Rate, 2), sheet.Int(n.Rows)})
	}
	return page
}

type rulesCommand struct {
	Show    rulesShow    `cmd:"" default:"withargs" help:"Print the rule table, in a form that 'import --kind rules' takes back."`
	Restore rulesRestore `cmd:"" help:"Put an earlier version in force again."`
}

type rulesShow struct {
	Property string `required:"" help:"The property's id."`
	Version  *int   `help:"An earlier version; 0 is the built-in table."`
	Format   string `enum:"table,json,csv,xlsx" default:"table" help:"Output: table, json, csv or xlsx."`
}

func (c *rulesShow) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	version := desk.NewestRules
	if c.Version != nil {
		version = *c.Version
	}
	table, err := d.Rules(e.ctx, c.Property, version)
	if err != nil {
		return err
	}
	if e.say("Version %d.", table.Version); c.Format == "xlsx" {
		return sheet.WriteXLSX(e.stdout, rulefile.Page(table))
	}
	return show(e, c.Format, rulefile.Document(table), rulefile.Page(table))
}

type rulesRestore struct {
	Version  int    `arg:"" help:"The version; 0 is the built-in table."`
	Property string `required:"" help:"The property's id."`
}

func (c *rulesRestore) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	change, err := d.RestoreRules(e.ctx, e.actor(), c.Property, c.Version, desk.Revision{})
	if err != nil {
		return err
	}
	return sayRules(e, change)
}

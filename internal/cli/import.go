package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"pricer/hotel"
	"pricer/internal/ingest"
	"pricer/internal/ingest/records"
	"pricer/internal/ingest/tabular"
	"pricer/internal/rulefile"
	"pricer/internal/sheet"
	"pricer/zakrules"
)

type importCommand struct {
	File     string `arg:"" help:"A CSV, TSV, XLSX, XLS or JSON file, a zip of one, or - for standard input."`
	Property string `required:"" help:"The property's id."`
	Kind     string `enum:"reservations,bar,competitor-rates,forecasts,decisions,rules" default:"reservations" help:"What the file holds: ${enum}."`

	DryRun      bool     `help:"Show how the file is read and what would change, and store nothing."`
	SkipBadRows bool     `help:"Store the good rows and list the others, rather than refuse them all."`
	Map         []string `sep:"none" placeholder:"FIELD=HEADER" help:"Name a column that is not recognised. Remembered for the property."`
	Status      []string `sep:"none" placeholder:"WORD=STATUS" help:"Say that a word means confirmed, cancelled, no_show or ignore. Remembered too."`

	Complete     *bool      `help:"Whether the file lists all that stands in its span, so that what it lacks is cancelled: --complete=true or --complete=false. Remembered for files of its layout."`
	CompleteFrom hotel.Date `placeholder:"DATE" help:"The first night that a complete file covers, if its rows are not to show it."`
	CompleteTo   hotel.Date `placeholder:"DATE" help:"The last such night."`

	DateOrder  tabular.Order       `placeholder:"day-first|month-first" help:"How to read 03/04/2026, where the file does not show it."`
	Decimal    string              `placeholder:"point|comma" help:"The decimal mark, where the file does not show it."`
	Sheet      string              `help:"The worksheet to read, where several fit."`
	Hotel      string              `help:"The hotel to take from a file of several."`
	ShoppedOn  hotel.Date          `placeholder:"DATE" xor:"dated" help:"The day of competitor rates that have none."`
	MadeOn     hotel.Date          `placeholder:"DATE" xor:"dated" help:"The day of forecasts that have none."`
	DecidedOn  hotel.Date          `placeholder:"DATE" xor:"dated" help:"The day of decisions that have none."`
	Convention zakrules.Convention `placeholder:"discount|markup" help:"Of a rule table that does not state its own."`
	Fractions  rulefile.Fractions  `placeholder:"percent|share" help:"In a rule table that mixes 18 and 0.18: whether 0.18 is 0.18% or 18%."`
	Format     string              `enum:"text,json" default:"text" help:"The report: text or json."`
}

func (c *importCommand) Run(e *env) (err error) {
	file, name := os.Stdin, ""
	if c.File != "-" {
		if file, err = os.Open(c.File); err != nil {
			return err
		}
		defer file.Close()
		name = filepath.Base(c.File)
	}
	d, err := e.desk()
	if err != nil {
		return err
	}
	upload := ingest.Upload{Body: file, Options: records.Options{
		Name: name, DryRun: c.DryRun, Complete: c.Complete, Span: hotel.Span{From: c.CompleteFrom, To: c.CompleteTo},
		Kind: hotel.RecordKind(c.Kind), Map: c.Map, Status: c.Status, DateOrder: c.DateOrder, Decimal: c.Decimal, Sheet: c.Sheet,
		Hotel: c.Hotel, Dated: max(c.ShoppedOn, c.MadeOn, c.DecidedOn), SkipBadRows: c.SkipBadRows,
		Progress: func(stage string, rows int) { e.say("%d rows %s", rows, stage) },
	}}
	if c.Kind == "rules" {
		return c.importRules(e, d, upload)
	}
	report, err := d.Import(e.ctx, e.actor(), c.Property, upload)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", c.File, err)
	case c.Format == "json":
		return show(e, c.Format, report)
	}
	_, err = fmt.Fprint(e.stdout, report)
	return err
}

type importsCommand struct {
	List importsList `cmd:"" default:"withargs" help:"List a property's imports, newest first."`
	Undo importsUndo `cmd:"" help:"Take back an import, keeping what other imports also carried."`
}

type importsList struct {
	Property string `required:"" help:"The property's id."`
	Limit    uint16 `default:"50" help:"How many to list."`
	Before   int64  `help:"List those with a lower id, to page back."`
	formatFlag
}

func (c *importsList) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	imports, err := d.Imports(e.ctx, c.Property, c.Before, int(c.Limit))
	if err != nil {
		return err
	}
	page := sheet.Page{Header: []string{"id", "at", "kind", "file", "new", "changed", "unchanged", "skipped", "lacking", "by", "undone"}}
	for _, i := range imports {
		var undone sheet.Cell
		if i.UndoneAt != nil {
			undone = sheet.Text(i.UndoneAt.Format(time.RFC3339))
		}
		page.Rows = append(page.Rows, []sheet.Cell{sheet.Int(int(i.ID)), sheet.Text(i.At.Format(time.RFC3339)), sheet.Text(string(i.Kind)),
			sheet.Text(i.Source), sheet.Int(i.Added), sheet.Int(i.Changed), sheet.Int(i.Unchanged), sheet.Int(i.Skipped), sheet.Int(i.Lacking), sheet.Text(i.Actor), undone})
	}
	return show(e, c.Format, imports, page)
}

type importsUndo struct {
	ID       int64  `arg:"" help:"The import's id in 'imports list'."`
	Property string `required:"" help:"The property's id."`
}

func (c *importsUndo) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	undone, err := d.UndoImport(e.ctx, e.actor(), c.Property, c.ID)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(e.stdout, "Undid import %d: %d records removed, %d restored.\n", c.ID, undone.Removed, undone.Restored)
	return err
}

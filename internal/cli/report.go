package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"pricer/hotel"
	"pricer/internal/report"
)

type reportCommand struct {
	Property string     `required:"" help:"The property's id."`
	AsOf     hotel.Date `placeholder:"DATE" help:"The morning of the run. Default: the run being served."`
	Format   string     `help:"table, json, csv, xlsx or html. Default: the output file's extension, else table."`
	Output   string     `short:"o" aliases:"out" placeholder:"FILE" help:"Write to this file instead of standard output."`
}

func (c *reportCommand) Run(e *env) error {
	name := cmp.Or(c.Format, strings.ToLower(strings.TrimPrefix(filepath.Ext(c.Output), ".")), "table")
	format, err := report.FindFormat(name)
	if err != nil && (name != "table" || c.Output != "") {
		return err
	}
	d, err := e.desk()
	if err != nil {
		return err
	}
	run, err := d.Priced(e.ctx, c.Property, c.AsOf)
	if err != nil {
		return err
	}
	e.say("%s: backtesting and simulating", c.Property)
	comparison, err := d.Comparison(e.ctx, run)
	switch {
	case err != nil:
		return err
	case name == "table":
		fmt.Fprintf(e.stdout, "%s, as of %s\n\n%s\n\n", c.Property, comparison.AsOf, strings.Join(comparison.Conclusion, "\n\n"))
		return show(e, name, comparison, comparison.Pages()[1:]...)
	case c.Output == "":
		return format.Write(e.stdout, comparison)
	}
	var file bytes.Buffer
	if err := format.Write(&file, comparison); err != nil {
		return err
	}
	return os.WriteFile(c.Output, file.Bytes(), 0o666)
}

package cli

import (
	"bytes"
	"os"

	"pricer/hotel"
	"pricer/internal/ingest"
	"pricer/internal/performance"
	"pricer/internal/sheet"
)

type spanFlags struct {
	Property string     `required:"" help:"The property's id."`
	From     hotel.Date `placeholder:"DATE" help:"First night."`
	To       hotel.Date `placeholder:"DATE" help:"Last night."`
	formatFlag
}

func (f spanFlags) span() hotel.Span { return hotel.Span{From: f.From, To: f.To} }

type performanceCommand struct {
	spanFlags
	By       performance.Grain `enum:"day,week,month" default:"month" help:"day, week or month."`
	AsOf     hotel.Date        `placeholder:"DATE" help:"The morning on which the books are read. Default: that of the run being served."`
	Since    hotel.Date        `placeholder:"DATE" help:"The morning from which pickup is counted. Default: a week earlier."`
	Table    string            `help:"periods (default), segments, channels, room_types or total."`
	Workbook string            `placeholder:"FILE" help:"Write every table to this XLSX file instead."`
}

func (c *performanceCommand) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	r, err := d.Performance(e.ctx, c.Property, c.AsOf, performance.Query{By: c.By, Span: c.span(), Since: c.Since})
	if err != nil {
		return err
	}
	if c.Workbook != "" {
		var file bytes.Buffer
		if err := sheet.WriteXLSX(&file, r.Pages()...); err != nil {
			return err
		}
		return os.WriteFile(c.Workbook, file.Bytes(), 0o666)
	}
	page, err := performance.Pick(r.Pages(), c.Table)
	if err != nil {
		return err
	}
	return show(e, c.Format, r, page)
}

type impactCommand struct {
	spanFlags
	Shadow bool `help:"Estimate what shadow mode's prices would have changed instead."`
}

func (c *impactCommand) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	if c.Shadow {
		r, err := d.Shadow(e.ctx, c.Property, c.span())
		if err != nil {
			return err
		}
		e.say("%s", r.Summary)
		return show(e, c.Format, r, r.Page(r.Months))
	}
	r, err := d.Impact(e.ctx, c.Property, c.span())
	if err != nil {
		return err
	}
	e.say("%s", r.Summary)
	return show(e, c.Format, r, r.Page(r.Months))
}

type budgetCommand struct {
	Property string `required:"" help:"The property's id."`
	File     string `arg:"" optional:"" help:"A CSV file, workbook or JSON with month, rooms and revenue. Leave it out to print the budget."`
	Sheet    string `help:"The worksheet to read, where several fit."`
	formatFlag
}

func (c *budgetCommand) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	if c.File != "" {
		file, err := os.Open(c.File)
		if err != nil {
			return err
		}
		defer file.Close()
		upload := ingest.Upload{Body: file}
		upload.Sheet = c.Sheet
		if _, err := d.ImportBudget(e.ctx, e.actor(), c.Property, upload, 0); err != nil {
			return err
		}
	}
	budget, err := d.Budget(e.ctx, c.Property)
	if err != nil {
		return err
	}
	page := sheet.Page{Name: "Budget", Header: []string{"month", "rooms", "revenue"}}
	for _, m := range budget.Months {
		page.Rows = append(page.Rows, []sheet.Cell{sheet.Text(m.Month), sheet.Optional(m.Rooms, 0), sheet.Optional(m.Revenue, -1)})
	}
	return show(e, c.Format, budget, page)
}

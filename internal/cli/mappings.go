package cli

import (
	"fmt"
	"time"

	"pricer/internal/sheet"
)

type mappingsCommand struct {
	List   mappingsList   `cmd:"" default:"withargs" help:"List what has been said about a property's files, newest first."`
	Remove mappingsRemove `cmd:"" help:"Forget a mapping. What has been imported stays as it is."`
}

type mappingsList struct {
	Property string `required:"" help:"The property's id."`
	formatFlag
}

func (c *mappingsList) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	mappings, err := d.Mappings(e.ctx, c.Property)
	if err != nil {
		return err
	}
	page := sheet.Page{Header: []string{"id", "given", "kind", "topic", "subject", "meaning"}}
	for _, m := range mappings {
		page.Rows = append(page.Rows, []sheet.Cell{sheet.Int(int(m.ID)), sheet.Text(m.GivenAt.Format(time.RFC3339)), sheet.Text(string(m.Kind)),
			sheet.Text(string(m.Topic)), sheet.Text(m.Subject), sheet.Text(m.Meaning)})
	}
	return show(e, c.Format, mappings, page)
}

type mappingsRemove struct {
	ID       int64  `arg:"" help:"The mapping's id in 'mappings list'."`
	Property string `required:"" help:"The property's id."`
}

func (c *mappingsRemove) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	if err := d.ForgetMapping(e.ctx, e.actor(), c.Property, c.ID); err != nil {
		return err
	}
	_, err = fmt.Fprintf(e.stdout, "Removed mapping %d.\n", c.ID)
	return err
}

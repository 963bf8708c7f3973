package cli

import (
	"cmp"
	"slices"
	"strconv"

	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/sheet"
	"pricer/models/refine"
)

type refineCommand struct {
	Property string     `required:"" help:"The property's id."`
	AsOf     hotel.Date `placeholder:"DATE" help:"Learn from the nights before this morning. Default: that of the run being served, else the latest."`
	Adopt    bool       `help:"Store the proposed table as a new version."`
	formatFlag
}

// shownChanges is the number of changes that fit a screen; JSON and CSV hold them all.
const shownChanges = 25

func (c *refineCommand) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	r, err := d.ProposeRules(e.ctx, c.Property, c.AsOf)
	if err != nil {
		return err
	}
	e.say("%s: %d changes to version %d of the table (%s convention), from %d nights before %s", c.Property, len(r.Changes), r.BaseVersion, r.Convention, r.Nights, r.AsOf)
	e.say("They take price elasticity to be %.2f (90%% interval %.2f to %.2f).", r.Response.Elasticity, r.Response.Low, r.Response.High)
	changes := r.Changes
	if c.Format == "table" && len(changes) > shownChanges {
		changes = slices.SortedStableFunc(slices.Values(changes), func(a, b refine.Change) int { return cmp.Compare(b.Rooms, a.Rooms) })[:shownChanges]
		e.say("These are the %d with the most rooms at stake; --format csv lists them all.", shownChanges)
	}
	if err := show(e, c.Format, r, changesPage(changes)); err != nil {
		return err
	}
	return c.adopt(e, d, r)
}

func (c *refineCommand) adopt(e *env, d *desk.Desk, r *desk.Refinement) error {
	if len(r.Changes) == 0 {
		return nil
	}
	if !c.Adopt {
		e.say("Nothing is stored; add --adopt to make this the property's table.")
		return nil
	}
	table, err := d.Adopt(e.ctx, e.actor(), c.Property, r)
	if err == nil {
		e.say("Adopted as version %d. The next run prices with it.", table.Version)
	}
	return err
}

func changesPage(changes []refine.Change) sheet.Page {
	page := sheet.Page{Header: []string{"pace", "price", "pickup", "outlook", "competition", "elastic", "bucket", "was", "delta", "low", "high", "nights", "rooms", "filled", "elasticity_doubt", "limited"}}
	for _, c := range changes {
		var row []sheet.Cell
		for _, sign := range c.Factors {
			row = append(row, sheet.Int(sign))
		}
		page.Rows = append(page.Rows, append(row, sheet.Text(c.Bucket.String()), sheet.Decimal(c.Was, 3), sheet.Decimal(c.Delta, 3),
			sheet.Decimal(c.Low, 3), sheet.Decimal(c.High, 3), sheet.Int(c.Nights), sheet.Decimal(c.Rooms, 0), sheet.Decimal(c.Filled, 2),
			sheet.Decimal(c.ElasticityDoubt, 3), sheet.Text(strconv.FormatBool(c.Limited))))
	}
	return page
}

package cli

import (
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/publish"
	"pricer/internal/sheet"
)

type publicationsCommand struct {
	List    publicationsList    `cmd:"" default:"withargs" help:"List what was on sale when, and why, newest first."`
	Show    publicationsShow    `cmd:"" help:"Print the rates of one version."`
	Restore publicationsRestore `cmd:"" help:"Put an earlier version on sale again."`
	Pending publicationsPending `cmd:"" help:"Print the changes that wait for approval."`
	Approve publicationsApprove `cmd:"" help:"Publish the run that waits for approval."`
	Reject  publicationsReject  `cmd:"" help:"Turn down the run that waits for approval."`
}

type publicationsList struct {
	Property string `required:"" help:"The property's id."`
	Limit    int    `default:"20" help:"How many to list."`
	formatFlag
}

func (c *publicationsList) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	versions, err := d.Versions(e.ctx, c.Property, 0, time.Time{}, max(1, c.Limit))
	if err != nil {
		return err
	}
	page := sheet.Page{Header: []string{"version", "published_at", "cause", "author", "as_of", "changed_nights", "note"}}
	for _, v := range versions {
		page.Rows = append(page.Rows, []sheet.Cell{sheet.Int(int(v.Version)), sheet.Text(v.At.UTC().Format(time.RFC3339)), sheet.Text(string(v.Cause)),
			sheet.Text(v.Author), sheet.Day(v.AsOf), sheet.Int(v.Changed), sheet.Text(v.Note)})
	}
	return show(e, c.Format, versions, page)
}

type publicationsShow struct {
	Version  int64  `arg:"" help:"The version."`
	Property string `required:"" help:"The property's id."`
	formatFlag
}

func (c *publicationsShow) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	p, err := d.Publication(e.ctx, c.Property, c.Version)
	if err != nil {
		return err
	}
	money, err := hotel.ParseCurrency(p.Currency)
	if err != nil {
		return err
	}
	return show(e, c.Format, p, p.Page(money))
}

type publicationsRestore struct {
	Version   int64  `arg:"" help:"The version."`
	Property  string `required:"" help:"The property's id."`
	KeepEdits bool   `help:"Keep today's overrides, restrictions, room types and rate plans."`
	Confirm   bool   `help:"Allow rates outside the present min_rate and max_rate."`
}

func (c *publicationsRestore) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	p, err := d.Restore(e.ctx, e.actor(), c.Property, c.Version, 0, publish.Restoration{KeepEdits: c.KeepEdits, Confirm: c.Confirm})
	if err == nil {
		e.say("Version %d is on sale, with the prices of version %d.", p.Version.Version, c.Version)
	}
	return err
}

type publicationsPending struct {
	Property string `required:"" help:"The property's id."`
	formatFlag
}

func (c *publicationsPending) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	p, err := d.Pending(e.ctx, c.Property)
	if err != nil {
		return err
	}
	money, err := hotel.ParseCurrency(p.Currency)
	if err != nil {
		return err
	}
	e.say("Run %d, as of %s, waits for approval.", p.Run.ID, p.AsOf)
	return show(e, c.Format, p, p.Changes.Page(money))
}

type publicationsApprove struct {
	ID       int64  `arg:"" name:"run" help:"The run that was reviewed."`
	Property string `required:"" help:"The property's id."`
}

func (c *publicationsApprove) Run(e *env) error {
	return decide(e, func(d *desk.Desk) (db.Run, error) { return d.Approve(e.ctx, e.actor(), c.Property, c.ID) })
}

type publicationsReject struct {
	publicationsApprove
	Reason string `help:"Why, for the audit log."`
}

func (c *publicationsReject) Run(e *env) error {
	return decide(e, func(d *desk.Desk) (db.Run, error) { return d.Reject(e.ctx, e.actor(), c.Property, c.ID, c.Reason) })
}

func decide(e *env, f func(*desk.Desk) (db.Run, error)) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	run, err := f(d)
	if err == nil {
		e.say("Run %d is %s.", run.ID, run.Status)
	}
	return err
}

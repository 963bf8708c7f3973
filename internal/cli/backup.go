package cli

import (
	"errors"
	"fmt"
	"time"

	"pricer/db/backup"
)

type backupCommand struct {
	File string `arg:"" help:"The file to write. It must not exist yet."`
}

func (c *backupCommand) Run(e *env) error {
	err := onDatabase(e, func(d *backup.Database) error { return d.Write(e.ctx, c.File) })
	if err == nil {
		e.say("Wrote %s. It holds the webhook secrets, so keep it private. The key to other credentials is not in it.", c.File)
	}
	return err
}

type restoreCommand struct {
	File    string `arg:"" help:"A file from 'pricer backup'."`
	Replace bool   `help:"Replace the data that is there, after backing it up beside the file."`
}

func (c *restoreCommand) Run(e *env) error {
	if err := onDatabase(e, func(d *backup.Database) error { return c.load(e, d) }); err != nil {
		return err
	}
	d, err := e.desk()
	if err != nil {
		return err
	}
	ids, err := d.Store.PropertyIDs(e.ctx)
	if err != nil {
		return err
	}
	e.say("Restored %s; properties: %d. A key revoked since the backup works again, so check `pricer keys list`.", c.File, len(ids))
	return nil
}

func (c *restoreCommand) load(e *env, d *backup.Database) error {
	var aside string
	if c.Replace {
		aside = c.File + ".replaced-" + time.Now().UTC().Format("20060102T150405.000Z")
	}
	putAside, err := d.Restore(e.ctx, c.File, aside)
	if putAside {
		e.say("The data that was there is in %s.", aside)
	}
	if errors.Is(err, backup.ErrNotEmpty) {
		return fmt.Errorf("%w; restore into a new one, or add --replace, which backs that data up first", err)
	}
	return err
}

func onDatabase(e *env, f func(*backup.Database) error) error {
	url, err := e.databaseURL()
	if err != nil {
		return err
	}
	d, err := backup.Open(e.ctx, url)
	if err != nil {
		return err
	}
	defer d.Close(e.ctx)
	if e.postgres != nil {
		if err := d.TrustServer(e.ctx); err != nil {
			return err
		}
	}
	return f(d)
}

package cli

import (
	"errors"
	"fmt"
	"strconv"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/sheet"
)

type keysCommand struct {
	Create keysCreate `cmd:"" help:"Create a key and print it. It cannot be shown again."`
	List   keysList   `cmd:"" help:"List the keys, without their secrets."`
	Revoke keysRevoke `cmd:"" help:"Revoke a key on every server."`
}

type keysCreate struct {
	Role     db.Role `required:"" enum:"admin,write,read" help:"admin, write or read."`
	Property string  `help:"The only property that the key opens."`
	Name     string  `help:"Who holds the key, for the audit log."`
}

func (c *keysCreate) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	_, secret, err := d.Store.CreateKey(e.ctx, c.Name, c.Role, c.Property)
	if err != nil {
		return err
	}
	if _, err := d.Snapshot(e.ctx, c.Property); c.Property != "" && errors.Is(err, hotel.ErrNotFound) {
		e.say("There is no property %q yet; the key will open it once there is.", c.Property)
	}
	_, err = fmt.Fprintln(e.stdout, secret)
	return err
}

type keysList struct{ formatFlag }

func (c *keysList) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	keys, err := d.Store.Keys(e.ctx)
	if err != nil {
		return err
	}
	page := sheet.Page{Header: []string{"id", "name", "role", "property", "created", "revoked"}}
	for _, k := range keys {
		var revoked hotel.Date
		if k.RevokedAt != nil {
			revoked = hotel.DateOf(*k.RevokedAt)
		}
		page.Rows = append(page.Rows, []sheet.Cell{sheet.Int(k.ID), sheet.Text(k.Name), sheet.Text(string(k.Role)), sheet.Text(k.Property),
			sheet.Day(hotel.DateOf(k.CreatedAt)), sheet.Day(revoked)})
	}
	return show(e, c.Format, keys, page)
}

type keysRevoke struct {
	Key string `arg:"" help:"The key's id in 'keys list', or the key itself."`
}

func (c *keysRevoke) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	id, err := strconv.Atoi(c.Key)
	if err != nil {
		key, err := d.Store.FindKey(e.ctx, db.HashKey(c.Key))
		if err != nil {
			return fmt.Errorf("looking for the key: %w", err)
		}
		id = key.ID
	}
	if err := d.RevokeKey(e.ctx, id); err != nil {
		return err
	}
	e.say("Revoked key %d.", id)
	return nil
}

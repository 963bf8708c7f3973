package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/connect/exchange"
	"pricer/internal/desk"
	"pricer/internal/sheet"
)

type connectionsCommand struct {
	List   connectionsList   `cmd:"" default:"withargs" help:"List the connections and their health."`
	Set    connectionsSet    `cmd:"" help:"Set a connection from JSON on standard input, which keeps credentials out of the shell's history."`
	Test   connectionsTest   `cmd:"" help:"Try the credentials, and list a PMS's room types and plans."`
	Pause  connectionsPause  `cmd:"" help:"Stop pulling and pushing."`
	Resume connectionsResume `cmd:"" help:"End a pause, or catch up now."`
	Remove connectionsRemove `cmd:"" help:"Remove a connection and its credentials."`
}

type connectionsList struct {
	Property string `required:"" help:"The property's id."`
	formatFlag
}

func (c *connectionsList) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	all, err := d.Connections(e.ctx, c.Property, db.AdminRole)
	if err != nil {
		return err
	}
	page := sheet.Page{Header: []string{"name", "kind", "url", "state", "problem"}}
	for _, one := range all {
		var problem string
		for _, health := range []*db.TaskHealth{one.Pulls, one.Pushes, one.Alerts} {
			problem = cmp.Or(problem, cmp.Or(health, &db.TaskHealth{}).Problem)
		}
		page.Rows = append(page.Rows, []sheet.Cell{sheet.Text(one.Name), sheet.Text(string(one.Kind)), sheet.Text(one.URL), sheet.Text(string(one.State)), sheet.Text(problem)})
	}
	return show(e, c.Format, all, page)
}

// oneConnection is the arguments of a command about one connection.
type oneConnection struct {
	Name     string `arg:"" help:"The connection's name."`
	Property string `required:"" help:"The property's id."`
}

// change says how the connection stands after act.
func (c *oneConnection) change(e *env, act func(*desk.Desk) (desk.Connection, error)) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	now, err := act(d)
	if err != nil {
		return err
	}
	if e.say("%s: %s", c.Name, now.Summary); now.Secret != "" {
		_, err = e.stdout.Write([]byte(now.Secret + "\n"))
	}
	return err
}

type connectionsSet struct{ oneConnection }

func (c *connectionsSet) Run(e *env) error {
	var req exchange.Request
	decoder := json.NewDecoder(os.Stdin)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&req); err != nil {
		return hotel.Invalidf(`standard input must be the body of PUT /connections, such as {"kind": "ota", "url": "https://..."}: %v`, err)
	}
	return c.change(e, func(d *desk.Desk) (desk.Connection, error) {
		return d.PutConnection(e.ctx, e.actor(), c.Property, c.Name, req)
	})
}

type connectionsPause struct{ oneConnection }

func (c *connectionsPause) Run(e *env) error {
	return c.change(e, func(d *desk.Desk) (desk.Connection, error) {
		return d.PauseConnection(e.ctx, e.actor(), c.Property, c.Name)
	})
}

type connectionsResume struct{ oneConnection }

func (c *connectionsResume) Run(e *env) error {
	return c.change(e, func(d *desk.Desk) (desk.Connection, error) {
		return d.ResumeConnection(e.ctx, e.actor(), c.Property, c.Name)
	})
}

type connectionsRemove struct{ oneConnection }

func (c *connectionsRemove) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	if _, err := d.Connection(e.ctx, c.Property, c.Name, db.AdminRole); err != nil {
		return err
	}
	return d.DeleteConnection(e.ctx, e.actor(), c.Property, c.Name)
}

type connectionsTest struct {
	oneConnection
	formatFlag
}

func (c *connectionsTest) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	test, err := d.TestConnection(e.ctx, c.Property, c.Name)
	if err != nil || !test.OK {
		return cmp.Or(err, errors.New(test.Problem))
	}
	e.say("%s: the test passed", c.Name)
	page := sheet.Page{Header: []string{"what", "vendor_code", "name"}}
	for _, entry := range test.RoomTypes {
		page.Rows = append(page.Rows, []sheet.Cell{sheet.Text("room type"), sheet.Text(entry.VendorCode), sheet.Text(entry.Name)})
	}
	for _, entry := range test.RatePlans {
		page.Rows = append(page.Rows, []sheet.Cell{sheet.Text("rate plan"), sheet.Text(entry.VendorCode), sheet.Text(entry.Name)})
	}
	return show(e, c.Format, test, page)
}

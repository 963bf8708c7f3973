package desk

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/connect"
	"pricer/internal/connect/exchange"
	"pricer/internal/publish"
)

// maxConnections is the most that one property may have.
const maxConnections = 20

// Connection is a connection's settings and health.
type Connection struct {
	exchange.Status
	Secret string `json:"secret,omitempty" doc:"A webhook's signing secret, shown only in the answer that made it."`
}

// shownTo leaves only the host of the address, unless the role may change it.
func shownTo(role db.Role, stored db.Connection) Connection {
	c := Connection{Status: exchange.StatusOf(stored)}
	if u, err := url.Parse(c.URL); err == nil && role != db.AdminRole {
		c.URL = u.Scheme + "://" + u.Host
	}
	return c
}

// Connections lists a property's connections by name, as a key of that role may see them.
func (d *Desk) Connections(ctx context.Context, id string, role db.Role) ([]Connection, error) {
	stored, err := db.Read(ctx, d.Store, id, func(tx *db.Tx) ([]db.Connection, error) { return tx.Connections(ctx) })
	all := make([]Connection, len(stored))
	for i, c := range stored {
		all[i] = shownTo(role, c)
	}
	return all, err
}

// Connection returns one, as a key of that role may see it.
func (d *Desk) Connection(ctx context.Context, id, name string, role db.Role) (Connection, error) {
	c, err := db.Read(ctx, d.Store, id, func(tx *db.Tx) (db.Connection, error) { return tx.Connection(ctx, name) })
	return shownTo(role, c), err
}

func (d *Desk) connectionsOf(ctx context.Context, ids []string) (map[string][]db.Connection, error) {
	all, err := d.Store.Connections(ctx, ids...)
	byProperty := map[string][]db.Connection{}
	for _, c := range all {
		byProperty[c.Property] = append(byProperty[c.Property], c)
	}
	return byProperty, err
}

// PutConnection sets a connection, and sends it what is on sale.
func (d *Desk) PutConnection(ctx context.Context, actor, id, name string, req exchange.Request) (set Connection, err error) {
	err = d.publish(ctx, actor, id, func(tx *db.Tx, gate *publish.Gate) (err error) {
		if set.Secret, err = d.Runner.Exchange.Put(ctx, tx, name, req); err != nil {
			return err
		}
		if err := gate.Send(ctx); err != nil {
			return err
		}
		all, err := tx.Connections(ctx)
		if err != nil {
			return err
		} else if len(all) > maxConnections {
			return hotel.TooLargef("a property can have at most %d connections", maxConnections)
		}
		c := all[slices.IndexFunc(all, func(c db.Connection) bool { return c.Name == name })]
		set.Status = exchange.StatusOf(c)
		return tx.Audit(ctx, actor, "set a connection", name+", to "+shownTo(db.ReadRole, c).URL)
	})
	return set, err
}

// changeConnection runs f on a stored connection, and enters the action in the audit log.
func (d *Desk) changeConnection(ctx context.Context, actor, id, name, action string, f func(*db.Tx, *db.Connection) error) (Connection, error) {
	var c db.Connection
	err := d.Store.Change(ctx, id, func(tx *db.Tx) (err error) {
		if c, err = tx.Connection(ctx, name); err != nil {
			return err
		}
		if err := f(tx, &c); err != nil {
			return err
		}
		if c, err = tx.Connection(ctx, name); err != nil {
			return err
		}
		return tx.Audit(ctx, actor, action, name)
	})
	return shownTo(db.WriteRole, c), err
}

// DeleteConnection removes a connection, if there is one, with its credentials. The
// reservations that it pulled stay. Its out-of-order rooms end, since nothing would keep them up to date.
func (d *Desk) DeleteConnection(ctx context.Context, actor, id, name string) error {
	return d.publish(ctx, actor, id, func(tx *db.Tx, gate *publish.Gate) error {
		c, err := tx.Connection(ctx, name)
		if errors.Is(err, hotel.ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		return errors.Join(tx.DeleteConnection(ctx, &c), gate.ReplaceOutOfOrder(ctx, name, tx.Property.Today(d.Now()), nil),
			tx.Audit(ctx, actor, "removed a connection", name))
	})
}

// PauseConnection stops a connection after the batch that it is sending.
func (d *Desk) PauseConnection(ctx context.Context, actor, id, name string) (Connection, error) {
	return d.changeConnection(ctx, actor, id, name, "paused a connection", func(tx *db.Tx, c *db.Connection) error {
		if c.Hold != "" {
			return nil
		}
		c.Hold = db.Paused
		return tx.PutConnection(ctx, c, exchange.Flows(&c.Settings), d.Now())
	})
}

// ResumeConnection has a connection catch up now, whether it was paused or only resting.
func (d *Desk) ResumeConnection(ctx context.Context, actor, id, name string) (Connection, error) {
	return d.changeConnection(ctx, actor, id, name, "had a connection catch up", func(tx *db.Tx, c *db.Connection) error {
		switch c.Hold {
		case db.Gone:
			return hotel.Conflictf("the receiver has asked for no more; save the connection's settings to start it again")
		case "":
			return tx.Wake(ctx, name, d.Now(), exchange.Flows(&c.Settings)...)
		}
		c.Hold = ""
		return tx.PutConnection(ctx, c, exchange.Flows(&c.Settings), d.Now())
	})
}

// AnswerConnection settles the file that a connection waits with, and has it try again.
func (d *Desk) AnswerConnection(ctx context.Context, actor, id, name string, answers db.FileAnswers) (Connection, error) {
	return d.changeConnection(ctx, actor, id, name, "answered for a fetched file", func(tx *db.Tx, c *db.Connection) error {
		if answers.File == "" || c.Tasks[db.Pull].File != answers.File {
			return hotel.Conflictf("the file %.200q is not waiting for an answer", answers.File)
		}
		for _, a := range answers.Answers {
			if err := hotel.CheckText("an answer", a.Option+a.Value); err != nil {
				return err
			}
		}
		return errors.Join(tx.Answer(ctx, c, answers), tx.Wake(ctx, name, d.Now(), db.Pull))
	})
}

// ConnectionTest is what came of trying a connection.
type ConnectionTest struct {
	OK      bool   `json:"ok"`
	Problem string `json:"problem,omitempty"`
	connect.Catalogue
}

// TestConnection tries a connection's address and credentials. It changes no price.
func (d *Desk) TestConnection(ctx context.Context, id, name string) (test ConnectionTest, err error) {
	const limit = 20 * time.Second
	var p hotel.Property
	c, err := db.Read(ctx, d.Store, id, func(tx *db.Tx) (db.Connection, error) {
		p = tx.Property
		return tx.Connection(ctx, name)
	})
	if err != nil {
		return test, err
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	catalogue, failure := d.Runner.Exchange.Test(ctx, c, &p)
	if test = (ConnectionTest{OK: failure == nil, Catalogue: catalogue}); ctx.Err() != nil {
		test.Problem = fmt.Sprintf("no answer within %v", limit)
	} else if failure != nil {
		test.Problem = failure.Error()
	}
	return test, nil
}

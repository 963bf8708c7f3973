package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"golang.org/x/sync/errgroup"

	"pricer/api/web"
	"pricer/db"
	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/ingest"
	"pricer/internal/market"
	"pricer/jobs"
)

const demoActor = "demo"

type demoCommand struct {
	Addr string `env:"PRICER_ADDR" help:"Where to listen. Default: 127.0.0.1:8080, or a free port if that one is taken."`
}

func (c *demoCommand) Run(e *env) error {
	listener, err := listen(cmp.Or(c.Addr, defaultAddr))
	if err != nil && c.Addr == "" {
		listener, err = listen("127.0.0.1:0")
	}
	if err != nil {
		return err
	}
	defer listener.Close()

	e.say("Starting Postgres and making up two years of bookings")
	samples := make(chan []market.Sample, 1)
	go func() { samples <- market.Demo(hotel.DateOf(time.Now().UTC())) }()
	d, err := e.desk()
	if err != nil {
		return err
	}
	hotels := <-samples
	var g errgroup.Group
	for _, sample := range hotels {
		g.Go(func() error { return openSample(e, d, sample) })
	}
	if err := g.Wait(); err != nil {
		return err
	}
	disconnect, err := connectSample(e, d, hotels[len(hotels)-1].Property.ID)
	if err != nil {
		return err
	}
	defer disconnect()
	key, secret, err := d.Store.CreateKey(e.ctx, demoActor, db.AdminRole, "")
	if err != nil {
		return err
	}
	if err = welcome(e, d, listener.Addr(), key, secret, hotels[0].Property); err == nil {
		err = serve(e, d, listener, true)
	}
	return errors.Join(err, d.RevokeKey(context.WithoutCancel(e.ctx), key.ID))
}

// openSample makes a sample hotel afresh and prices it. A property of that id
// that anyone has worked on is left as it is.
func openSample(e *env, d *desk.Desk, sample market.Sample) error {
	p := sample.Property
	p.Schedule = hotel.ScheduleOff // no bookings will come in tomorrow
	if err := d.Store.DeleteUntouchedProperty(e.ctx, p.ID, demoActor); err != nil {
		return err
	}
	created, err := d.Store.CreateProperty(e.ctx, p, demoActor)
	if err != nil {
		return err
	}
	if !created {
		e.say("%s: kept as it is, because it has been worked on", p.ID)
		return nil
	}
	err = d.Store.Change(e.ctx, p.ID, func(tx *db.Tx) error {
		return ingest.PutHistory(e.ctx, tx, sample.History, p.Today(d.Now()), demoActor)
	})
	if err == nil {
		_, err = runAloud(e, d, jobs.Request{Property: p.ID})
	}
	return err
}

func welcome(e *env, d *desk.Desk, addr net.Addr, key db.Key, secret string, p hotel.Property) error {
	token, err := d.Store.CreateLink(e.ctx, key.ID)
	if err != nil {
		return err
	}
	url, today := "http://"+addr.String(), p.Today(d.Now())
	_, err = fmt.Fprintf(e.stdout, `
Open the dashboard (the link works once; after that, sign in with the key below):

  %s

Or ask for the coming week's rates:

  curl -H 'Authorization: Bearer %s' '%s/v1/properties/%s/rates?to=%s'

Ctrl-C stops the demo and revokes its key.
`, url+web.EntryLink(token), secret, url, p.ID, today.Add(6))
	return err
}

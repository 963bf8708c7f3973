package cli

import (
	"cmp"
	"fmt"
	"net"
	"time"

	"golang.org/x/sync/errgroup"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/desk"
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
	go func() { samples <- market.Demo(hotel.DateOf(time.Now().UTC()) + 1) }() // it is already tomorrow somewhere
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
	if err := welcome(e, d, listener.Addr(), hotels[0].Property); err != nil {
		return err
	}
	return serve(e, d, listener, true)
}

func openSample(e *env, d *desk.Desk, sample market.Sample) error {
	_, err := runAloud(e, d, jobs.Request{Property: sample.Property.ID})
	return err
}

func welcome(e *env, d *desk.Desk, addr net.Addr, p hotel.Property) error {
	_, secret, err := d.Store.CreateKey(e.ctx, demoActor, db.AdminRole, "")
	if err != nil {
		return err
	}
	url, today := "http://"+addr.String(), p.Today(d.Now())
	_, err = fmt.Fprintf(e.stdout, `
Open the dashboard:

  %s

Or ask for the coming week's rates:

  curl -H 'Authorization: Bearer %s' '%s/v1/properties/%s/rates?to=%s'

Ctrl-C stops the demo.
`, url, secret, url, p.ID, today.Add(6))
	return err
}

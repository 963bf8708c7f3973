package cli

import (
	"fmt"
	"net"

	"golang.org/x/sync/errgroup"

	"pricer/api"
	"pricer/internal/desk"
)

const defaultAddr = "127.0.0.1:8080"

type serveCommand struct {
	Addr    string `default:"127.0.0.1:8080" env:"PRICER_ADDR" help:"Where to listen."`
	Workers bool   `default:"true" negatable:"" help:"Carry out scheduled runs here; --no-workers leaves them to 'trainer worker'."`
}

func (c *serveCommand) Run(e *env) error {
	listener, err := listen(c.Addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	d, err := e.desk()
	if err != nil {
		return err
	}
	e.log.Info("serving", "url", "http://"+listener.Addr().String())
	return serve(e, d, listener, c.Workers)
}

func listen(addr string) (net.Listener, error) {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with --addr", err)
	}
	return listener, nil
}

// serve answers requests until the command is interrupted, and then lets the
// requests and jobs under way finish.
func serve(e *env, d *desk.Desk, listener net.Listener, workers bool) error {
	defer e.keepPostgres()()
	g, ctx := errgroup.WithContext(e.ctx)
	g.Go(func() error { d.Follow(ctx); return nil })
	g.Go(func() error { return api.New(d).Serve(ctx, listener) })
	if workers {
		g.Go(func() error { return d.Runner.Work(ctx) })
	}
	return g.Wait()
}

package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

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

// serve answers requests until the command is interrupted, and then lets those
// under way finish.
func serve(e *env, d *desk.Desk, listener net.Listener, workers bool) error {
	server := &http.Server{
		Handler:           api.New(d),
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          slog.NewLogLogger(e.log.Handler(), slog.LevelWarn),
	}
	g, ctx := errgroup.WithContext(e.ctx)
	g.Go(func() error { d.Follow(ctx); return nil })
	if workers {
		g.Go(func() error { return d.Runner.Work(ctx) })
	}
	g.Go(func() error {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	g.Go(func() error {
		<-ctx.Done()
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 20*time.Second)
		defer cancel()
		return errors.Join(server.Shutdown(grace), server.Close())
	})
	return g.Wait()
}

package private

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// cluster is a Postgres data folder and the server that runs on it.
//
//	dir/password, dir/port, dir/postgres.log    ours
//	dir/postgres/data                           the server's
type cluster struct {
	dir      string
	password string
}

func (c *cluster) home(elem ...string) string {
	return filepath.Join(c.dir, "postgres", filepath.Join(elem...))
}

// postmaster is what a server says of itself in postmaster.pid.
type postmaster struct {
	pid   int
	port  string
	ready bool
}

func (c *cluster) postmaster() (postmaster, bool) {
	const pidLine, portLine, statusLine = 0, 3, 7
	text, err := os.ReadFile(c.home("data", "postmaster.pid"))
	lines := strings.Split(string(text), "\n")
	if err != nil || len(lines) <= statusLine {
		return postmaster{}, false
	}
	pid, err := strconv.Atoi(lines[pidLine])
	return postmaster{pid, lines[portLine], strings.HasPrefix(lines[statusLine], "ready")}, err == nil
}

// alive reports whether anything listens where the server should.
func (c *cluster) alive() bool {
	server, ok := c.postmaster()
	if !ok {
		return false
	}
	conn, err := net.DialTimeout("tcp", "127.0.0.1:"+server.port, time.Second)
	return err == nil && conn.Close() == nil
}

// answering returns the server's URL if it accepts our password.
func (c *cluster) answering(ctx context.Context) (string, bool) {
	server, ok := c.postmaster()
	if !ok || !server.ready {
		return "", false
	}
	url := fmt.Sprintf("postgres://pricer:%s@127.0.0.1:%s/postgres?sslmode=disable", c.password, server.port)
	conn, err := pgconn.Connect(ctx, url+"&connect_timeout=5")
	return url, err == nil && conn.Close(ctx) == nil
}

// ensureRunning returns the URL of a server that answers. A start can fail while
// an earlier server is still going down or recovering, so it tries for a while.
func (c *cluster) ensureRunning(ctx context.Context) (string, error) {
	if url, ok := c.answering(ctx); ok {
		return url, nil
	}
	programs, err := findPrograms(ctx, c)
	if err != nil {
		return "", err
	}
	defer programs.close()
	if err := c.create(ctx, programs); err != nil {
		return "", err
	}
	for deadline := time.Now().Add(10 * time.Second); ; time.Sleep(50 * poll) {
		url, err := c.start(ctx, programs)
		if err == nil || ctx.Err() != nil || time.Now().After(deadline) {
			return url, err
		}
	}
}

// create runs initdb beside the data folder and renames the result, so that an
// interrupted first start leaves nothing half made.
func (c *cluster) create(ctx context.Context, p *programs) error {
	if _, err := os.Stat(c.home("data")); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	passwordFile := c.home("password")
	defer os.Remove(passwordFile)
	if err := errors.Join(os.RemoveAll(c.home("new")), os.WriteFile(passwordFile, []byte(c.password), 0o600), p.give(passwordFile)); err != nil {
		return err
	}
	initdb := p.command(ctx, "initdb", "-D", p.path("new"), "-U", "pricer", "--pwfile", p.path("password"),
		"--auth", "scram-sha-256", "--encoding", "UTF8", "--locale", "C")
	if out, err := initdb.CombinedOutput(); err != nil {
		return fmt.Errorf("initdb: %w\n%s", err, out)
	}
	return os.Rename(c.home("new"), c.home("data"))
}

func (c *cluster) start(ctx context.Context, p *programs) (string, error) {
	port, err := c.port()
	if err != nil {
		return "", err
	}
	log, err := os.OpenFile(filepath.Join(c.dir, "postgres.log"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return "", err
	}
	defer log.Close()
	// The server outlives this process when others are attached.
	server := p.command(context.WithoutCancel(ctx), "postgres", "-D", p.path("data"), "-h", "127.0.0.1", "-p", port, "-k", "",
		"-c", "max_connections=300", "-c", "log_min_messages=fatal", "-c", "jit=off")
	server.Stdout, server.Stderr = log, log
	if err := server.Start(); err != nil {
		return "", err
	}
	exited := make(chan error, 1)
	go func() { exited <- server.Wait() }()
	for {
		select {
		case <-ctx.Done():
			return "", errors.Join(ctx.Err(), server.Process.Signal(syscall.SIGINT))
		case err := <-exited:
			if url, ok := c.answering(ctx); ok {
				return url, nil
			}
			return "", errors.Join(fmt.Errorf("postgres stopped; see %s", log.Name()), err)
		case <-time.After(poll):
			if url, ok := c.answering(ctx); ok {
				return url, nil
			}
		}
	}
}

// stop asks for a fast shutdown, which writes a checkpoint, and waits for it.
func (c *cluster) stop(ctx context.Context) error {
	server, running := c.postmaster()
	if _, ours := c.answering(ctx); !ours { // after a crash the pid may be another program's
		return nil
	}
	if err := syscall.Kill(server.pid, syscall.SIGINT); err != nil {
		return fmt.Errorf("stopping the private Postgres: %w", err)
	}
	for ; running && ctx.Err() == nil; _, running = c.postmaster() {
		time.Sleep(poll)
	}
	return ctx.Err()
}

// port returns the last server's port if it is free, so that processes which are
// still attached find the new server, and else any free one.
func (c *cluster) port() (string, error) {
	file := filepath.Join(c.dir, "port")
	last, _ := os.ReadFile(file) // without one, the empty port is any port
	l, err := net.Listen("tcp", "127.0.0.1:"+string(last))
	if err != nil {
		if server, ok := c.postmaster(); ok && server.port == string(last) && syscall.Kill(server.pid, 0) == nil {
			return server.port, nil // the last server is still going down
		}
		if l, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
			return "", err
		}
	}
	_, port, err := net.SplitHostPort(l.Addr().String())
	return port, errors.Join(err, l.Close(), os.WriteFile(file, []byte(port), 0o600))
}

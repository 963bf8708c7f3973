package faults

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"syscall"
	"testing"
	"time"

	"pricer/internal/cli"
	"pricer/internal/dbtest"
)

// TestMain lets the test binary be either program, by the name it is started under.
func TestMain(m *testing.M) {
	switch os.Args[0] {
	case "pricer":
		os.Exit(cli.Pricer())
	case "trainer":
		os.Exit(cli.Trainer())
	}
	if flag.Parse(); !testing.Short() {
		os.Exit(dbtest.Main(m))
	}
}

// process is a running pricer or trainer. It is killed when its test ends.
type process struct {
	t    *testing.T
	cmd  *exec.Cmd
	log  string // the file that takes its output
	wait func() error
}

func start(t *testing.T, env []string, args ...string) *process {
	t.Helper()
	self, err := os.Executable()
	check(t, err)
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	check(t, err)
	defer log.Close()
	cmd := &exec.Cmd{Path: self, Args: args, Env: append(os.Environ(), env...), Stdout: log, Stderr: log}
	check(t, cmd.Start())
	p := &process{t: t, cmd: cmd, log: log.Name(), wait: sync.OnceValue(cmd.Wait)}
	t.Cleanup(func() {
		if p.kill(); t.Failed() {
			output := p.output()
			t.Logf("%v ended with:\n%s", args, output[max(0, len(output)-2000):])
		}
	})
	return p
}

func (p *process) output() string {
	text, err := os.ReadFile(p.log)
	check(p.t, err)
	return string(text)
}

// kill is kill -9.
func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it may have ended
	_ = p.wait()             // which reports the kill
}

// stop asks the process to end, and expects it to do so cleanly.
func (p *process) stop() {
	p.t.Helper()
	check(p.t, p.cmd.Process.Signal(syscall.SIGTERM))
	check(p.t, p.wait())
}

var servingAt = regexp.MustCompile(`http://127\.0\.0\.1:\d+`)

// url waits for a server to say where it listens.
func (p *process) url() (url string) {
	p.t.Helper()
	eventually(p.t, time.Minute, "the server starts", func() bool {
		url = servingAt.FindString(p.output())
		return url != ""
	})
	return url
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eventually waits until the condition holds, and returns how long that took.
func eventually(t *testing.T, limit time.Duration, what string, holds func() bool) time.Duration {
	t.Helper()
	began := time.Now()
	for !holds() {
		waited := time.Since(began)
		if waited > limit {
			t.Fatalf("not within %v: %s", limit, what)
		}
		time.Sleep(min(2*time.Millisecond+waited/20, time.Second))
	}
	return time.Since(began)
}

package main

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"pricer/features"
)

// result is what one process printed and took.
type result struct {
	out       []byte
	seconds   float64
	megabytes float64
}

func (b *bench) command(name string, args ...string) *exec.Cmd {
	if _, err := os.Stat(b.path(name)); err == nil {
		name = b.path(name)
	}
	return exec.CommandContext(b.ctx, name, args...)
}

// run times a whole process. GNU time reports its memory, since a child's own
// figure would start from ours.
func (b *bench) run(name string, args ...string) result {
	cmd := b.command("time", slices.Concat([]string{"-f", "%M", "-o", b.path("memory")}, b.command(name, args...).Args)...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	start := time.Now()
	out, err := cmd.Output()
	r := result{out: out, seconds: time.Since(start).Seconds()}
	if err != nil {
		check(fmt.Errorf("%s %s: %w\n%s", name, strings.Join(args, " "), err, &stderr))
	}
	must(fmt.Sscan(string(must(os.ReadFile(b.path("memory")))), &r.megabytes))
	r.megabytes /= 1024
	return r
}

// save writes a generator's output to a scratch file and returns its path.
func (b *bench) save(file, generator string, args ...string) string {
	check(os.WriteFile(b.path(file), b.run(generator, args...).out, 0o600))
	return b.path(file)
}

// typical returns the repeat with the median time.
func (b *bench) typical(once func() result) result {
	results := make([]result, b.Repeats)
	for i := range results {
		results[i] = once()
	}
	slices.SortFunc(results, func(a, b result) int { return int(1e6 * (a.seconds - b.seconds)) })
	return results[len(results)/2]
}

func (b *bench) repeat(name string, args ...string) result {
	return b.typical(func() result { return b.run(name, args...) })
}

// server is a process that answers HTTP on loopback.
type server struct {
	url, key string
	cmd      *exec.Cmd
}

// start runs a server with a free port in place of PORT, and waits for it to answer.
func (b *bench) start(env []string, name string, args ...string) *server {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	check(listener.Close())
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], "PORT", port)
	}
	s := &server{url: "http://127.0.0.1:" + port, key: "key", cmd: b.command(name, args...)}
	s.cmd.Env = append(os.Environ(), env...)
	check(s.cmd.Start())
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if res, err := http.Get(s.url + "/healthz"); err == nil {
			check(res.Body.Close())
			return s
		}
	}
	s.stop()
	panic(name + " never answered")
}

func (b *bench) pricer() *server {
	s := b.start(nil, "pricer", "serve", "--addr", "127.0.0.1:PORT")
	s.key = strings.TrimSpace(string(b.run("pricer", "keys", "create", "--role", "admin").out))
	return s
}

func (s *server) stop() {
	check(s.cmd.Process.Signal(syscall.SIGTERM))
	_ = s.cmd.Wait() // a peer may die of the signal
}

// call times one request, which must succeed.
func (s *server) call(client *http.Client, method, path, body string) result {
	req := must(http.NewRequest(method, s.url+path, strings.NewReader(body)))
	req.Header.Set("Authorization", "Bearer "+s.key)
	req.Header.Set("Content-Type", "application/json")
	start := time.Now()
	res, err := client.Do(req)
	check(err)
	defer res.Body.Close()
	r := result{out: must(io.ReadAll(res.Body))}
	if r.seconds = time.Since(start).Seconds(); res.StatusCode != http.StatusOK || res.Request.URL.Path != req.URL.Path {
		check(fmt.Errorf("%s %s: %s %.300s", method, path, res.Status, r.out))
	}
	return r
}

func medianSeconds(times int, once func(i int) result) float64 {
	seconds := make([]float64, times)
	for i := range seconds {
		seconds[i] = once(i).seconds
	}
	return features.Median(seconds)
}

func table(title string, columns ...string) {
	fmt.Printf("\n## %s\n\n| %s |\n|%s\n", title, strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
}

func row(format string, args ...any) { fmt.Printf("| "+format+" |\n", args...) }

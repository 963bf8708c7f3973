package api_test

import (
	"flag"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var generate = flag.Bool("client", false, "generate a client with oapi-codegen, which needs the module proxy")

func TestAGeneratedClientWorks(t *testing.T) {
	if !*generate {
		t.Skip("it downloads oapi-codegen; ask for it with -client")
	}
	c, dir := newClient(t), t.TempDir()
	goTool := func(args ...string) string {
		var said strings.Builder
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir, cmd.Stderr = dir, &said
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("go %s: %v\n%s", args[0], err, &said)
		}
		return string(out)
	}
	if err := os.CopyFS(dir, os.DirFS("testdata/client")); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "openapi.json"), c.ok(http.MethodGet, "/openapi-3.0.json", "").body, 0o600); err != nil {
		t.Fatal(err)
	}
	goTool("mod", "init", "client")
	goTool("run", "github.com/oapi-codegen/oapi-codegen/v2/cmd/oapi-codegen@v2.9.0", "-generate", "types,client", "-package", "pricer", "-o", "pricer/client.go", "openapi.json")
	goTool("get", "github.com/oapi-codegen/runtime@v1.10.1")
	const want = `rooms 20
added 1 1
run published
rates 360 2026-03-06 120
again 304
quote 251
night 4-7 1 true
missing 404
`
	if got := goTool("run", "-mod=mod", ".", c.url, c.key); got != want {
		t.Errorf("got\n%s", got)
	}
}

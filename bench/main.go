// Bench measures each of Pricer's interfaces beside its peer, in one run, and
// prints Markdown tables. Run it from the top of the repository:
//
//	PRICER_SHARED_DIR=... go run ./bench [--python PATH] [PART ...]
//
// It needs wrk, psql, GNU time, and a Python with pandas, scikit-learn, FastAPI, uvicorn,
// uvloop and httptools.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/alecthomas/kong"

	"pricer/db/private"
)

type options struct {
	Parts   []string `arg:"" optional:"" enum:"fit,nightly,serve,import,demo,scale" default:"fit,nightly,serve,import,demo,scale" help:"What to measure: ${enum}."`
	Python  string   `default:"python3" help:"The peers' interpreter."`
	Shared  string   `env:"PRICER_SHARED_DIR" required:"" help:"The folder that holds data/resort.csv."`
	Repeats int      `default:"3" help:"Each figure is the median of this many."`
}

// bench is one run's scratch folder, programs and Postgres.
type bench struct {
	options
	ctx context.Context
	dir string
}

func main() {
	b := &bench{}
	kong.Parse(&b.options)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	b.ctx = ctx
	err := b.measure()
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func (b *bench) measure() (err error) {
	if b.dir, err = os.MkdirTemp("", "pricer-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	postgres, err := private.Attach(b.ctx, b.path("data"))
	if err != nil {
		return err
	}
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("%v", failure)
		}
		err = errors.Join(err, postgres.Close())
	}()
	check(os.Setenv("DATABASE_URL", postgres.URL))
	check(os.Setenv("PYTHONDONTWRITEBYTECODE", "1"))
	b.run("go", "build", "-o", b.dir, "./cmd/...", "./bench/fitpairs", "./bench/genreservations", "./bench/baregin")

	parts := map[string]func(){"fit": b.fit, "nightly": b.nightly, "serve": b.serve, "import": b.imports, "demo": b.demo, "scale": b.scale}
	for _, part := range b.Parts {
		parts[part]()
	}
	return nil
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

// check ends the run, by way of measure's clean-up, at the first failure.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

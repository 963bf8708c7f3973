// Command fitpairs writes a made-up expert's pairs as CSV, for measuring
// trainer fit against bench/peers/fit.py.
package main

import (
	"flag"
	"log"
	"os"

	"pricer/internal/pairsfile"
	"pricer/models/modeltest"
)

func main() {
	name := flag.String("expert", "smooth", "smooth, table, steps or wavy")
	n := flag.Int("n", 5000, "number of pairs")
	noise := flag.Float64("noise", 0.02, "standard deviation of the noise on each adjustment")
	seed := flag.Uint64("seed", 1, "another seed gives other pairs of the same expert")
	flag.Parse()
	expert, ok := modeltest.Experts[*name]
	if !ok {
		log.Fatalf("there is no expert %q; choose smooth, table, steps or wavy", *name)
	}
	if err := pairsfile.Write(os.Stdout, modeltest.Pairs(expert, *n, *noise, *seed)); err != nil {
		log.Fatal(err)
	}
}

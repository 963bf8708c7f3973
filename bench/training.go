package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

const resortMorning = "2017-03-01"

func (b *bench) fit() {
	table("trainer fit", "Policy", "Expert", "Pairs", "Pricer", "scikit-learn", "Faster", "Held-out RMSE", "Peer's", "Ratio")
	for _, policy := range []string{"neural", "kernel"} {
		for _, expert := range []string{"table", "smooth"} {
			heldOut := b.save("held-out.csv", "fitpairs", "-expert", expert, "-n", "2000", "-seed", "7002")
			for _, n := range []string{"500", "5000", "50000"} {
				args := []string{b.save("pairs.csv", "fitpairs", "-expert", expert, "-n", n, "-seed", "7001"), "--policy", policy, "--predict", heldOut}
				ours := b.repeat("trainer", slices.Concat([]string{"fit", "--format", "json"}, args)...)
				peer := b.repeat(b.Python, slices.Concat([]string{"bench/peers/fit.py"}, args)...)
				ourError, peerError := rmse(ours, heldOut), rmse(peer, heldOut)
				row("%s | %s | %s | %.2f s | %.2f s | %.1f× | %.4f | %.4f | %.2f", policy, expert, n,
					ours.seconds, peer.seconds, peer.seconds/ours.seconds, ourError, peerError, ourError/peerError)
			}
		}
	}
}

func rmse(fit result, heldOut string) float64 {
	var printed struct{ Predictions []float64 }
	check(json.Unmarshal(fit.out, &printed))
	rows := must(csv.NewReader(bytes.NewReader(must(os.ReadFile(heldOut)))).ReadAll())
	column, sum := slices.Index(rows[0], "adjustment"), 0.0
	for i, row := range rows[1:] {
		sum += math.Pow(printed.Predictions[i]-must(strconv.ParseFloat(row[column], 64)), 2)
	}
	return math.Sqrt(sum / float64(len(rows)-1))
}

func (b *bench) resortFile() string { return filepath.Join(b.Shared, "data", "resort.csv") }

func (b *bench) property(id string, rooms int) {
	b.run("pricer", "property", "set", id, "--rooms", strconv.Itoa(rooms), "--currency", "EUR", "--timezone", "Europe/Lisbon", "--type", "resort", "--schedule", "off")
}

// resort loads and prices the public resort, or a hotel some times its size.
func (b *bench) resort(id string, times int) (imported result) {
	header, rows, _ := bytes.Cut(must(os.ReadFile(b.resortFile())), []byte("\n"))
	rows = append(bytes.TrimRight(rows, "\r\n"), '\n')
	check(os.WriteFile(b.path("resort.csv"), slices.Concat(header, []byte("\n"), bytes.Repeat(rows, times)), 0o600))
	b.property(id, 187*times)
	imported = b.run("pricer", "import", b.path("resort.csv"), "--property", id)
	b.run("trainer", "run", "--property", id, "--as-of", resortMorning)
	return imported
}

func (b *bench) nightly() {
	b.resort("resort", 1)
	args := []string{"run", "--property", "resort", "--as-of", resortMorning}
	ours, reprice := b.repeat("trainer", args...), b.repeat("trainer", append(args, "--no-retrain")...)
	peer := b.repeat(b.Python, "bench/peers/nightly.py", b.resortFile(), resortMorning)
	table("The resort's nightly run", "Work", "Time", "Memory", "Faster than the peer")
	row("`trainer run`, five policies | %.2f s | %.0f MB | %.1f×", ours.seconds, ours.megabytes, peer.seconds/ours.seconds)
	row("`trainer run --no-retrain` | %.2f s | %.0f MB | ", reprice.seconds, reprice.megabytes)
	row("pandas and scikit-learn: the factors and two fits | %.2f s | %.0f MB | ", peer.seconds, peer.megabytes)
}

func (b *bench) demo() {
	table("Demo", "Work", "Time")
	row("`pricer demo` in an empty folder, until the link works | %.1f s", medianSeconds(b.Repeats, func(i int) result {
		start := time.Now()
		s := b.start([]string{"DATABASE_URL=", "PRICER_DATA_DIR=" + b.path("demo"+strconv.Itoa(i))}, "pricer", "demo", "--addr", "127.0.0.1:PORT")
		defer s.stop()
		return result{seconds: time.Since(start).Seconds()}
	}))
}

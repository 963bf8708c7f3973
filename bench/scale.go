package main

import (
	"net/http"
	"strings"
)

// The commands, calls and pages that have no peer. ID stands for the property.
var (
	scaleCommands = []string{
		"trainer run --property ID --as-of " + resortMorning,
		"trainer run --property ID --no-retrain --as-of " + resortMorning,
		"trainer pairs --property ID",
		"pricer rates --property ID",
		"trainer refine --property ID",
	}
	scalePaths = []string{
		"/v1/properties/ID/books?as_of=" + resortMorning,
		"/v1/properties/ID/states",
		"/v1/properties/ID/forecast",
		"/v1/properties/ID/rates?format=ota",
		"/v1/properties/ID/models/neural/diagnostics",
	}
)

func (b *bench) scale() {
	table("The rest, on the resort and on ten times its reservations", "Work", "Resort", "Ten times", "Ratio")
	compare := func(work string, seconds func(work string) float64) {
		usual, large := seconds(strings.ReplaceAll(work, "ID", "usual")), seconds(strings.ReplaceAll(work, "ID", "tenfold"))
		row("`%s` | %.0f ms | %.0f ms | %.1f×", strings.NewReplacer(" --property ID", "", "/v1/properties/ID", "").Replace(work), 1000*usual, 1000*large, large/usual)
	}
	imported := map[string]result{"pricer import --property usual": b.resort("usual", 1), "pricer import --property tenfold": b.resort("tenfold", 10)}
	compare("pricer import --property ID", func(work string) float64 { return imported[work].seconds })
	for _, command := range scaleCommands {
		compare(command, func(work string) float64 { words := strings.Fields(work); return b.run(words[0], words[1:]...).seconds })
	}
	s := b.pricer()
	defer s.stop()
	for _, path := range scalePaths {
		compare(path, func(path string) float64 {
			return medianSeconds(b.Repeats, func(int) result { return s.call(http.DefaultClient, http.MethodGet, path, "") })
		})
	}
}

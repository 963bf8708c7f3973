package main

import (
	"net/http"
	"net/http/cookiejar"
	"net/url"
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
		"trainer backtest --property ID --from 2017-01-01 --to 2017-02-28",
		"trainer report --property ID --format json",
	}
	scalePaths = []string{
		"/v1/properties/ID/books?as_of=" + resortMorning,
		"/v1/properties/ID/states",
		"/v1/properties/ID/forecast",
		"/v1/properties/ID/rates?format=ota",
		"/v1/properties/ID/models/neural/diagnostics",
		"/dashboard/p/ID",
		"/dashboard/p/ID/calendar",
		"/dashboard/p/ID/nights/2017-04-14",
		"/dashboard/p/ID/rules",
		"/dashboard/p/ID/models",
		"/dashboard/p/ID/setup",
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
	browser := &http.Client{Jar: must(cookiejar.New(nil))}
	signedIn, err := browser.PostForm(s.url+"/dashboard/sign-in", url.Values{"key": {s.key}})
	check(err)
	check(signedIn.Body.Close())
	for _, path := range scalePaths {
		compare(path, func(path string) float64 {
			return medianSeconds(b.Repeats, func(int) result { return s.call(browser, http.MethodGet, path, "") })
		})
	}
}

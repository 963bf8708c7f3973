package main

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"time"
)

const resortPath = "/v1/properties/resort"

// load is what wrk measured.
type load struct {
	perSecond float64
	p99       time.Duration
}

func (b *bench) wrk(s *server, path string) load {
	out := b.run("wrk", "-t1", "-c32", "-d3s", "--latency", "-H", "Authorization: Bearer "+s.key, s.url+path).out
	found := regexp.MustCompile(`(?s)\s99%\s+(\S+).*Requests/sec:\s+(\S+)`).FindSubmatch(out)
	if found == nil || regexp.MustCompile(`Non-2xx|Socket errors`).Match(out) {
		check(fmt.Errorf("wrk %s: %s", path, out))
	}
	return load{must(strconv.ParseFloat(string(found[2]), 64)), must(time.ParseDuration(string(found[1])))}
}

func medianLoad(loads []load) load {
	slices.SortFunc(loads, func(a, b load) int { return int(a.perSecond - b.perSecond) })
	return loads[len(loads)/2]
}

func (b *bench) serve() {
	b.resort("resort", 1)
	pricer := b.pricer()
	defer pricer.stop()
	fastAPI := b.start(nil, b.Python, "-m", "uvicorn", "rates:app", "--app-dir", "bench/peers", "--port", "PORT", "--workers", "2", "--no-access-log")
	defer fastAPI.stop()
	var peerLoads []load
	for range b.Repeats {
		peerLoads = append(peerLoads, b.wrk(fastAPI, resortPath+"/rates/2017-03-08"))
	}
	peer := medianLoad(peerLoads)

	table("Serving, 32 connections", "Request", "A second", "p99", "Bare gin, same bytes", "Of bare gin", "Times FastAPI")
	for _, path := range []string{"/rates?from=2017-03-08&to=2017-03-08", "/rates/2017-03-08", "/quote?arrival=2017-03-08&nights=3", "/rates"} {
		ours, bare := b.besideBareGin(pricer, resortPath+path)
		row("`%s` | %.0f | %v | %.0f | %.0f%% | %.1f×", path, ours.perSecond, ours.p99, bare.perSecond, 100*ours.perSecond/bare.perSecond, ours.perSecond/peer.perSecond)
	}
	row("FastAPI, one night | %.0f | %v | | | ", peer.perSecond, peer.p99)
}

// besideBareGin loads the two servers by turns, so that the machine's moods hit both.
func (b *bench) besideBareGin(pricer *server, path string) (ours, bare load) {
	check(os.WriteFile(b.path("answer"), pricer.call(http.DefaultClient, http.MethodGet, path, "").out, 0o600))
	gin := b.start(nil, "baregin", "127.0.0.1:PORT", b.path("answer"))
	defer gin.stop()
	var ourLoads, bareLoads []load
	for range b.Repeats {
		ourLoads, bareLoads = append(ourLoads, b.wrk(pricer, path)), append(bareLoads, b.wrk(gin, path))
	}
	return medianLoad(ourLoads), medianLoad(bareLoads)
}

package faults

import (
	"flag"
	"fmt"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"
)

var properties = flag.Int("properties", 6, "how many properties TestChain prices")

func TestChainIsPricedOnceByTwoWorkersWhileRatesAreServed(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	a := s.serve("--no-workers")
	// The first in the queue has no data, and fails.
	a.ok(http.MethodPut, "broken", fmt.Sprintf(`{"rooms":9,"currency":"EUR","timezone":%q,"schedule":"off"}`, s.zone))
	ids := []string{"broken"}
	for seed := range *properties {
		ids = append(ids, s.open(seed, s.today))
	}
	s.exec(`VACUUM ANALYZE`) // as it would be by nightfall
	a.ok(http.MethodPost, ids[1]+"/runs", `{}`)
	guests := a.underLoad(20*time.Millisecond, ids[1]+"/rates", fmt.Sprintf("%s/quote?arrival=%s", ids[1], s.today))

	s.nightFalls(ids...)
	workers := []*process{s.worker(), s.worker()}
	took := eventually(t, time.Minute+time.Duration(*properties)*10*time.Second, "every property is run", func() bool {
		return query[int](s, `SELECT count(DISTINCT property) FROM runs WHERE scheduled`) == len(ids)
	})
	for _, id := range ids[1:] {
		a.ok(http.MethodGet, id+"/rates", "")
	}
	time.Sleep(6 * time.Second) // time for one more sweep, which must find nothing
	guests.stop()
	t.Logf("%d properties in %v; %d reads, the slowest in %v", *properties, took.Round(100*time.Millisecond), guests.answered, guests.slowest.Round(time.Millisecond))
	for _, p := range append(workers, a.process) {
		p.stop()
		usage, _ := p.cmd.ProcessState.SysUsage().(*syscall.Rusage)
		t.Logf("%s: %d runs, CPU %v, peak memory (ru_maxrss) %d", p.cmd.Args[:2], strings.Count(p.output(), "run done"),
			time.Duration(usage.Utime.Nano()+usage.Stime.Nano()).Round(100*time.Millisecond), usage.Maxrss)
	}
	const scheduled = `SELECT count(*) FROM runs WHERE scheduled`
	if all, published := query[int](s, scheduled), query[int](s, scheduled+` AND status = 'published'`); all != len(ids) || published != *properties {
		t.Errorf("%d properties had %d scheduled runs, %d of them published", len(ids), all, published)
	}
}

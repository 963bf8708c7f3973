package exchange_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/connect/exchange"
	"pricer/internal/connect/fake"
	"pricer/jobs"
)

// vendor is a stateful stand-in on loopback. It leaves nil what its kind does not do.
type vendor struct {
	request exchange.Request
	// revoke makes it refuse the credentials, or take them again.
	revoke func(bool)
	// book adds or replaces reservations.
	book func(...hotel.Reservation)
	// holds returns the BAR that it has for a night, and written every night that it has been sent a BAR for.
	holds   func(hotel.Date) hotel.Money
	written func() []hotel.Date
	// limits returns the restrictions that it has for a night.
	limits func(hotel.Date) fake.Limits
	// whole marks one that is sent every night each time.
	whole bool
	// messages returns what people have been told.
	messages func() []string
}

var vendors = map[string]func(*rig) vendor{
	"cloudbeds": func(r *rig) vendor { return newPMS(r, hotel.Cloudbeds).vendor() },
	"mews":      func(r *rig) vendor { return newPMS(r, hotel.Mews).vendor() },
	"ota":       func(r *rig) vendor { return newChannelManager(r, false).vendor() },
	"soap":      func(r *rig) vendor { return newChannelManager(r, true).vendor() },
	"sftp":      func(r *rig) vendor { return newFileServer(r).vendor() },
	"webhook":   newReceiver, "email": newMailServer, "chat": newChatRoom,
}

func TestEveryConnectorKeepsTheContract(t *testing.T) {
	t.Parallel()
	for name, start := range vendors {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			v := start(r)
			r.run()
			r.put("it", v.request)
			if test, err := r.TestConnection(t.Context(), "inn", "it"); err != nil || !test.OK {
				t.Fatalf("the test gave %+v, %v", test, err)
			}
			if v.holds != nil {
				checkPushes(r, v)
			}
			if v.limits != nil {
				checkRestrictions(r, v)
			}
			if v.book != nil {
				checkPulls(r, v)
			}
			if v.messages != nil {
				checkTells(r, v)
			}
			shown, _ := json.Marshal(r.status("it"))
			if r.keepsSecret(fake.Token, fake.Guest, hookSecret); strings.Contains(string(shown), fake.Token) {
				t.Errorf("the connection is shown as %s", shown)
			}
		})
	}
}

func checkPushes(r *rig, v vendor) {
	t, ctx := r.t, r.t.Context()
	holdsAll := func() {
		t.Helper()
		r.settle()
		p := r.onSale()
		for i, rate := range p.Rates {
			if got := v.holds(p.AsOf.Add(i)); got != rate {
				t.Fatalf("%s sells at %d, and at %d there", p.AsOf.Add(i), rate, got)
			}
		}
		if c := r.expect("it", exchange.Current); c.Delivery.Version != p.Version {
			t.Fatalf("version %d is on sale, and %+v delivered", p.Version, c.Delivery)
		}
	}
	holdsAll()

	night, before := r.today()+10, len(v.written()) // the night on which the clocks change
	r.override(night, 131)
	holdsAll()
	if sent := v.written()[before:]; v.holds(night) != 131_00 || !v.whole && !slices.Equal(sent, []hotel.Date{night}) {
		t.Errorf("one night changed, and these were sent: %v", sent)
	}

	v.revoke(true)
	r.override(night, 132)
	r.settle()
	if c := r.expect("it", exchange.Failing); c.Delivery.Status != db.Undelivered || !strings.Contains(c.Pushes.Problem, "401") {
		t.Errorf("with the credentials revoked: %+v, %+v", c.Delivery, c.Pushes)
	}
	v.revoke(false)
	holdsAll()

	r.must(r.PauseConnection(ctx, "test", "inn", "it"))
	r.override(night, 133)
	if r.settle(); v.holds(night) != 132_00 {
		t.Errorf("while paused it was sent %d", v.holds(night))
	}
	r.must(r.ResumeConnection(ctx, "test", "inn", "it"))
	holdsAll()

	r.override(night, 134)
	r.publishing(hotel.Shadow)
	if r.settle(); v.holds(night) != 133_00 || r.status("it").State != exchange.Shadow {
		t.Errorf("in shadow mode it was sent %d, and is %s", v.holds(night), r.status("it").State)
	}
	r.publishing(hotel.Autopilot)
	holdsAll()

	before = len(v.written())
	r.must(r.Run(ctx, jobs.Request{Property: "inn", AsOf: r.today() - 20}))
	if r.work(7 * time.Hour); len(v.written()) > before {
		t.Errorf("after a replay and a quiet day, %d nights were sent", len(v.written())-before)
	}
}

func checkPulls(r *rig, v vendor) {
	stays := []hotel.Reservation{r.stay("A1", 9, 3, 1), r.stay("A2", 10, 1, 3), r.stay("A3", -30, 2, 1), r.stay("A4", 300, 4, 1)}
	holdsAll := func() {
		r.t.Helper()
		r.settle()
		r.sameBooks(stays)
		r.expect("it", exchange.Current)
	}
	v.book(stays...)
	holdsAll()

	r.pass(24 * time.Hour)
	stays[0].Departure, stays[0].Nightly = stays[0].Arrival+1, []hotel.Money{90_00}
	stays[1].Status, stays[1].CancelledOn = hotel.Cancelled, r.today()
	v.book(stays[:2]...)
	holdsAll()

	imports, err := r.Imports(r.t.Context(), "inn", 0, 100)
	r.pass(24 * time.Hour)
	holdsAll()
	if again, _ := r.Imports(r.t.Context(), "inn", 0, 100); err != nil || len(again) != len(imports) {
		r.t.Errorf("a day without news took the imports from %d to %d: %v", len(imports), len(again), err)
	}

	v.revoke(true)
	stays = append(stays, r.stay("A5", 4, 2, 1))
	v.book(stays[4])
	r.settle()
	if c := r.expect("it", exchange.Failing); !c.Pulls.NeedsPerson || !strings.Contains(c.Pulls.Problem, "refused") {
		r.t.Errorf("with the credentials revoked: %+v", c.Pulls)
	}
	v.revoke(false)
	holdsAll()
}

func checkTells(r *rig, v vendor) {
	t, ctx := r.t, r.t.Context()
	told := func(want ...string) {
		t.Helper()
		r.settle()
		got := v.messages()
		if len(got) != len(want) {
			t.Fatalf("told %q, want %q", got, want)
		}
		for i := range want {
			if !strings.Contains(got[i], want[i]) {
				t.Errorf("told %q, want %q", got[i], want[i])
			}
		}
	}
	told("Harbour Inn: a test")
	told()

	r.must(r.SetProperty(ctx, "test", "inn", func(p *hotel.Property) error { p.Publishing, p.BaseBAR = hotel.Approval, 104_00; return nil }))
	waiting := r.run()
	v.revoke(true)
	told()
	r.expect("it", exchange.Failing)
	v.revoke(false)
	told("wait for approval")
	told()
	r.must(r.Approve(ctx, "test", "inn", waiting.ID))
	told("no prices wait")
}

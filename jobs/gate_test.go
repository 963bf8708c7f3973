package jobs

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"pricer/db"
	"pricer/features"
	"pricer/hotel"
	"pricer/internal/dbtest"
	"pricer/internal/publish"
	"pricer/pricing"
)

func withBase(p *hotel.Property) { p.BaseBAR = 12000 }

func (r *rig) runs(id string) []db.Run {
	return read(r, id, func(tx *db.Tx, ctx context.Context) ([]db.Run, error) { return tx.Runs(ctx, 10) })
}

func TestTheJobThatStandsByDoesNotRepeatASlowRun(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	dbtest.Property(t, r.store, "inn", withBase)
	var standBy Request
	first := r.mustRun(Request{Property: "inn", Progress: func(string) {
		r.must(r.store.Pool.QueryRow(t.Context(), `SELECT args FROM river_job`).Scan(&standBy))
	}})
	if again, err := r.run(t.Context(), standBy); err != nil || again.ID != first.ID || len(r.runs("inn")) != 1 {
		t.Errorf("got run %d after %d, %v", again.ID, first.ID, err)
	}
}

func TestARunStartsAgainIfItsLimitsChangeUnderIt(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	p := dbtest.Property(t, r.store, "inn", withBase)
	p.Guardrails.MinRate = 15000
	r.mustRun(Request{Property: "inn", Progress: func(stage string) {
		if stage == "publishing" {
			r.must(r.store.Change(t.Context(), "inn", func(tx *db.Tx) error { return tx.SetProperty(t.Context(), p) }))
		}
	}})
	if got := read(r, "inn", (*db.Tx).OnSale); got.Version != 1 || got.Rates[0] != 15000 {
		t.Errorf("version %d sells at %d", got.Version, got.Rates[0])
	}
}

func TestTheGateRefusesTheTableInTheOptimisersPlace(t *testing.T) {
	t.Parallel()
	r, ctx := newRig(t), t.Context()
	dbtest.Property(t, r.store, "inn", withBase)
	r.mustRun(Request{Property: "inn", AsOf: r.today - 1})
	in := read(r, "inn", func(tx *db.Tx, ctx context.Context) (*inputs, error) { return load(ctx, tx, r.today, false) })
	c, err := pricing.Price(pricing.Run{Morning: in.morning, Table: in.table, Policies: []pricing.Policy{brokenOptimizer{}},
		Models: &pricing.Models{Demand: &pricing.Demand{}, Expert: &pricing.Expert{}}})
	r.must(err)
	offer := func(cleared publish.Clearance) error {
		return publish.Change(ctx, r.store, "inn", "test", r.now, func(_ *db.Tx, gate *publish.Gate) error { return gate.Offer(ctx, &db.Run{AsOf: r.today}, c, cleared) })
	}
	if err := offer(in.start.Check(in.morning, nil, true)); !errors.Is(err, hotel.ErrConflict) || !strings.Contains(err.Error(), "optimizer could not price") {
		t.Errorf("got %v", err)
	}
	if err := offer(publish.Clearance{}); err == nil || read(r, "inn", (*db.Tx).OnSale).AsOf != r.today-1 {
		t.Errorf("an unchecked run: %v", err)
	}
}

type brokenOptimizer struct{ pricing.Optimizer }

func (brokenOptimizer) Propose(*pricing.Situation) ([]pricing.Proposal, error) {
	return nil, errors.New("no model")
}

func TestModelsSeeTheListThatWasOnSaleLongest(t *testing.T) {
	t.Parallel()
	r, ctx := newRig(t), t.Context()
	dbtest.Property(t, r.store, "inn", withBase, func(p *hotel.Property) { p.Timezone = "UTC" })
	r.mustRun(Request{Property: "inn"}) // at noon
	night := r.today + 9
	for _, step := range []struct {
		hour time.Duration
		rate hotel.Money
	}{{13, 13000}, {22, 14000}, {24 + 8, 15000}} {
		at := func() time.Time { return r.today.Time().Add(step.hour * time.Hour) }
		r.must(publish.Change(ctx, r.store, "inn", "test", at, func(tx *db.Tx, gate *publish.Gate) error {
			o := hotel.Override{Decision: hotel.Decision{Date: night, DecidedOn: gate.Day(), Rate: step.rate}}
			return errors.Join(tx.SetOverrides(ctx, []hotel.Override{o}), gate.Amend(ctx, hotel.ByOverride, ""))
		}))
	}
	lists := read(r, "inn", func(tx *db.Tx, ctx context.Context) (*features.Morning, error) { return tx.Morning(ctx, r.today+2) }).PriceLists
	if len(lists) != 2 || lists[0].Rates[9] != 13000 || lists[1].AsOf != r.today+1 || lists[1].Rates[8] != 15000 {
		t.Errorf("got %d lists", len(lists))
	}
}

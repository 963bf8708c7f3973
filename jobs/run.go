// Package jobs is the nightly run (load, compute, store), its schedule, and the
// workers that carry both out through River.
package jobs

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/connect/exchange"
	"pricer/internal/publish"
	"pricer/pricing"
)

// Runner prices properties. It is safe to share.
type Runner struct {
	// Exchange does the connections' work. Set its fields before the runner is shared.
	Exchange *exchange.Exchange

	store *db.Store
	log   *slog.Logger
	now   func() time.Time
	// slots bounds the runs in memory at once.
	slots chan struct{}
}

// NewRunner returns a runner that tells the time with now.
func NewRunner(store *db.Store, log *slog.Logger, now func() time.Time) *Runner {
	return &Runner{Exchange: exchange.New(store, log, now), store: store, log: log, now: now, slots: make(chan struct{}, min(runtime.GOMAXPROCS(0), store.MostRuns()))}
}

// Request asks for a run. It is also the River job that makes one.
type Request struct {
	Property string `json:"property"`
	// AsOf defaults to today at the hotel.
	AsOf hotel.Date `json:"as_of"`
	// Reprice uses the stored models, and trains only if there are none.
	Reprice bool `json:"reprice"`
	// Scheduled runs happen once a morning.
	Scheduled bool `json:"scheduled"`
	// Actor is who asked for the run. With Confirm they answer for whatever the checks find.
	Actor   string `json:"actor,omitempty"`
	Confirm bool   `json:"confirm,omitempty"`
	// Ticket is set by Run, and tells the job that stands by whether the run was made.
	Ticket string `json:"ticket,omitempty"`
	// Progress, if set, hears of each stage as it starts.
	Progress func(stage string) `json:"-"`
}

func (r Request) report(stage string) {
	if r.Progress != nil {
		r.Progress(stage)
	}
}

// Run prices a property and returns once the result is stored, in one
// transaction. If this process dies first, a worker finishes the run.
func (r *Runner) Run(ctx context.Context, req Request) (run db.Run, err error) {
	var understudy int64
	req.Ticket = rand.Text()
	err = r.store.Change(ctx, req.Property, func(tx *db.Tx) (err error) {
		if req.AsOf, err = Morning(&tx.Property, req.AsOf, r.now()); err == nil {
			understudy, err = tx.Enqueue(ctx, req, time.Now().Add(rescueAfter))
		}
		return err
	})
	if err != nil {
		return run, err
	}
	run, err = r.run(ctx, req)
	if db.Unavailable(err) {
		return run, err
	}
	after, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	if err := r.store.Dequeue(after, understudy); err != nil {
		r.log.Warn("a worker will repeat the run", "property", req.Property, "error", err)
	}
	return run, err
}

// Morning returns asOf, or today at the hotel if it is zero. It refuses the future.
func Morning(p *hotel.Property, asOf hotel.Date, now time.Time) (hotel.Date, error) {
	switch today := p.Today(now); {
	case asOf == 0:
		return today, nil
	case asOf > today:
		return 0, hotel.Invalidf("as_of %s is in the future; today is %s in %s", asOf, today, p.Timezone)
	}
	return asOf, nil
}

// inTurn takes turns with the property's other runs and repricings, so that one on
// older data can never finish after one on newer.
func (r *Runner) inTurn(ctx context.Context, property string, f func() error) error {
	select {
	case r.slots <- struct{}{}:
		defer func() { <-r.slots }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return r.store.Exclusively(ctx, "run/"+property, f)
}

func (r *Runner) run(ctx context.Context, req Request) (run db.Run, err error) {
	err = r.inTurn(ctx, req.Property, func() error {
		const tries = 3
		err := publish.ErrOvertaken
		for try := 0; try < tries && errors.Is(err, publish.ErrOvertaken); try++ {
			run = db.Run{AsOf: req.AsOf, Scheduled: req.Scheduled, Ticket: req.Ticket, Cause: hotel.ByRun, StartedAt: r.now()}
			err = r.attempt(ctx, req, &run)
		}
		if err == nil || errors.Is(ctx.Err(), context.Canceled) || db.Unavailable(err) {
			return err
		}
		ctx := context.WithoutCancel(ctx)
		run.Status, run.Message, run.DemandID, run.ExpertID, run.Seconds = db.Failed, err.Error(), 0, 0, r.now().Sub(run.StartedAt).Seconds()
		return errors.Join(err, r.store.Change(ctx, req.Property, func(tx *db.Tx) error { return tx.AddRun(ctx, &run, nil) }))
	})
	return run, err
}

func (r *Runner) attempt(ctx context.Context, req Request, run *db.Run) (err error) {
	defer func() {
		if fault := recover(); fault != nil { // one property's fault must not take the others down
			err = fmt.Errorf("the run crashed: %v", fault)
		}
	}()
	done, err := db.Read(ctx, r.store, req.Property, func(tx *db.Tx) (db.Run, error) {
		if req.Scheduled {
			return tx.ScheduledRun(ctx, req.AsOf)
		}
		return tx.RunOfTicket(ctx, req.Ticket)
	})
	if err == nil {
		*run = done
	}
	if !errors.Is(err, hotel.ErrNotFound) {
		return err
	}
	req.report("loading the books")
	in, err := db.Read(ctx, r.store, req.Property, func(tx *db.Tx) (*inputs, error) {
		return load(ctx, tx, req.AsOf, req.AsOf == tx.Property.Today(run.StartedAt))
	})
	if err != nil {
		return err
	}
	run.Revision, run.Replay = in.revision, req.AsOf < in.morning.Property.Today(run.StartedAt)
	if err := pricing.CheckBase(in.morning); err != nil {
		return err
	}
	var calendar *pricing.Calendar
	cleared := in.start.Check(in.morning, in.now, req.Confirm)
	if !cleared.Held() {
		if calendar, err = r.price(ctx, req, in, run); err != nil {
			return err
		}
		req.report("publishing")
	}
	return publish.Change(ctx, r.store, req.Property, cmp.Or(req.Actor, publish.Automatic), r.now, func(_ *db.Tx, gate *publish.Gate) error {
		run.Seconds = r.now().Sub(run.StartedAt).Seconds()
		return gate.Offer(ctx, run, calendar, cleared)
	})
}

func (r *Runner) price(ctx context.Context, req Request, in *inputs, run *db.Run) (*pricing.Calendar, error) {
	models, err := r.models(ctx, req, in, run)
	if err != nil {
		return nil, err
	}
	req.report("pricing")
	run.Scores = models.Scores()
	priced := pricing.Run{Morning: in.morning, Table: in.table, Models: models, Previous: in.start.Previous, Anchor: in.start.Anchor}
	if in.morning.Property.Reprice {
		priced.Now = in.now
	}
	return pricing.Price(priced)
}

// Package jobs is the nightly run (load, compute, store), its schedule, and the
// workers that carry both out through River.
package jobs

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/publish"
	"pricer/pricing"
)

// Runner prices properties. It is safe to share.
type Runner struct {
	// Destinations are where webhooks may go. Set them before the runner is shared.
	Destinations Destinations

	store *db.Store
	log   *slog.Logger
	now   func() time.Time
	// slots bounds the runs in memory at once.
	slots chan struct{}
}

// NewRunner returns a runner that tells the time with now.
func NewRunner(store *db.Store, log *slog.Logger, now func() time.Time) *Runner {
	return &Runner{store: store, log: log, now: now, slots: make(chan struct{}, min(runtime.GOMAXPROCS(0), store.MostRuns()))}
}

// Request asks for a run. It is also the River job that makes one.
type Request struct {
	Property string `json:"property"`
	// AsOf defaults to today at the hotel.
	AsOf hotel.Date `json:"as_of"`
	// Reprice uses the stored models, and trains only if there are none.
	Reprice bool `json:"reprice"`
	// Scheduled runs happen once a morning, and hold back when the data looks broken.
	Scheduled bool `json:"scheduled"`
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

// run takes turns with the property's other runs, so that one on older data can
// never finish after one on newer.
func (r *Runner) run(ctx context.Context, req Request) (run db.Run, err error) {
	select {
	case r.slots <- struct{}{}:
		defer func() { <-r.slots }()
	case <-ctx.Done():
		return run, ctx.Err()
	}
	err = r.store.Exclusively(ctx, "run/"+req.Property, func() error {
		run = db.Run{AsOf: req.AsOf, Scheduled: req.Scheduled, StartedAt: r.now()}
		err := r.attempt(ctx, req, &run)
		if err != nil && !errors.Is(ctx.Err(), context.Canceled) && !db.Unavailable(err) {
			run.Status, run.Message, run.DemandID, run.ExpertID = db.Failed, err.Error(), 0, 0
			return errors.Join(err, r.save(context.WithoutCancel(ctx), req.Property, &run, nil))
		}
		return err
	})
	return run, err
}

func (r *Runner) attempt(ctx context.Context, req Request, run *db.Run) (err error) {
	defer func() {
		if fault := recover(); fault != nil { // one property's fault must not take the others down
			err = fmt.Errorf("the run crashed: %v", fault)
		}
	}()
	if req.Scheduled {
		done, err := db.Read(ctx, r.store, req.Property, func(tx *db.Tx) (db.Run, error) { return tx.ScheduledRun(ctx, req.AsOf) })
		if !errors.Is(err, hotel.ErrNotFound) {
			*run = done
			return err
		}
	}
	req.report("loading the books")
	in, err := db.Read(ctx, r.store, req.Property, func(tx *db.Tx) (*inputs, error) { return load(ctx, tx, req.AsOf) })
	if err != nil {
		return err
	}
	run.Revision, run.Replay = in.revision, req.AsOf < in.morning.Property.Today(run.StartedAt)
	if req.Scheduled {
		if run.Message = suspicion(in.morning, in.previous); run.Message != "" {
			run.Status = db.Held
			return r.save(ctx, req.Property, run, nil)
		}
	}
	if err := pricing.CheckBase(in.morning); err != nil {
		return err
	}
	models, err := r.models(ctx, req, in, run)
	if err != nil {
		return err
	}
	req.report("pricing")
	calendar, err := pricing.Price(pricing.Run{Morning: in.morning, Table: in.table, Models: models, Previous: in.previous})
	if err != nil {
		return err
	}
	req.report("publishing")
	run.Scores = models.Scores()
	return r.save(ctx, req.Property, run, calendar)
}

// save stores the run and, unless it must wait or is history, serves its calendar.
func (r *Runner) save(ctx context.Context, property string, run *db.Run, c *pricing.Calendar) error {
	return r.store.Change(ctx, property, func(tx *db.Tx) (err error) {
		run.Seconds = r.now().Sub(run.StartedAt).Seconds()
		if c != nil {
			if run.Status, err = statusOf(ctx, tx, c); err != nil {
				return err
			}
		}
		if err := tx.AddRun(ctx, run, c); err != nil || run.Status != db.Published {
			return err
		}
		return publish.Publish(ctx, tx, *run, c, r.now())
	})
}

func statusOf(ctx context.Context, tx *db.Tx, c *pricing.Calendar) (db.RunStatus, error) {
	superseded, err := behindServed(ctx, tx, c.AsOf)
	switch {
	case c.Currency != tx.Property.Currency:
		return "", hotel.Conflictf("the currency changed during the run; run it again")
	case superseded:
		return db.Archived, err
	case tx.Property.Publishing == hotel.Approval:
		return db.Pending, err
	}
	return db.Published, err
}

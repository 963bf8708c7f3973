package jobs

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"pricer/db"
	"pricer/features"
	"pricer/hotel"
	"pricer/internal/publish"
	"pricer/pricing"
	"pricer/zakrules"
)

const (
	// A repricing waits until the uploads pause for burstPause, so that a burst makes
	// one, but for no longer than burstLimit.
	burstPause, burstLimit = 1500 * time.Millisecond, 5 * time.Second
	repriceEvery           = 500 * time.Millisecond
	// repriceQueue is apart from the runs', so that a morning's backlog holds up no repricing.
	repriceQueue = "repricing"
)

// day is what a repricing reads, all from one instant.
type day struct {
	asked time.Time
	// The rest is nil if nothing that is on sale follows today's books.
	morning, now *features.Morning
	start        *publish.Start
	// from and table are nil if nights may close and open, but prices stay.
	from  *publish.Repricing
	table *zakrules.Table
}

func loadDay(ctx context.Context, tx *db.Tx, at time.Time) (d day, err error) {
	if d.asked, err = tx.RepricingAsked(ctx); err != nil {
		return d, err
	}
	today := tx.Property.Today(at)
	onSale, err := tx.OnSale(ctx)
	if err != nil || onSale.Replay || onSale.AsOf > today {
		return d, unlessMissing(err)
	}
	if d.morning, d.now, err = tx.Mornings(ctx, today); err != nil {
		return d, err
	}
	if d.start, err = publish.StartFrom(ctx, tx, today); err != nil {
		return d, err
	}
	if d.from, err = d.start.Repricing(ctx, tx, today); err != nil {
		return d, unlessMissing(err)
	}
	d.table, err = tx.Table(ctx, today)
	return d, err
}

func unlessMissing(err error) error {
	if errors.Is(err, hotel.ErrNotFound) {
		return nil
	}
	return err
}

// Reprice sets what is on sale against the books as they are now: nights close and
// open and, while today's calendar is on sale, prices move. Workers call it by
// themselves, within seconds of a change.
func (r *Runner) Reprice(ctx context.Context, property string) error {
	return r.inTurn(ctx, property, func() error {
		started := r.now()
		d, err := db.Read(ctx, r.store, property, func(tx *db.Tx) (day, error) { return loadDay(ctx, tx, started) })
		if err == nil && d.start != nil {
			err = r.follow(ctx, property, d, started)
		}
		if err != nil {
			return err
		}
		return r.store.Change(ctx, property, func(tx *db.Tx) error { return tx.RepricingDone(ctx, d.asked) })
	})
}

// follow closes the nights that are full before it prices, which takes longer and can fail.
func (r *Runner) follow(ctx context.Context, property string, d day, started time.Time) error {
	through := func(f func(*publish.Gate) error) error {
		return publish.Change(ctx, r.store, property, publish.Automatic, r.now, func(_ *db.Tx, gate *publish.Gate) error { return f(gate) })
	}
	cleared := d.start.CheckDay(d.morning, d.now)
	if err := through(func(gate *publish.Gate) error { return gate.TakeBooks(ctx, cleared) }); err != nil || d.from == nil || cleared.Held() {
		return err
	}
	c, err := r.priceAgain(ctx, d)
	if err == nil {
		err = through(func(gate *publish.Gate) error { return gate.Reprice(ctx, d.from, c, cleared, started) })
	}
	if err == nil || errors.Is(err, publish.ErrOvertaken) || db.Unavailable(err) || ctx.Err() != nil {
		return err
	}
	r.log.Error("repricing failed; the prices on sale stay", "property", property, "error", err) // and would fail again on the same data
	return nil
}

func (r *Runner) priceAgain(ctx context.Context, d day) (c *pricing.Calendar, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("pricing crashed: %v", fault)
		}
	}()
	var m pricing.Models
	if m.Demand, err = db.Model[pricing.Demand](ctx, r.store, d.from.Run.DemandID); err != nil {
		return nil, err
	}
	group, err := db.Model[pricing.Expert](ctx, r.store, d.from.Run.ExpertID)
	if err != nil {
		return nil, err
	}
	if m.Expert, err = group.For(d.morning.Property.ID); err != nil {
		return nil, err
	}
	return pricing.Price(pricing.Run{Morning: d.morning, Now: d.now, Table: d.table, Models: &m, Previous: d.start.Previous, Anchor: d.start.Anchor})
}

// repriceJob is unique while it waits or runs. What is due is stored, so a change
// that comes in meanwhile is found by the next look.
type repriceJob struct {
	Property string `json:"property"`
}

func (repriceJob) Kind() string { return "reprice" }

func (repriceJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: repriceQueue, MaxAttempts: 5, UniqueOpts: whileUnfinished}
}

type repriceWorker struct {
	promptRetry[repriceJob]
	*Runner
}

func (w *repriceWorker) Work(ctx context.Context, job *river.Job[repriceJob]) error {
	err := unlessMissing(w.Reprice(ctx, job.Args.Property))
	if errors.Is(err, publish.ErrOvertaken) { // it is still due
		return nil
	}
	return err
}

// queueRepricings looks for what is due until ctx ends.
func (r *Runner) queueRepricings(ctx context.Context, client *river.Client[pgx.Tx]) {
	for tick := time.Tick(repriceEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		ids, err := r.store.RepricingsDue(ctx, burstPause, burstLimit)
		due := make([]river.InsertManyParams, len(ids))
		for i, id := range ids {
			due[i].Args = repriceJob{id}
		}
		if len(due) > 0 {
			_, err = client.InsertMany(ctx, due)
		}
		if err != nil && ctx.Err() == nil && !db.Unavailable(err) { // the sweep reports an outage
			r.log.Error("looking for due repricings", "error", err)
		}
	}
}

package desk

import (
	"context"
	"errors"
	"fmt"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/report"
	"pricer/internal/serving"
	"pricer/zakrules"
)

// Comparison compares the policies of a snapshot's run. The first call for a run
// takes seconds, for its backtest and simulation.
func (d *Desk) Comparison(ctx context.Context, s *serving.Snapshot) (*report.Comparison, error) {
	expert, err := d.Expert(ctx, s)
	if err != nil {
		return nil, err
	}
	run := report.Run{Property: s.Property, Calendar: s.Calendar, Fits: expert.Reports()}
	var inputs string
	err = d.Store.View(ctx, s.Property.ID, func(tx *db.Tx) error {
		inputs = fmt.Sprint(s.Run.ID, s.Run.StartedAt.UnixNano(), tx.Revision)
		previous, err := tx.RunBefore(ctx, s.Run.AsOf, s.Run.Status == db.Archived)
		if err == nil {
			run.Previous, err = tx.Calendar(ctx, previous.ID)
		}
		return err
	})
	if err != nil && !errors.Is(err, hotel.ErrNotFound) {
		return nil, err
	}
	if run.Trials, err = d.bench.trials(ctx, inputs, func() (report.Trials, error) { return d.try(ctx, s) }); err != nil {
		return nil, err
	}
	return report.Compare(run), nil
}

func (d *Desk) try(ctx context.Context, s *serving.Snapshot) (report.Trials, error) {
	var history hotel.History
	var table *zakrules.Table
	err := d.Store.View(ctx, s.Property.ID, func(tx *db.Tx) (err error) {
		if history, err = tx.WholeHistory(ctx, s.Run.AsOf); err != nil {
			return err
		}
		if table, err = tx.TableVersion(ctx, s.Calendar.TableVersion); err == nil {
			table, err = tx.TableAsOf(ctx, table, s.Run.AsOf)
		}
		return err
	})
	if err != nil {
		return report.Trials{}, err
	}
	return report.Try(ctx, s.Property, history, table, s.Run.AsOf)
}

// bench runs trials one at a time, since each takes every core, and keeps the latest.
type bench struct {
	turn *semaphore.Weighted
	done *lru.Cache[string, report.Trials]
}

func newBench() bench {
	const kept = 256
	done, _ := lru.New[string, report.Trials](kept) // it refuses only a size below one
	return bench{semaphore.NewWeighted(1), done}
}

func (b bench) trials(ctx context.Context, inputs string, try func() (report.Trials, error)) (report.Trials, error) {
	if t, ok := b.done.Get(inputs); ok {
		return t, nil
	}
	if err := b.turn.Acquire(ctx, 1); err != nil {
		return report.Trials{}, err
	}
	defer b.turn.Release(1)
	if t, ok := b.done.Get(inputs); ok {
		return t, nil
	}
	t, err := try()
	if err == nil {
		b.done.Add(inputs, t)
	}
	return t, err
}

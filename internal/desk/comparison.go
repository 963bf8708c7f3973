package desk

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"

	"pricer/db"
	"pricer/features"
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
	err = d.Store.View(ctx, s.Property.ID, func(tx *db.Tx) error {
		previous, err := tx.RunBefore(ctx, s.Run.AsOf, s.Run.Status == db.Archived)
		if err == nil {
			run.Previous, err = tx.Calendar(ctx, previous.ID)
		}
		return err
	})
	if err != nil && !errors.Is(err, hotel.ErrNotFound) {
		return nil, err
	}
	run.Trials, err = simulated(ctx, d, s, d.simulations.trials, "", func(h hotel.History, table *zakrules.Table, asOf hotel.Date) (report.Trials, error) {
		return report.Try(ctx, s.Property, h, table, asOf)
	})
	if err != nil {
		return nil, err
	}
	return report.Compare(run), nil
}

// LiveCost simulates what a policy that follows the rule table earns beside the
// optimiser. It is nil for any other. The first call for a run takes seconds.
func (d *Desk) LiveCost(ctx context.Context, s *serving.Snapshot, policy string) (*report.Cost, error) {
	if !report.FollowsTable(policy) {
		return nil, nil
	}
	return simulated(ctx, d, s, d.simulations.costs, policy, func(h hotel.History, table *zakrules.Table, asOf hotel.Date) (*report.Cost, error) {
		return report.SimulateCost(ctx, features.NewMorning(s.Property, h, asOf), table, policy)
	})
}

// simulations run one at a time, since each takes every core, and the latest are kept.
type simulations struct {
	turn   *semaphore.Weighted
	trials *lru.Cache[string, report.Trials]
	costs  *lru.Cache[string, *report.Cost]
}

func newSimulations() simulations {
	const kept = 256
	trials, _ := lru.New[string, report.Trials](kept) // it refuses only a size below one
	costs, _ := lru.New[string, *report.Cost](kept)
	return simulations{semaphore.NewWeighted(1), trials, costs}
}

// simulated returns what simulate makes of the history and table of a snapshot's run,
// or of today's before the first. It is kept until the run or the property's data changes.
func simulated[T any](ctx context.Context, d *Desk, s *serving.Snapshot, kept *lru.Cache[string, T], name string,
	simulate func(hotel.History, *zakrules.Table, hotel.Date) (T, error)) (result T, err error) {
	id, asOf := s.Property.ID, cmp.Or(s.Run.AsOf, s.Property.Today(d.Now()))
	key, err := db.Read(ctx, d.Store, id, func(tx *db.Tx) (string, error) {
		return fmt.Sprintln(id, name, asOf, s.Run.ID, s.Run.StartedAt.UnixNano(), tx.Revision), nil
	})
	if known, ok := kept.Get(key); ok || err != nil {
		return known, err
	}
	if err := d.simulations.turn.Acquire(ctx, 1); err != nil {
		return result, err
	}
	defer d.simulations.turn.Release(1)
	if known, ok := kept.Get(key); ok {
		return known, nil
	}
	var history hotel.History
	table, err := db.Read(ctx, d.Store, id, func(tx *db.Tx) (_ *zakrules.Table, err error) {
		if history, err = tx.WholeHistory(ctx, asOf); err != nil {
			return nil, err
		}
		if s.Calendar == nil {
			return tx.Table(ctx, asOf)
		}
		table, err := tx.TableVersion(ctx, s.Calendar.TableVersion)
		if err != nil {
			return nil, err
		}
		return tx.TableAsOf(ctx, table, asOf)
	})
	if err != nil {
		return result, err
	}
	if result, err = simulate(history, table, asOf); err == nil {
		kept.Add(key, result)
	}
	return result, err
}

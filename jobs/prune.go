package jobs

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"pricer/db"
)

type pruneJob struct{}

func (pruneJob) Kind() string { return "prune" }

// hourlyPruning is queued by one process at a time. One that is missed costs nothing.
func hourlyPruning() *river.PeriodicJob {
	job := func() (river.JobArgs, *river.InsertOpts) { return pruneJob{}, &river.InsertOpts{MaxAttempts: 1} }
	return river.NewPeriodicJob(river.PeriodicInterval(time.Hour), job, &river.PeriodicJobOpts{RunOnStart: true})
}

type pruneWorker struct {
	river.WorkerDefaults[pruneJob]
	*Runner
}

func (*pruneWorker) Timeout(*river.Job[pruneJob]) time.Duration { return runLimit }

func (w *pruneWorker) Work(ctx context.Context, _ *river.Job[pruneJob]) error {
	p, err := w.store.Prune(ctx, w.now())
	if err != nil {
		w.log.Error("pruning failed", "error", err)
	} else if p != (db.Pruned{}) {
		w.log.Info("pruned", "calendars", p.Calendars, "models", p.Models, "runs", p.Runs, "deliveries", p.Deliveries)
	}
	return err
}

package jobs

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"pricer/db"
)

// connectionWorkers is for each flow. One that waits for a vendor holds no
// database connection, so there can be enough for hundreds of dead vendors.
const connectionWorkers = 500

type connectionWorker struct {
	river.WorkerDefaults[db.TaskJob]
	*Runner
	stopping context.Context
}

// Timeout is long, since it is the task's lease that frees it from a killed worker.
func (*connectionWorker) Timeout(*river.Job[db.TaskJob]) time.Duration { return time.Hour }

// Work snoozes if the task is due again before the sweep would find it.
func (w *connectionWorker) Work(ctx context.Context, job *river.Job[db.TaskJob]) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if job.Args.Flow == db.Pull { // it resumes, so it need not hold up a shutdown
		defer context.AfterFunc(w.stopping, cancel)()
	}
	due, err := w.Exchange.Do(ctx, job.Args)
	if wait := due.Sub(w.now()); err == nil && !due.IsZero() && wait < sweepEvery {
		return river.JobSnooze(max(0, wait))
	}
	return err
}

func (r *Runner) sweepConnections(ctx context.Context, client *river.Client[pgx.Tx]) error {
	due, err := r.store.DueTasks(ctx, r.now())
	if err != nil || len(due) == 0 {
		return err
	}
	jobs := make([]river.InsertManyParams, len(due))
	for i, job := range due {
		jobs[i].Args = job
	}
	_, err = client.InsertMany(ctx, jobs)
	return err
}

package jobs

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivertype"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/publish"
	"pricer/internal/schedule"
)

const (
	sweepEvery = 5 * time.Second
	// rescueAfter is how long a killed worker's job waits for another.
	rescueAfter = 30 * time.Second
	runLimit    = 30 * time.Minute
	stopGrace   = 20 * time.Second
)

// Kind names the job in River.
func (Request) Kind() string { return "run" }

// InsertOpts lets every scheduler queue the same scheduled run and get one job.
// Finished jobs do not count: the stored runs say what is done.
func (r Request) InsertOpts() river.InsertOpts {
	opts := river.InsertOpts{MaxAttempts: 5}
	if r.Scheduled {
		opts.UniqueOpts = whileUnfinished
	}
	return opts
}

var whileUnfinished = river.UniqueOpts{ByArgs: true, ByState: []rivertype.JobState{
	rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRunning,
	rivertype.JobStateRetryable, rivertype.JobStateScheduled,
}}

// Work queues what is due and carries out queued jobs until ctx ends. Any number
// of processes may do so at once.
func (r *Runner) Work(ctx context.Context) error {
	workers := river.NewWorkers()
	river.AddWorker(workers, &runWorker{Runner: r, stopping: ctx})
	river.AddWorker(workers, &connectionWorker{Runner: r, stopping: ctx})
	river.AddWorker(workers, &repriceWorker{Runner: r})
	river.AddWorker(workers, &pruneWorker{Runner: r})
	client, err := river.NewClient(riverpgxv5.New(r.store.Pool), &river.Config{
		Queues: map[string]river.QueueConfig{
			river.QueueDefault: {MaxWorkers: cap(r.slots)},
			repriceQueue:       {MaxWorkers: cap(r.slots)},
			string(db.Pull):    {MaxWorkers: connectionWorkers},
			string(db.Push):    {MaxWorkers: connectionWorkers},
			string(db.Alert):   {MaxWorkers: connectionWorkers},
		},
		Workers:              workers,
		PeriodicJobs:         []*river.PeriodicJob{hourlyPruning()},
		Logger:               slog.New(warnings{r.log.Handler()}),
		FetchCooldown:        10 * time.Millisecond,
		JobTimeout:           rescueAfter,
		RescueStuckJobsAfter: rescueAfter,
		SoftStopTimeout:      stopGrace,
	})
	if err == nil {
		err = client.Start(ctx)
	}
	if err != nil {
		return fmt.Errorf("starting the workers: %w", err)
	}
	var looking sync.WaitGroup
	defer looking.Wait()
	looking.Go(func() { r.queueRepricings(ctx, client) })
	for tick := time.Tick(sweepEvery); ; {
		if err := errors.Join(r.sweepConnections(ctx, client), r.sweep(ctx, client)); err != nil && ctx.Err() == nil {
			r.log.Error("looking for due work", "error", err)
		}
		select {
		case <-tick:
		case <-client.Stopped():
			return nil
		}
	}
}

// warnings keeps River's routine reports out of the log.
type warnings struct{ slog.Handler }

func (warnings) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelWarn }

// sweep works from what is stored, not from timers, so nothing is lost in downtime.
func (r *Runner) sweep(ctx context.Context, client *river.Client[pgx.Tx]) error {
	queued, err := r.store.QueuedProperties(ctx) // first, so that a run which ends now is in one answer or the other
	if err != nil {
		return err
	}
	schedules, err := r.store.Schedules(ctx)
	now := r.now()
	var runs []river.InsertManyParams
	for _, s := range schedules {
		today, isDue := schedule.Due(s, now)
		if isDue && !queued[s.Property.ID] {
			runs = append(runs, river.InsertManyParams{Args: Request{Property: s.Property.ID, AsOf: today, Scheduled: true}})
		}
		if due := publish.NextExpiry(&s.Property, s.Replay, s.PublishedAt, s.Expiries); !due.IsZero() && !now.Before(due) {
			err = errors.Join(err, r.endOverrides(ctx, s.Property.ID))
		}
	}
	if len(runs) > 0 {
		_, insertErr := client.InsertMany(ctx, runs)
		err = errors.Join(err, insertErr)
	}
	return err
}

// endOverrides leaves a property that is busy with a long import to a later sweep.
func (r *Runner) endOverrides(ctx context.Context, property string) error {
	ctx, cancel := context.WithTimeout(ctx, sweepEvery)
	defer cancel()
	return publish.Expire(ctx, r.store, property, r.now)
}

// promptRetry tries a failed or rescued job again within seconds. River's own
// pauses soon grow to minutes.
type promptRetry[T river.JobArgs] struct{ river.WorkerDefaults[T] }

func (promptRetry[T]) NextRetry(job *river.Job[T]) time.Time {
	return time.Now().Add(time.Duration(job.Attempt) * 2 * time.Second)
}

type runWorker struct {
	promptRetry[Request]
	*Runner
	stopping context.Context
}

// Work outlasts River's timeout, which is short so that a killed worker's job is
// rescued soon. A rescued copy of a run that is only slow waits its turn, and then
// finds the morning done.
func (w *runWorker) Work(ctx context.Context, job *river.Job[Request]) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), runLimit)
	defer cancel()
	defer context.AfterFunc(w.stopping, func() { time.AfterFunc(stopGrace, cancel) })()

	run, err := w.run(ctx, job.Args)
	log := w.log.With("property", job.Args.Property, "as_of", job.Args.AsOf.String())
	switch {
	case errors.Is(err, hotel.ErrInvalid), errors.Is(err, hotel.ErrConflict): // trying again cannot help until the data changes
		log.Error("run failed", "error", err)
	case err != nil:
		log.Error("run failed", "error", err, "attempt", job.Attempt)
		return err
	case run.Status == db.Held:
		log.Error("run held", "reason", run.Message)
	default:
		log.Info("run done", "status", run.Status, "seconds", run.Seconds)
	}
	return nil
}

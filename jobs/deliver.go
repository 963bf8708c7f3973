package jobs

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/riverqueue/river"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/publish"
)

const (
	deliveryWorkers = 100
	// deliveryLease outlasts an attempt, and frees the receiver after a killed worker.
	deliveryLease = answerLimit + 5*time.Second
	longestPause  = 10 * time.Minute
)

type deliveryWorker struct {
	promptRetry[publish.DeliveryJob]
	*Runner
	client *http.Client
}

// Work makes one attempt. The job then snoozes rather than fails, so it is never
// given up while its message is the newest.
func (w *deliveryWorker) Work(ctx context.Context, job *river.Job[publish.DeliveryJob]) error {
	var attempt db.Attempt
	err := w.store.Change(ctx, job.Args.Property, func(tx *db.Tx) (err error) {
		attempt, err = tx.BeginAttempt(ctx, job.Args.Delivery, deliveryLease)
		return err
	})
	switch {
	case errors.Is(err, hotel.ErrNotFound):
		return nil
	case errors.Is(err, db.ErrSending):
		return river.JobSnooze(time.Second / 4)
	case err != nil:
		return err
	}
	outcome := post(ctx, w.client, attempt)
	outcome.RetryIn = max(outcome.RetryIn, backoff(attempt.Number))
	if err := w.record(ctx, job.Args.Property, attempt, outcome); err != nil {
		return err
	}
	log := w.log.With("property", job.Args.Property, "message", attempt.Message, "attempt", attempt.Number)
	if outcome.Problem == "" {
		log.Info("rates delivered")
		return nil
	}
	log.Warn("delivery failed", "problem", outcome.Problem)
	return river.JobSnooze(outcome.RetryIn)
}

func (w *deliveryWorker) record(ctx context.Context, property string, attempt db.Attempt, outcome db.Outcome) error {
	return w.store.Change(ctx, property, func(tx *db.Tx) error {
		if err := tx.EndAttempt(ctx, attempt, outcome); err != nil || outcome.Answer != http.StatusGone {
			return err
		}
		return tx.StopWebhook(ctx, attempt.URL)
	})
}

// backoff is the pause after a failed attempt: a second, doubling up to
// longestPause, less a random tenth at most so that a chain's retries spread out.
func backoff(attempt int) time.Duration {
	pause := min(time.Second<<min(attempt-1, 20), longestPause)
	return pause - rand.N(pause/10)
}

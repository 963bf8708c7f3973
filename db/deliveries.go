package db

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"pricer/hotel"
)

// DeliveryStatus says what became of a publication on its way to a connection.
type DeliveryStatus string

// The statuses. A connection has at most one pending delivery, its newest.
const (
	Undelivered DeliveryStatus = "pending"    // being sent, or waiting for its next attempt
	Delivered   DeliveryStatus = "delivered"  // the other side has taken all of it
	Superseded  DeliveryStatus = "superseded" // newer rates took its place
	Stopped     DeliveryStatus = "stopped"    // the connection was removed or replaced, or its receiver answered 410
)

// AttemptFailed is an outcome in the tallies. The delivery itself stays pending.
const AttemptFailed DeliveryStatus = "failed"

// Delivery is one publication for one connection, and its latest attempt. It holds neither the
// address nor a credential.
type Delivery struct {
	Message       string         `json:"id" example:"msg_5VQ2KJH7RZ3XW4N6BTYDLMC2FA" doc:"The webhook-id header, the same on every attempt."`
	Version       int64          `json:"version" example:"12"`
	AsOf          hotel.Date     `json:"as_of"`
	Status        DeliveryStatus `json:"status" enum:"pending,delivered,superseded,stopped"`
	Attempts      int            `json:"attempts" example:"1"`
	Answer        int            `json:"answer,omitempty" example:"200" doc:"The HTTP status of the latest attempt."`
	Problem       string         `json:"problem,omitempty" doc:"Why the latest attempt failed."`
	CreatedAt     time.Time      `json:"created_at"`
	AttemptedAt   *time.Time     `json:"attempted_at,omitempty"`
	NextAttemptAt *time.Time     `json:"next_attempt_at,omitempty"`
}

const deliveryColumns = `message, version, as_of, status, attempts, answer, problem, created_at, attempted_at, next_attempt_at`

// Deliveries lists a connection's, the newest first.
func (tx *Tx) Deliveries(ctx context.Context, connection string, limit int) ([]Delivery, error) {
	return collect[Delivery](tx.pg.Query(ctx, `
		SELECT `+deliveryColumns+` FROM deliveries WHERE property = $1 AND connection = $2 ORDER BY id DESC LIMIT $3`, tx.key, connection, limit))
}

// QueueDeliveries queues p for each connection that pushes and has not been
// queued it, in place of anything older.
func (tx *Tx) QueueDeliveries(ctx context.Context, p *hotel.Publication, now time.Time) error {
	owed, err := collect[struct{ Name string }](tx.pg.Query(ctx, `
		UPDATE connections SET queued_version = $2 FROM tasks
		WHERE connection = id AND flow = 'push' AND property = $1 AND hold <> 'gone' AND queued_version <> $2 RETURNING name`, tx.key, p.Version))
	if err != nil {
		return err
	}
	for _, c := range owed {
		if err := tx.endPendingDelivery(ctx, c.Name, Superseded); err != nil {
			return err
		}
		_, err := tx.pg.Exec(ctx, `INSERT INTO deliveries (property, connection, message, version, as_of, created_at) VALUES ($1, $2, $3, $4, $5, $6)`,
			tx.key, c.Name, "msg_"+rand.Text(), p.Version, p.AsOf, now)
		if err := errors.Join(err, tx.Wake(ctx, c.Name, now, Push)); err != nil {
			return err
		}
	}
	return nil
}

// ForgetPushes drops what is known of the rates that other systems hold, which a backup has wrong.
func (tx *Tx) ForgetPushes(ctx context.Context) error {
	_, err := tx.pg.Exec(ctx, `
		UPDATE tasks SET state = NULL, void = true FROM connections WHERE id = connection AND flow = 'push' AND property = $1`, tx.key)
	return err
}

func (tx *Tx) endPendingDelivery(ctx context.Context, connection string, status DeliveryStatus) error {
	_, err := tx.pg.Exec(ctx, `
		UPDATE deliveries SET status = $3, next_attempt_at = NULL WHERE property = $1 AND connection = $2 AND status = 'pending'`, tx.key, connection, status)
	return err
}

// BeginAttempt counts an attempt at a delivery. It returns ErrVoid if that is no longer pending.
func (tx *Tx) BeginAttempt(ctx context.Context, connection, message string, now time.Time) error {
	tag, err := tx.pg.Exec(ctx, `
		UPDATE deliveries SET attempts = attempts + 1, attempted_at = $4, next_attempt_at = NULL
		WHERE property = $1 AND connection = $2 AND message = $3 AND status = 'pending'`, tx.key, connection, message, now)
	if err == nil && tag.RowsAffected() == 0 {
		return ErrVoid
	}
	return err
}

// Outcome is how an attempt ended.
type Outcome struct {
	Answer  int    // the HTTP status, or zero if there was none
	Problem string // empty if all was delivered
	Took    time.Duration
	RetryAt time.Time
}

// EndAttempt records the outcome.
func (tx *Tx) EndAttempt(ctx context.Context, connection, message string, o Outcome) error {
	_, err := tx.pg.Exec(ctx, `
		UPDATE deliveries SET answer = $4, problem = $5, status = CASE WHEN $5 = '' THEN 'delivered' ELSE status END,
		       next_attempt_at = CASE WHEN $5 <> '' AND status = 'pending' THEN $6::timestamptz END
		WHERE property = $1 AND connection = $2 AND message = $3`, tx.key, connection, message, o.Answer, o.Problem, o.RetryAt)
	if err != nil {
		return err
	}
	outcome := Delivered
	if o.Problem != "" {
		outcome = AttemptFailed
	}
	return tx.tally(ctx, DeliveryTally, string(outcome), o.Took.Seconds())
}

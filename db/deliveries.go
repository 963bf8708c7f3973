package db

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
)

// DeliveryStatus says what became of a webhook message.
type DeliveryStatus string

// The statuses. A property has at most one pending delivery, its newest.
const (
	Undelivered DeliveryStatus = "pending"    // being sent, or waiting for its next attempt
	Delivered   DeliveryStatus = "delivered"  // the receiver answered 2xx
	Superseded  DeliveryStatus = "superseded" // newer rates took its place
	Stopped     DeliveryStatus = "stopped"    // the webhook was removed or replaced, or its receiver answered 410
)

// AttemptFailed is an outcome in the tallies. The delivery itself stays pending.
const AttemptFailed DeliveryStatus = "failed"

// Delivery is one webhook message and its latest attempt. It holds neither the
// address nor the secret.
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

// Deliveries lists the newest first.
func (tx *Tx) Deliveries(ctx context.Context, limit int) ([]Delivery, error) {
	return collect[Delivery](tx.pg.Query(ctx, `SELECT `+deliveryColumns+` FROM deliveries WHERE property = $1 ORDER BY id DESC LIMIT $2`, tx.key, limit))
}

// LatestDeliveries returns, by property id, the newest delivery of each of those
// properties that has a webhook. It is in trouble if it has a Problem.
func (s *Store) LatestDeliveries(ctx context.Context, ids []string) (map[string]Delivery, error) {
	rows, err := collect[struct {
		Property string
		Delivery
	}](s.Pool.Query(ctx, `
		SELECT p.id, `+deliveryColumns+` FROM properties p JOIN webhooks w ON w.property = p.key,
		LATERAL (SELECT * FROM deliveries WHERE property = p.key ORDER BY id DESC LIMIT 1) latest
		WHERE p.id = ANY ($1)`, ids))
	latest := make(map[string]Delivery, len(rows))
	for _, row := range rows {
		latest[row.Property] = row.Delivery
	}
	return latest, err
}

// AddDelivery stores the message for p in place of any that is pending, and returns its id.
func (tx *Tx) AddDelivery(ctx context.Context, p *hotel.Publication, payload []byte) (id int64, err error) {
	if err := tx.endPendingDelivery(ctx, Superseded); err != nil {
		return 0, err
	}
	err = tx.pg.QueryRow(ctx, `INSERT INTO deliveries (property, message, version, as_of, payload) VALUES ($1, $2, $3, $4, $5) RETURNING id`,
		tx.key, "msg_"+rand.Text(), p.Version, p.AsOf, payload).Scan(&id)
	return id, err
}

func (tx *Tx) endPendingDelivery(ctx context.Context, status DeliveryStatus) error {
	_, err := tx.pg.Exec(ctx, `
		UPDATE deliveries SET status = $2, payload = NULL, next_attempt_at = NULL WHERE property = $1 AND status = 'pending'`, tx.key, status)
	return err
}

// Attempt is one try at a delivery.
type Attempt struct {
	Delivery    int64
	Number      int
	Message     string
	Payload     []byte
	URL, Secret string
}

// ErrSending means that another of the property's messages is on its way.
var ErrSending = errors.New("an earlier message is still being sent")

// BeginAttempt gives the caller the property's receiver to itself, until
// EndAttempt or for lease at most, so that messages cannot overtake each other.
// It returns hotel.ErrNotFound if the delivery is no longer pending.
func (tx *Tx) BeginAttempt(ctx context.Context, delivery int64, lease time.Duration) (a Attempt, err error) {
	var busy bool
	err = tx.pg.QueryRow(ctx, `
		SELECT id, attempts + 1, message, payload, url, secret,
		       EXISTS (SELECT FROM deliveries WHERE property = $1 AND sending_until > clock_timestamp())
		FROM deliveries JOIN webhooks USING (property) WHERE property = $1 AND id = $2 AND status = 'pending'`,
		tx.key, delivery).Scan(&a.Delivery, &a.Number, &a.Message, &a.Payload, &a.URL, &a.Secret, &busy)
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		return a, hotel.ErrNotFound
	case err != nil:
		return a, err
	case busy:
		return a, ErrSending
	}
	_, err = tx.pg.Exec(ctx, `
		UPDATE deliveries SET attempts = attempts + 1, attempted_at = clock_timestamp(), next_attempt_at = NULL,
		                      sending_until = clock_timestamp() + $2
		WHERE id = $1`, delivery, lease)
	return a, err
}

// Outcome is how an attempt ended.
type Outcome struct {
	Answer  int    // the HTTP status, or zero if there was none
	Problem string // empty if the message was delivered
	Took    time.Duration
	RetryIn time.Duration
}

// EndAttempt records the outcome and frees the receiver.
func (tx *Tx) EndAttempt(ctx context.Context, a Attempt, o Outcome) error {
	_, err := tx.pg.Exec(ctx, `
		UPDATE deliveries SET answer = $2, problem = $3, sending_until = NULL,
		       status = CASE WHEN $3 = '' THEN 'delivered' ELSE status END,
		       payload = CASE WHEN $3 <> '' THEN payload END,
		       next_attempt_at = CASE WHEN $3 <> '' AND status = 'pending' THEN clock_timestamp() + $4 END
		WHERE id = $1`, a.Delivery, o.Answer, o.Problem, o.RetryIn)
	if err != nil {
		return err
	}
	outcome := Delivered
	if o.Problem != "" {
		outcome = AttemptFailed
	}
	return tx.tally(ctx, DeliveryTally, string(outcome), o.Took.Seconds())
}

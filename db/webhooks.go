package db

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
)

// Webhook is where a property's rates are sent when they change.
type Webhook struct {
	URL    string `json:"url" example:"https://booking.example.com/hooks/pricer"`
	Secret string `json:"secret" doc:"Signs each message, by Standard Webhooks."`
	Active bool   `json:"active" example:"true" doc:"False once the receiver has answered 410 Gone. Setting the webhook again restarts it."`
}

// Webhook returns the property's webhook, or hotel.ErrNotFound.
func (tx *Tx) Webhook(ctx context.Context) (w Webhook, err error) {
	err = tx.pg.QueryRow(ctx, `SELECT url, secret, active FROM webhooks WHERE property = $1`, tx.key).Scan(&w.URL, &w.Secret, &w.Active)
	if errors.Is(err, pgx.ErrNoRows) {
		return w, hotel.NotFoundf("%s has no webhook; set one with PUT /webhook", tx.Property.ID)
	}
	return w, err
}

// SetWebhook stores an active webhook, whose receiver is taken to hold no rates yet.
func (tx *Tx) SetWebhook(ctx context.Context, url, secret string) error {
	if _, err := tx.DeleteWebhook(ctx); err != nil {
		return err
	}
	_, err := tx.pg.Exec(ctx, `INSERT INTO webhooks (property, url, secret) VALUES ($1, $2, $3)`, tx.key, url, secret)
	return err
}

// DeleteWebhook stops the deliveries, and reports whether there was a webhook.
func (tx *Tx) DeleteWebhook(ctx context.Context) (bool, error) {
	tag, err := tx.pg.Exec(ctx, `DELETE FROM webhooks WHERE property = $1`, tx.key)
	if err != nil {
		return false, err
	}
	return tag.RowsAffected() > 0, tx.endPendingDelivery(ctx, Stopped)
}

// StopWebhook ends the deliveries to url, unless the address has changed since.
func (tx *Tx) StopWebhook(ctx context.Context, url string) error {
	tag, err := tx.pg.Exec(ctx, `UPDATE webhooks SET active = false WHERE property = $1 AND url = $2`, tx.key, url)
	if err != nil || tag.RowsAffected() == 0 {
		return err
	}
	return tx.endPendingDelivery(ctx, Stopped)
}

// OweVersion reports whether an active webhook has yet to be sent that version of
// the rates, and notes that it is about to be.
func (tx *Tx) OweVersion(ctx context.Context, version int64) (bool, error) {
	tag, err := tx.pg.Exec(ctx, `UPDATE webhooks SET queued_version = $2 WHERE property = $1 AND active AND queued_version <> $2`, tx.key, version)
	return tag.RowsAffected() > 0, err
}

package desk

import (
	"context"
	"errors"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/connect"
	"pricer/internal/connect/exchange"
)

// WebhookRequest says where to send a property's rates.
type WebhookRequest struct {
	URL    string `json:"url" example:"https://booking.example.com/hooks/pricer"`
	Secret string `json:"secret,omitempty" doc:"whsec_ and 24 to 64 bytes in base64. Default: the present secret if the url is unchanged, and else a new one."`
}

// Webhook is the connection of that name, as PUT /webhook shows it.
type Webhook struct {
	URL    string `json:"url" example:"https://booking.example.com/hooks/pricer"`
	Secret string `json:"secret" doc:"Signs each message, by Standard Webhooks."`
	Active bool   `json:"active" example:"true" doc:"False once the receiver has answered 410 Gone. Setting the webhook again restarts it."`
}

// SetWebhook sets or restarts a property's webhook, and sends it the rates on
// sale. The answer holds the secret, so it is for admins only.
func (d *Desk) SetWebhook(ctx context.Context, actor, id string, req WebhookRequest) (Webhook, error) {
	settings := exchange.Request{Connection: hotel.Connection{Kind: hotel.Webhook, URL: req.URL}, Credentials: connect.Credentials{Secret: req.Secret}, WholeURL: true}
	if _, err := d.PutConnection(ctx, actor, id, exchange.WebhookName, settings); err != nil {
		return Webhook{}, err
	}
	return d.Webhook(ctx, id)
}

// Webhook returns a property's webhook with its secret, for admins only.
func (d *Desk) Webhook(ctx context.Context, id string) (Webhook, error) {
	return db.Read(ctx, d.Store, id, func(tx *db.Tx) (Webhook, error) {
		c, err := tx.Connection(ctx, exchange.WebhookName)
		if errors.Is(err, hotel.ErrNotFound) {
			return Webhook{}, hotel.NotFoundf("%s has no webhook; set one with PUT /webhook", id)
		} else if err != nil {
			return Webhook{}, err
		}
		a, err := d.Runner.Exchange.Account(c)
		return Webhook{a.URL, a.Secret, c.Hold != db.Gone}, err
	})
}

// DeleteWebhook stops the webhook, if there is one. Its log stays.
func (d *Desk) DeleteWebhook(ctx context.Context, actor, id string) error {
	return d.DeleteConnection(ctx, actor, id, exchange.WebhookName)
}

// WebhookState says whether a property's receiver has the rates last sent to it.
type WebhookState string

// The states.
const (
	NoWebhook      WebhookState = "none"
	WebhookIdle    WebhookState = "idle"    // there has been nothing to send
	WebhookCurrent WebhookState = "current" // the newest message was delivered
	WebhookSending WebhookState = "sending"
	WebhookFailing WebhookState = "failing" // the newest message is being retried
	WebhookGone    WebhookState = "gone"    // the receiver answered 410
)

// DeliveryLog is the state of a property's webhook and its latest messages,
// newest first. Anyone who may read the property may see it.
type DeliveryLog struct {
	State      WebhookState  `json:"state" enum:"none,idle,current,sending,failing,gone" example:"current"`
	Deliveries []db.Delivery `json:"deliveries"`
}

// Deliveries returns the delivery log with up to limit messages, at least one.
func (d *Desk) Deliveries(ctx context.Context, id string, limit int) (DeliveryLog, error) {
	return db.Read(ctx, d.Store, id, func(tx *db.Tx) (log DeliveryLog, err error) {
		if log.Deliveries, err = tx.Deliveries(ctx, exchange.WebhookName, max(1, limit)); err != nil {
			return log, err
		}
		hook, err := tx.Connection(ctx, exchange.WebhookName)
		if errors.Is(err, hotel.ErrNotFound) {
			log.State = NoWebhook
			return log, nil
		}
		log.State = webhookState(hook, log.Deliveries)
		return log, err
	})
}

func webhookState(hook db.Connection, newestFirst []db.Delivery) WebhookState {
	switch {
	case hook.Hold == db.Gone:
		return WebhookGone
	case len(newestFirst) == 0 || newestFirst[0].Status == db.Stopped:
		return WebhookIdle
	case newestFirst[0].Status == db.Delivered:
		return WebhookCurrent
	case newestFirst[0].Problem != "":
		return WebhookFailing
	}
	return WebhookSending
}

package desk

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"strings"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/publish"
)

// WebhookRequest says where to send a property's rates.
type WebhookRequest struct {
	URL    string `json:"url" example:"https://booking.example.com/hooks/pricer"`
	Secret string `json:"secret,omitempty" doc:"whsec_ and 24 to 64 bytes in base64. Default: the present secret if the url is unchanged, and else a new one."`
}

const secretPrefix = "whsec_"

// SetWebhook sets or restarts a property's webhook, and sends it the rates on
// sale. The answer holds the secret, so it is for admins only.
func (d *Desk) SetWebhook(ctx context.Context, actor, id string, req WebhookRequest) (hook db.Webhook, err error) {
	host, err := d.Runner.Destinations.CheckURL(req.URL)
	if err := errors.Join(err, hotel.CheckText("url", host)); err != nil {
		return hook, err
	}
	hook = db.Webhook{URL: req.URL, Active: true}
	err = d.publish(ctx, actor, id, func(tx *db.Tx, gate *publish.Gate) error {
		was, err := tx.Webhook(ctx)
		if err != nil && !errors.Is(err, hotel.ErrNotFound) {
			return err
		}
		if hook.Secret, err = req.secret(was); err != nil {
			return err
		}
		if err := errors.Join(tx.SetWebhook(ctx, hook.URL, hook.Secret), tx.Audit(ctx, actor, "set the webhook", host)); err != nil {
			return err
		}
		return gate.Send(ctx)
	})
	return hook, err
}

func (r WebhookRequest) secret(was db.Webhook) (string, error) {
	switch {
	case r.Secret != "":
		encoded, prefixed := strings.CutPrefix(r.Secret, secretPrefix)
		if key, err := base64.StdEncoding.DecodeString(encoded); !prefixed || err != nil || len(key) < 24 || len(key) > 64 {
			return "", hotel.Invalidf("secret must be %s and 24 to 64 bytes in base64; leave it out to have one made", secretPrefix)
		}
		return r.Secret, nil
	case r.URL == was.URL:
		return was.Secret, nil
	}
	key := make([]byte, 32)
	_, err := rand.Read(key)
	return secretPrefix + base64.StdEncoding.EncodeToString(key), err
}

// Webhook returns a property's webhook with its secret, for admins only.
func (d *Desk) Webhook(ctx context.Context, id string) (db.Webhook, error) {
	return db.Read(ctx, d.Store, id, func(tx *db.Tx) (db.Webhook, error) { return tx.Webhook(ctx) })
}

// DeleteWebhook stops a property's deliveries. Their log stays.
func (d *Desk) DeleteWebhook(ctx context.Context, actor, id string) error {
	return d.Store.Change(ctx, id, func(tx *db.Tx) error {
		if deleted, err := tx.DeleteWebhook(ctx); err != nil || !deleted {
			return err
		}
		return tx.Audit(ctx, actor, "removed the webhook", "")
	})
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
		if log.Deliveries, err = tx.Deliveries(ctx, max(1, limit)); err != nil {
			return log, err
		}
		hook, err := tx.Webhook(ctx)
		if errors.Is(err, hotel.ErrNotFound) {
			log.State = NoWebhook
			return log, nil
		}
		log.State = webhookState(hook, log.Deliveries)
		return log, err
	})
}

func webhookState(hook db.Webhook, newestFirst []db.Delivery) WebhookState {
	switch {
	case !hook.Active:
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

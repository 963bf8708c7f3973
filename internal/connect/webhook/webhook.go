// Package webhook posts each publication whole, as JSON signed by Standard Webhooks.
package webhook

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/base64"
	"net/http"
	"strconv"
	"strings"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"pricer/hotel"
	"pricer/internal/connect"
	"pricer/internal/publish"
)

const secretPrefix = "whsec_"

// NewSecret returns a random signing secret.
func NewSecret() string {
	key := make([]byte, 32)
	_, _ = rand.Read(key) // it never fails
	return secretPrefix + base64.StdEncoding.EncodeToString(key)
}

// CheckSecret refuses a secret that is not of the standard's form.
func CheckSecret(secret string) error {
	encoded, prefixed := strings.CutPrefix(secret, secretPrefix)
	if key, err := base64.StdEncoding.DecodeString(encoded); !prefixed || err != nil || len(key) < 24 || len(key) > 64 {
		return hotel.Invalidf("secret must be %s and 24 to 64 bytes in base64; leave it out to have one made", secretPrefix)
	}
	return nil
}

// Connector is a session with a webhook's receiver.
type Connector struct{ connect.Account }

// New starts a session.
func New(a connect.Account) connect.Connector { return &Connector{a} }

// Test only opens a connection, since a receiver expects nothing but rates.
func (c *Connector) Test(ctx context.Context) (connect.Catalogue, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.URL, nil)
	if err == nil {
		_, err = c.Client.Dial(ctx, req.URL, req.URL.Scheme)
	}
	return connect.Catalogue{}, err
}

// Push sends one message. The answer's body is never read.
func (c *Connector) Push(ctx context.Context, u connect.Update) error {
	payload, err := publish.Message(c.Property, u.Publication, u.QueuedAt)
	if err != nil {
		return err
	}
	signer, err := webhooks.NewWebhook(c.Secret)
	if err != nil {
		return err
	}
	now := time.Now()
	signature, err := signer.Sign(u.Message, now, payload)
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.URL, bytes.NewReader(payload))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set(webhooks.HeaderWebhookID, u.Message)
	req.Header.Set(webhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	req.Header.Set(webhooks.HeaderWebhookSignature, signature)
	return c.Client.Send(req)
}

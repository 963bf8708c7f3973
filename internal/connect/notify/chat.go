// Package notify reaches a person, by email or in a chat room.
package notify

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"strings"

	"pricer/internal/connect"
)

// Chat posts {"text": ...} to an incoming webhook.
type Chat struct{ connect.Account }

// NewChat starts a session.
func NewChat(a connect.Account) connect.Connector { return &Chat{a} }

// Test posts a message that says it is a test.
func (c *Chat) Test(ctx context.Context) (connect.Catalogue, error) {
	return test(ctx, c, c.Property.Name)
}

func test(ctx context.Context, n connect.Notifier, hotel string) (connect.Catalogue, error) {
	return connect.Catalogue{}, n.Notify(ctx, hotel+": a test from Pricer", "Alerts will reach you here. Nothing needs doing.")
}

// plainText keeps a name or a vendor's error from becoming a link or a mention.
var plainText = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "@", "@\u200b", "](", "] (")

// Notify posts one message.
func (c *Chat) Notify(ctx context.Context, subject, text string) error {
	body, err := json.Marshal(struct {
		Text string `json:"text"`
	}{plainText.Replace(subject + "\n" + text)})
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.URL, bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/json")
	return c.Client.Send(req)
}

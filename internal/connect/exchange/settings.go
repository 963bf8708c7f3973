package exchange

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"slices"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/connect"
	"pricer/internal/connect/webhook"
)

// WebhookName is the connection that PUT /webhook sets. Admins may read its
// signing secret back, and a backup restores it whole, so it alone is not encrypted.
const WebhookName = "webhook"

// Request sets a connection. Credentials that it leaves out are kept while the url stays the same.
type Request struct {
	hotel.Connection
	connect.Credentials
	Paused   *bool `json:"paused,omitempty" doc:"Default: as it is."`
	Preview  bool  `json:"preview,omitempty" doc:"Push nothing until the preview has been confirmed."`
	Revision int64 `json:"revision,omitempty" doc:"The revision that was read; 412 if the connection has changed since. -1 if there must be none yet."`
	// WholeURL is for a caller who is shown the whole address. For others, the part that they see stands for it.
	WholeURL bool `json:"-"`
}

// secrets is what is kept from view. URL is empty unless it holds more than the settings show.
type secrets struct {
	URL string `json:"url,omitempty"`
	connect.Credentials
}

// Account returns c's settings with its credentials and its whole URL.
func (x *Exchange) Account(c db.Connection) (a connect.Account, err error) {
	var hidden secrets
	plain := c.Secrets
	if c.Sealed {
		plain, err = x.Key.Open(c.Secrets, c.Property+"/"+c.Name)
	}
	if err == nil && plain != nil {
		err = json.Unmarshal(plain, &hidden)
	}
	a.Connection, a.Credentials = c.Settings, hidden.Credentials
	a.URL = cmp.Or(hidden.URL, a.URL)
	return a, err
}

// Put checks and stores a connection, and has it start. Its next push sends
// everything. It returns a webhook's secret if it has made a new one.
func (x *Exchange) Put(ctx context.Context, tx *db.Tx, name string, r Request) (newSecret string, err error) {
	was, err := tx.Connection(ctx, name)
	if err != nil && !errors.Is(err, hotel.ErrNotFound) {
		return "", err
	}
	if r.Revision != 0 && max(0, r.Revision) != was.Revision {
		return "", hotel.Changedf("the connection %q exists or has changed since it was shown; look at it again", name)
	}
	address, err := x.check(name, &r, &tx.Property)
	if err != nil {
		return "", err
	}
	hidden := r.hide(address)
	if old, err := x.Account(was); err == nil && was.Settings.Kind == r.Kind && was.Settings.URL == r.URL {
		hidden.keep(old, r.WholeURL)
	}
	if r.Kind == hotel.Webhook && hidden.Secret == "" {
		newSecret = webhook.NewSecret()
		hidden.Secret = newSecret
	}
	if err := checkCredentials(r.Kind, hidden.Credentials); err != nil {
		return "", err
	}
	c := db.Connection{Property: tx.Property.ID, Name: name, Settings: r.Connection, Unconfirmed: r.Preview}
	if *cmp.Or(r.Paused, new(was.Hold == db.Paused)) {
		c.Hold = db.Paused
	}
	if err := x.seal(&c, hidden); err != nil {
		return "", err
	}
	if err := tx.PutConnection(ctx, &c, Flows(&c.Settings), x.now()); err != nil {
		return "", err
	}
	if old := was.Settings; old.Kind != r.Kind || old.URL != r.URL || old.HotelCode != r.HotelCode || old.Service != r.Service {
		err = errors.Join(tx.Forget(ctx, &c, db.Pull), tx.Forget(ctx, &c, db.Alert))
	}
	return newSecret, errors.Join(err, tx.Forget(ctx, &c, db.Push), tx.Wake(ctx, name, x.now(), db.Push))
}

// hide moves into the secrets whatever in the address may be one. A chat room's path is.
func (r *Request) hide(address *url.URL) secrets {
	hidden := secrets{Credentials: r.Credentials}
	if r.Kind != hotel.Webhook && r.Kind != hotel.Chat && address.User != nil {
		password, _ := address.User.Password()
		hidden.Username, hidden.Password = cmp.Or(r.Username, address.User.Username()), cmp.Or(r.Password, password)
		address.User = nil
		r.URL = address.String()
	}
	shown := url.URL{Scheme: address.Scheme, Host: address.Host}
	if r.Kind != hotel.Chat {
		shown.Path, shown.RawPath = address.Path, address.RawPath
	}
	if shown.String() != r.URL {
		hidden.URL, r.URL = r.URL, shown.String()
	}
	return hidden
}

// keep fills in what was left out, unless the hidden part of the address is another.
func (s *secrets) keep(old connect.Account, wholeURL bool) {
	if s.URL == "" && !wholeURL {
		s.URL = old.URL
	}
	if u, err := url.Parse(old.URL); s.URL != old.URL && (s.URL != "" || err != nil || u.User != nil || u.RawQuery != "") {
		return
	}
	for now, before := range map[*string]string{&s.Username: old.Username, &s.Password: old.Password, &s.PrivateKey: old.PrivateKey,
		&s.APIKey: old.APIKey, &s.ClientToken: old.ClientToken, &s.AccessToken: old.AccessToken, &s.Secret: old.Secret} {
		*now = cmp.Or(*now, before)
	}
}

func (x *Exchange) seal(c *db.Connection, hidden secrets) (err error) {
	if hidden.URL == c.Settings.URL {
		hidden.URL = ""
	}
	if hidden == (secrets{}) {
		return nil
	}
	if c.Secrets, err = json.Marshal(hidden); err != nil || c.Name == WebhookName {
		return err
	}
	c.Sealed = true
	c.Secrets, err = x.Key.Seal(c.Secrets, c.Property+"/"+c.Name)
	return err
}

// topicsOf returns the topics asked for, in the kind's order.
func topicsOf(field string, asked, offered []hotel.Topic) ([]hotel.Topic, error) {
	for _, topic := range asked {
		if !slices.Contains(offered, topic) {
			return nil, hotel.Invalidf("%s: this kind of connection offers %q, not %.40q", field, offered, topic)
		}
	}
	return slices.DeleteFunc(append([]hotel.Topic{}, offered...), func(t hotel.Topic) bool { return !slices.Contains(asked, t) }), nil
}

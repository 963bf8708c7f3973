// Package connect is what Pricer's links to outside systems have in common. A
// connector, in a package of its own, holds one vendor's calls and field names
// behind the interfaces here. It keeps nothing between sessions and retries
// nothing: package exchange owns cursors, order, retries and health.
package connect

import (
	"context"
	"io"
	"time"

	"pricer/hotel"
)

// Credentials open an outside system. They are stored encrypted, and never shown.
type Credentials struct {
	Username    string `json:"username,omitempty" doc:"ota, sftp, email."`
	Password    string `json:"password,omitempty" doc:"ota, sftp, email."`
	PrivateKey  string `json:"private_key,omitempty" doc:"sftp: in PEM. The password, if any, unlocks it."`
	APIKey      string `json:"api_key,omitempty" doc:"cloudbeds."`
	ClientToken string `json:"client_token,omitempty" doc:"mews."`
	AccessToken string `json:"access_token,omitempty" doc:"mews."`
	Secret      string `json:"secret,omitempty" doc:"webhook: whsec_ and 24 to 64 bytes in base64. Default: the present one if the url is unchanged, and else a new one."`
}

// Account is all that a connector is given for one session. Its URL is whole.
type Account struct {
	hotel.Connection
	Credentials
	Property *hotel.Property
	// Now is when the session began.
	Now    time.Time
	Client *Client
}

// Connector is one session with an outside system. It also implements whichever
// of the interfaces below the system allows.
type Connector interface {
	// Test tries the address and the credentials, and changes no price.
	Test(ctx context.Context) (Catalogue, error)
}

// Catalogue is what a PMS sells. Other systems have none.
type Catalogue struct {
	Hotel     string  `json:"hotel,omitempty" doc:"The hotel's name in the other system."`
	RoomTypes []Entry `json:"room_types,omitempty"`
	RatePlans []Entry `json:"rate_plans,omitempty" doc:"Those that can be priced. A plan that the PMS derives from another follows that one."`
}

// Entry is a room type or a rate plan of a Catalogue.
type Entry struct {
	VendorCode string `json:"vendor_code"`
	Name       string `json:"name"`
}

// Puller is a system that holds the hotel's books.
type Puller interface {
	// Reservations returns one page. It fails rather than return one that it can tell is short.
	Reservations(ctx context.Context, q Query) (Page, error)
	// OutOfOrder returns the rooms that cannot be sold on those nights.
	OutOfOrder(ctx context.Context, nights hotel.Span) ([]Outage, error)
}

// MaxQueryDays is the longest span of a Query.
const MaxQueryDays = 84

// Query selects reservations, cancelled ones too, by departure or else by time of change.
type Query struct {
	Departures             hotel.Span
	ChangedFrom, ChangedTo time.Time
	// Cursor is the Next of the page before, or empty.
	Cursor string
}

// Page is part of the answer to a Query.
type Page struct {
	// Reservations has an entry for each room. The rooms of one reservation share its ID.
	Reservations []hotel.Reservation
	// LatestChange is by the vendor's clock.
	LatestChange time.Time
	// Next is empty on the last page.
	Next string
}

// Add appends a room that was last changed at that instant, in the hotel's zone.
func (p *Page) Add(r hotel.Reservation, changed time.Time) {
	for _, amount := range r.Nightly {
		r.Total += amount
	}
	if day := hotel.DateOf(changed); day > r.BookedOn {
		r.ModifiedOn = day
	}
	if changed.After(p.LatestChange) {
		p.LatestChange = changed
	}
	p.Reservations = append(p.Reservations, r)
}

// Outage is a number of rooms of one of the vendor's room types that are out of order.
type Outage struct {
	Nights   hotel.Span
	RoomType string
	Rooms    int
}

// Folder is a system that delivers exports as files.
type Folder interface {
	Files(ctx context.Context) ([]File, error)
	// Fetch copies a file to w. It fails if the file is no longer as it was listed.
	Fetch(ctx context.Context, f File, w io.Writer) error
}

// File is an entry of a Folder. Modified is in Unix seconds.
type File struct {
	Name     string `json:"name"`
	Size     int64  `json:"size"`
	Modified int64  `json:"modified"`
}

// Pusher is a system that sells the hotel's rooms.
type Pusher interface {
	// Push returns nil only once the system has taken all of u. It may be repeated.
	Push(ctx context.Context, u Update) error
}

// RateReader is a Pusher that can say what it holds.
type RateReader interface {
	// Rates returns the rates of those of the products that the system sells.
	Rates(ctx context.Context, products []Product, nights hotel.Span) ([]Range[hotel.Money], error)
}

// Notifier is a way to reach a person.
type Notifier interface {
	Notify(ctx context.Context, subject, text string) error
}

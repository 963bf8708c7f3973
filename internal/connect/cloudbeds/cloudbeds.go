// Package cloudbeds speaks version 1.3 of Cloudbeds' PMS API.
package cloudbeds

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"pricer/hotel"
	"pricer/internal/connect"
)

// Gap is the time between one session's calls. A pull and a push together stay within 5 a second.
const Gap = 400 * time.Millisecond

// Connector is a session with Cloudbeds.
type Connector struct {
	connect.Account
	// id, name and zone are the hotel's. signIn sets them.
	id, name string
	zone     *time.Location
}

// New starts a session.
func New(a connect.Account) connect.Connector { return &Connector{Account: a} }

// Test lists the room types and the plans that are on sale in the coming month.
func (c *Connector) Test(ctx context.Context) (connect.Catalogue, error) {
	today := c.Property.Today(c.Now)
	rates, err := c.ratePlans(ctx, hotel.Span{From: today, To: today.Add(30)}, false)
	all := connect.Catalogue{Hotel: c.name}
	add := func(entries []connect.Entry, code, name string) []connect.Entry {
		if slices.ContainsFunc(entries, func(e connect.Entry) bool { return e.VendorCode == code }) {
			return entries
		}
		return append(entries, connect.Entry{VendorCode: code, Name: name})
	}
	for _, r := range rates {
		if all.RoomTypes = add(all.RoomTypes, r.product().RoomType, string(r.RoomTypeName)); !r.IsDerived {
			all.RatePlans = add(all.RatePlans, r.product().RatePlan, cmp.Or(r.RatePlanNamePrivate, r.RatePlanNamePublic, "Base rate"))
		}
	}
	return all, err
}

func (c *Connector) signIn(ctx context.Context) error {
	if c.zone != nil {
		return nil
	}
	query := url.Values{}
	if c.HotelCode != "" {
		query.Set("propertyIDs", c.HotelCode)
	}
	hotels, err := call[[]struct {
		PropertyID                     text
		PropertyName, PropertyTimezone string
		PropertyCurrency               currencies
	}](ctx, c, http.MethodGet, "getHotels", query)
	if err != nil {
		return err
	}
	if len(hotels.Data) != 1 {
		return connect.Refusedf("the API key opens %d such hotels; give the Cloudbeds property ID of one as the hotel code", len(hotels.Data))
	}
	h := hotels.Data[0]
	if money := h.PropertyCurrency; len(money) > 0 && !strings.EqualFold(money[0].CurrencyCode, c.Property.Currency.Code) {
		return connect.Refusedf("%s is priced in %s in Cloudbeds, and in %s here", h.PropertyName, money[0].CurrencyCode, c.Property.Currency)
	}
	c.id, c.name = string(h.PropertyID), h.PropertyName
	c.zone, err = time.LoadLocation(cmp.Or(h.PropertyTimezone, c.Property.Timezone))
	return err
}

// answer is what every call returns.
type answer[T any] struct {
	Data           T
	Total          int
	JobReferenceID text
}

func call[T any](ctx context.Context, c *Connector, method, name string, values url.Values) (a answer[T], err error) {
	req, err := c.request(ctx, method, name, values)
	if err != nil {
		return a, err
	}
	body, err := c.Client.Call(req)
	var outcome struct {
		Success bool
		Message string
	}
	_ = json.Unmarshal(body, &outcome) // anything else is no success
	if err == nil && !outcome.Success {
		err = errors.New("Cloudbeds did not carry out the call") //nolint:staticcheck // a name
	}
	if err != nil {
		return a, connect.Explain(err, outcome.Message)
	}
	if err := json.Unmarshal(body, &a); err != nil {
		return a, fmt.Errorf("the answer to %s cannot be read: %w", name, err)
	}
	return a, nil
}

func (c *Connector) request(ctx context.Context, method, name string, values url.Values) (*http.Request, error) {
	u, err := url.Parse(c.URL)
	if err != nil {
		return nil, err
	}
	u.Path = cmp.Or(strings.TrimRight(u.Path, "/"), "/api/v1.3") + "/" + name
	var form string
	if method == http.MethodGet {
		u.RawQuery = values.Encode()
	} else {
		form = values.Encode()
	}
	req, err := http.NewRequestWithContext(ctx, method, u.String(), strings.NewReader(form))
	if err == nil {
		req.Header.Set("X-Api-Key", c.APIKey)
		req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	return req, err
}

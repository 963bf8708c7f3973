// Package mews speaks the Mews Connector API.
package mews

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"pricer/hotel"
	"pricer/internal/connect"
)

// Gap is the time between one session's calls. A pull and a push together stay within 200 in 30 seconds.
const Gap = 300 * time.Millisecond

// maxItems is the most in a page, and in any list of a request.
const maxItems = 1000

// Connector is a session with Mews.
type Connector struct {
	connect.Account
	// signIn sets these.
	name, service string
	zone          *time.Location
	gross         bool

	pageSize int
	// categories and segments are read when first needed.
	categories, segments []entity
}

// New starts a session.
func New(a connect.Account) connect.Connector { return &Connector{Account: a, pageSize: maxItems} }

// request has the parameters of all the operations that are used.
type request struct {
	ClientToken, AccessToken, Client string

	EnterpriseID          string        `json:"EnterpriseId,omitempty"`
	EnterpriseIDs         []string      `json:"EnterpriseIds,omitempty"`
	ServiceID             string        `json:"ServiceId,omitempty"`
	ServiceIDs            []string      `json:"ServiceIds,omitempty"`
	ServiceOrderIDs       []string      `json:"ServiceOrderIds,omitempty"`
	RateID                string        `json:"RateId,omitempty"`
	UpdatedUtc            interval      `json:",omitzero"`
	ScheduledEndUtc       interval      `json:",omitzero"`
	FirstTimeUnitStartUtc time.Time     `json:",omitzero"`
	LastTimeUnitStartUtc  time.Time     `json:",omitzero"`
	Currency              string        `json:",omitempty"`
	Types                 []string      `json:",omitempty"`
	States                []string      `json:",omitempty"`
	Metrics               []string      `json:",omitempty"`
	PriceUpdates          []priceUpdate `json:",omitempty"`
	Data                  []restriction `json:",omitempty"`
	Limitation            limitation    `json:",omitzero"`
}

type interval struct{ StartUtc, EndUtc time.Time }

type limitation struct {
	Count  int
	Cursor string `json:",omitempty"`
}

// entity is a service, a resource category, a rate or a business segment.
type entity struct {
	ID, Name, BaseRateID string
	Names                map[string]string
	IsActive             bool
	Data                 struct {
		Value struct{ TimeUnitPeriod string }
	}
}

func (e entity) title() string {
	if languages := slices.Sorted(maps.Keys(e.Names)); len(languages) > 0 {
		return cmp.Or(e.Names["en-US"], e.Names["en-GB"], e.Names[languages[0]])
	}
	return e.Name
}

func titleOf(entities []entity, id string) string {
	if i := slices.IndexFunc(entities, func(e entity) bool { return e.ID == id }); i >= 0 {
		return entities[i].title()
	}
	return ""
}

type amount struct{ GrossValue, NetValue float64 }

// money returns the amount that the hotel is priced in.
func (c *Connector) money(a amount) hotel.Money {
	if c.gross {
		return c.Property.Currency.Money(a.GrossValue)
	}
	return c.Property.Currency.Money(a.NetValue)
}

// start is how Mews names a night: the hotel's midnight, in UTC.
func (c *Connector) start(night hotel.Date) time.Time { return night.Midnight(c.zone).UTC() }

func (c *Connector) date(t time.Time) hotel.Date { return hotel.DateOf(t.In(c.zone)) }

// Test lists the categories, and the rates that depend on no other.
func (c *Connector) Test(ctx context.Context) (found connect.Catalogue, err error) {
	if err := c.readNames(ctx); err != nil {
		return found, err
	}
	rates, err := all[entity](ctx, c, "rates/getAll", "Rates", c.ofService())
	entries := func(entities []entity) (entries []connect.Entry) {
		for _, e := range entities {
			if e.IsActive && e.BaseRateID == "" {
				entries = append(entries, connect.Entry{VendorCode: e.ID, Name: e.title()})
			}
		}
		return entries
	}
	return connect.Catalogue{Hotel: c.name, RoomTypes: entries(c.categories), RatePlans: entries(rates)}, err
}

func (c *Connector) ofService() request { return request{ServiceIDs: []string{c.service}} }

func (c *Connector) readNames(ctx context.Context) (err error) {
	if err := c.signIn(ctx); err != nil || c.categories != nil {
		return err
	}
	if c.segments, err = all[entity](ctx, c, "businessSegments/getAll", "BusinessSegments", c.ofService()); err == nil {
		c.categories, err = all[entity](ctx, c, "resourceCategories/getAll", "ResourceCategories", c.ofService())
	}
	return err
}

func (c *Connector) signIn(ctx context.Context) error {
	if c.service != "" {
		return nil
	}
	type currency struct {
		Currency  string
		IsDefault bool
	}
	configuration, err := call[struct {
		Enterprise struct {
			ID, Name, TimeZoneIdentifier, Pricing string
			Currencies                            []currency
		}
	}](ctx, c, "configuration/get", request{EnterpriseID: c.HotelCode})
	if err != nil {
		return err
	}
	e := configuration.Enterprise
	c.name, c.gross = e.Name, e.Pricing == "Gross"
	if !slices.Contains(e.Currencies, currency{c.Property.Currency.Code, true}) {
		return connect.Refusedf("%s is priced in %s here, and not in Mews", e.Name, c.Property.Currency)
	}
	if c.Tax != "" && c.gross != (c.Tax == hotel.TaxIncluded) {
		return connect.Refusedf("tax is %s in the rates here, but Mews holds %s prices", c.Tax, strings.ToLower(e.Pricing))
	}
	if c.zone, err = time.LoadLocation(e.TimeZoneIdentifier); err != nil {
		return err
	}
	services, err := all[entity](ctx, c, "services/getAll", "Services", request{EnterpriseIDs: []string{e.ID}})
	if err != nil {
		return err
	}
	return c.chooseService(services)
}

func (c *Connector) chooseService(services []entity) error {
	var ids, names []string
	for _, s := range services {
		if s.IsActive && s.Data.Value.TimeUnitPeriod == "Day" {
			if names = append(names, s.title()); c.Service == "" || c.Service == s.ID || strings.EqualFold(c.Service, s.title()) {
				ids = append(ids, s.ID)
			}
		}
	}
	if len(ids) != 1 {
		return connect.Refusedf("the services that Mews books by the night are %q; name the one for the hotel's rooms as the service", names)
	}
	c.service = ids[0]
	return nil
}

func call[T any](ctx context.Context, c *Connector, operation string, r request) (answer T, err error) {
	r.ClientToken, r.AccessToken, r.Client = c.ClientToken, c.AccessToken, "Pricer 1"
	body, err := json.Marshal(r)
	if err != nil {
		return answer, err
	}
	const root = "/api/connector/v1"
	address := strings.TrimSuffix(strings.TrimRight(c.URL, "/"), root) + root + "/" + operation
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return answer, err
	}
	req.Header.Set("Content-Type", "application/json")
	body, err = c.Client.Call(req)
	var problem struct{ Message string }
	if unreadable := json.Unmarshal(body, &problem); err == nil && (unreadable != nil || problem.Message != "") {
		err = errors.New("the call was not carried out by Mews")
	}
	if err != nil {
		return answer, connect.Explain(err, problem.Message)
	}
	if err := json.Unmarshal(body, &answer); err != nil {
		return answer, fmt.Errorf("the answer to %s cannot be read: %w", operation, err)
	}
	return answer, nil
}

// page returns the items of the list of that name, and the next cursor, which is
// empty after the last. A 408 asks for a smaller request, and gets one.
func page[T any](ctx context.Context, c *Connector, operation, list string, r request, cursor string) (items []T, next string, err error) {
	const smallest = 50
	r.Limitation = limitation{c.pageSize, cursor}
	answer, err := call[map[string]json.RawMessage](ctx, c, operation, r)
	if f, ok := errors.AsType[*connect.Failure](err); ok && f.Status == http.StatusRequestTimeout && c.pageSize > smallest {
		c.pageSize /= 4
		return page[T](ctx, c, operation, list, r, cursor)
	} else if err != nil {
		return nil, "", err
	}
	if err = json.Unmarshal(answer[list], &items); err == nil && len(items) >= r.Limitation.Count {
		err = json.Unmarshal(answer["Cursor"], &next)
	}
	if err != nil {
		return nil, "", fmt.Errorf("the answer to %s cannot be read: %w", operation, err)
	}
	if next != "" && next == cursor {
		return nil, "", errors.New("the same page came twice from Mews")
	}
	return items, next, nil
}

func all[T any](ctx context.Context, c *Connector, operation, list string, r request) (items []T, err error) {
	for seen, cursor := map[string]bool{}, ""; !seen[cursor]; {
		seen[cursor] = true
		var more []T
		if more, cursor, err = page[T](ctx, c, operation, list, r, cursor); err != nil {
			return nil, err
		}
		if items = append(items, more...); cursor == "" {
			return items, nil
		}
	}
	return nil, errors.New("the pages of Mews' answer go round in a circle")
}

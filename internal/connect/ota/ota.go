// Package ota pushes rates and restrictions to a channel manager as OpenTravel messages.
package ota

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"pricer/hotel"
	"pricer/internal/connect"
)

// MaxMessages is the most in one request, which keeps it under 250 kB.
const MaxMessages = 500

// Connector is a session with a channel manager.
type Connector struct{ connect.Account }

// New starts a session.
func New(a connect.Account) connect.Connector { return &Connector{a} }

// Test sends a rate message without rates.
func (c *Connector) Test(ctx context.Context) (connect.Catalogue, error) {
	return connect.Catalogue{}, c.post(ctx, rateMessage, func(w Writer) { w.rates(slices.Values([]connect.Range[hotel.Money]{})) })
}

// Push sends the rates first, so that no night opens at an old one.
func (c *Connector) Push(ctx context.Context, u connect.Update) error {
	for rates := range slices.Chunk(u.Rates, MaxMessages) {
		if err := c.post(ctx, rateMessage, func(w Writer) { w.rates(slices.Values(rates)) }); err != nil {
			return err
		}
	}
	for restrictions := range slices.Chunk(u.Restrictions, MaxMessages/2) {
		if err := c.post(ctx, availMessage, func(w Writer) { w.restrictions(slices.Values(restrictions)) }); err != nil {
			return err
		}
	}
	return nil
}

func (c *Connector) post(ctx context.Context, name string, message func(Writer)) error {
	var body bytes.Buffer
	w := Writer{bufio.NewWriter(&body), cmp.Or(c.HotelCode, c.Property.ID), c.Property.Currency, c.Tax}
	if w.put(xml.Header); c.SOAP {
		w.envelope(c.Credentials, func() { message(w) })
	} else {
		message(w)
	}
	if err := w.Out.Flush(); err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.URL, &body)
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "text/xml; charset=utf-8")
	if c.SOAP {
		req.Header.Set("SOAPAction", `"`+name+`"`)
	} else if c.Username != "" {
		req.SetBasicAuth(c.Username, c.Password)
	}
	text, err := c.Client.Call(req)
	a := readAnswer(text)
	switch {
	case err != nil:
		return connect.Explain(err, a.reasons())
	case a.Errors != nil || a.Fault != "":
		return connect.Explain(errors.New("the message was refused"), a.reasons())
	case a.Success == nil:
		return errors.New("the answer does not say that the message was taken: it has no OpenTravel Success")
	}
	return nil
}

// answer is an OpenTravel answer, a SOAP fault, or an envelope around either.
type answer struct {
	Success *struct{}
	Errors  *struct {
		Error []struct {
			Code      string `xml:",attr"`
			ShortText string `xml:",attr"`
			Text      string `xml:",chardata"`
		}
	}
	Fault string `xml:"faultstring"`
	Body  struct {
		Inner *answer `xml:",any"`
	}
}

// readAnswer returns the zero answer, which is no success, for anything but whole XML.
func readAnswer(text []byte) (a answer) {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = charset.NewReaderLabel
	if decoder.Decode(&a) != nil {
		return answer{}
	}
	return *cmp.Or(a.Body.Inner, &a)
}

func (a answer) reasons() string {
	if a.Errors == nil {
		return a.Fault
	}
	var reasons []string
	for _, e := range a.Errors.Error {
		reasons = append(reasons, cmp.Or(strings.TrimSpace(e.Text), e.ShortText, "code "+e.Code))
	}
	return strings.Join(slices.Compact(reasons), "; ")
}

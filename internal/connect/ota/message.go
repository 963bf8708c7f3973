package ota

import (
	"bufio"
	"encoding/xml"
	"iter"
	"strconv"
	"strings"

	"pricer/hotel"
	"pricer/internal/connect"
)

// The schema's limits on codes.
const (
	MaxCode     = 16 // of a hotel or a room type
	MaxPlanCode = 64
)

const (
	rateMessage  = "OTA_HotelRateAmountNotifRQ"
	availMessage = "OTA_HotelAvailNotifRQ"
)

// Writer writes OpenTravel 2015A messages, in constant memory. Out's Flush reports any failure.
type Writer struct {
	Out       *bufio.Writer
	HotelCode string
	Currency  hotel.Currency
	Tax       hotel.Tax
}

func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder never fails
	return escaped.String()
}

func (w Writer) put(parts ...string) {
	for _, part := range parts {
		_, _ = w.Out.WriteString(part)
	}
}

// Document writes an OTA_HotelRateAmountNotifRQ as a file of its own.
func (w Writer) Document(rates iter.Seq[connect.Range[hotel.Money]]) {
	w.put(xml.Header)
	w.rates(rates)
}

func (w Writer) rates(rates iter.Seq[connect.Range[hotel.Money]]) {
	amount := "AmountAfterTax"
	if w.Tax == hotel.TaxExcluded {
		amount = "AmountBeforeTax"
	}
	list(w, rateMessage, "RateAmountMessages", rates, func(r connect.Range[hotel.Money]) {
		w.put(`<RateAmountMessage>`)
		w.control(r.Product, r.Nights)
		w.put(`<Rates><Rate><BaseByGuestAmts><BaseByGuestAmt `, amount, `="`, w.Currency.Format(r.Value), `" CurrencyCode="`, w.Currency.Code,
			`"></BaseByGuestAmt></BaseByGuestAmts></Rate></Rates></RateAmountMessage>`)
	})
}

// restrictions takes two messages for each, since one can hold only one status.
// They spell out what is open too, which lifts what was sent before.
func (w Writer) restrictions(restrictions iter.Seq[connect.Range[connect.Restriction]]) {
	status := map[bool]string{false: "Open", true: "Close"}
	list(w, availMessage, "AvailStatusMessages", restrictions, func(r connect.Range[connect.Restriction]) {
		w.put(`<AvailStatusMessage>`)
		w.control(r.Product, r.Nights)
		w.put(`<LengthsOfStay ArrivalDateBased="true"><LengthOfStay MinMaxMessageType="SetMinLOS" TimeUnit="Day" Time="`, strconv.Itoa(max(1, r.Value.MinStay)),
			`"></LengthOfStay></LengthsOfStay><RestrictionStatus Restriction="Master" Status="`, status[r.Value.Closed], `"></RestrictionStatus></AvailStatusMessage><AvailStatusMessage>`)
		w.control(r.Product, r.Nights)
		w.put(`<RestrictionStatus Restriction="Arrival" Status="`, status[r.Value.ClosedToArrival], `"></RestrictionStatus></AvailStatusMessage>`)
	})
}

// list leaves the list out if it is empty, as the schema demands.
func list[T any](w Writer, root, name string, items iter.Seq[T], write func(T)) {
	w.put(`<`, root, ` xmlns="http://www.opentravel.org/OTA/2003/05" Version="1.0">`)
	opened := false
	for item := range items {
		if !opened {
			w.put(`<`, name, ` HotelCode="`, escape(w.HotelCode), `">`)
		}
		opened = true
		write(item)
	}
	if opened {
		w.put(`</`, name, `>`)
	}
	w.put(`</`, root, `>`)
}

func (w Writer) control(p connect.Product, nights hotel.Span) {
	w.put(`<StatusApplicationControl Start="`, nights.From.String(), `" End="`, nights.To.String())
	if p.RoomType != "" {
		w.put(`" InvTypeCode="`, escape(p.RoomType))
	}
	w.put(`" RatePlanCode="`, escape(p.RatePlan), `"></StatusApplicationControl>`)
}

// envelope writes body inside a SOAP 1.1 envelope, with a WS-Security UsernameToken if there is a user.
func (w Writer) envelope(c connect.Credentials, body func()) {
	const oasis = "http://docs.oasis-open.org/wss/2004/01/oasis-200401-wss-"
	w.put(`<soap:Envelope xmlns:soap="http://schemas.xmlsoap.org/soap/envelope/">`)
	if c.Username != "" {
		w.put(`<soap:Header><wsse:Security soap:mustUnderstand="1" xmlns:wsse="`, oasis, `wssecurity-secext-1.0.xsd"><wsse:UsernameToken><wsse:Username>`,
			escape(c.Username), `</wsse:Username><wsse:Password Type="`, oasis, `username-token-profile-1.0#PasswordText">`,
			escape(c.Password), `</wsse:Password></wsse:UsernameToken></wsse:Security></soap:Header>`)
	}
	w.put(`<soap:Body>`)
	body()
	w.put(`</soap:Body></soap:Envelope>`)
}

package api

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"pricer/hotel"
	"pricer/internal/serving"
)

const (
	// otaCodeLength is the schema's limit on a hotel's and a room type's code.
	otaCodeLength = 16
	// otaMessages is the most in one document, about 75 MB: a year of 26 room types on 26 plans.
	otaMessages = 250_000
)

// otaDocument is an OpenTravel 2015A OTA_HotelRateAmountNotifRQ with one message
// for each night, room type and rate plan. The plain BAR has the plan code BAR.
type otaDocument struct {
	hotelCode    string
	money        hotel.Currency
	products     hotel.Products
	rooms, plans []hotel.Product
	nights       []serving.Rate
}

// newOTA refuses whatever could not be written whole.
func newOTA(s *serving.Snapshot, hotelCode string, nights []serving.Rate) (*otaDocument, error) {
	products := s.Products()
	d := &otaDocument{hotelCode, s.Property.Currency, products, products.RoomTypes, products.RatePlans, nights}
	if len(d.rooms) == 0 {
		d.rooms = []hotel.Product{{}}
	}
	if !slices.ContainsFunc(d.plans, func(plan hotel.Product) bool { return plan.Code == "BAR" }) {
		d.plans = append([]hotel.Product{{Code: "BAR"}}, d.plans...)
	}
	switch perNight := len(d.rooms) * len(d.plans); {
	case utf8.RuneCountInString(hotelCode) > otaCodeLength:
		return nil, hotel.Invalidf("OpenTravel allows %d characters in a hotel code, and %q is longer; pass hotel_code", otaCodeLength, hotelCode)
	case perNight*len(nights) > otaMessages:
		return nil, hotel.TooLargef("that is %d messages, over the limit of %d; ask for at most %d nights at a time, with from and to", perNight*len(nights), otaMessages, otaMessages/perNight)
	}
	return d, d.each(func(string, hotel.Product, hotel.Product, hotel.Money) {})
}

func (d *otaDocument) each(message func(night string, room, plan hotel.Product, rate hotel.Money)) error {
	for _, night := range d.nights {
		date, bar := night.Date.String(), d.money.Money(night.Rate)
		for _, room := range d.rooms {
			for _, plan := range d.plans {
				rate, err := d.products.Rate(bar, room, plan)
				if err != nil {
					return err
				}
				message(date, room, plan, rate)
			}
		}
	}
	return nil
}

// write streams the document, in constant memory. Only the hotel's code can need escaping.
func (d *otaDocument) write(w io.Writer) error {
	out := bufio.NewWriterSize(w, 64<<10)
	put := func(parts ...string) {
		for _, part := range parts {
			_, _ = out.WriteString(part) // Flush reports a failure
		}
	}
	put(xml.Header, `<OTA_HotelRateAmountNotifRQ xmlns="http://www.opentravel.org/OTA/2003/05" Version="1.0">`)
	if len(d.nights) > 0 { // the schema allows no list, but not an empty one
		put(`<RateAmountMessages HotelCode="`)
		err := xml.EscapeText(out, []byte(d.hotelCode))
		put(`">`)
		err = errors.Join(err, d.each(func(night string, room, plan hotel.Product, rate hotel.Money) {
			put(`<RateAmountMessage><StatusApplicationControl Start="`, night, `" End="`, night)
			if room.Code != "" {
				put(`" InvTypeCode="`, room.Code)
			}
			put(`" RatePlanCode="`, plan.Code, `"></StatusApplicationControl><Rates><Rate><BaseByGuestAmts><BaseByGuestAmt AmountAfterTax="`,
				d.money.Format(rate), `" CurrencyCode="`, d.money.Code, `"></BaseByGuestAmt></BaseByGuestAmts></Rate></Rates></RateAmountMessage>`)
		}))
		if err != nil {
			return err
		}
		put(`</RateAmountMessages>`)
	}
	put(`</OTA_HotelRateAmountNotifRQ>`)
	return out.Flush()
}

// etag depends on all that the document is made from.
func (d *otaDocument) etag() []string {
	var from strings.Builder
	fmt.Fprint(&from, d.hotelCode, d.money, d.products)
	for _, night := range d.nights {
		fmt.Fprintln(&from, int(night.Date), night.Rate)
	}
	return etagOf([]byte(from.String()))
}

package api

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"pricer/hotel"
	"pricer/internal/connect"
	"pricer/internal/connect/exchange"
	"pricer/internal/connect/ota"
	"pricer/internal/serving"
)

// otaMessages is the most in one document, about 75 MB: a year of 26 room types on 26 plans.
const otaMessages = 250_000

// otaDocument is an OTA_HotelRateAmountNotifRQ with one message for each night,
// room type and rate plan.
type otaDocument struct {
	ota.Writer
	products     hotel.Products
	rooms, plans []hotel.Product
	nights       []serving.Rate
}

// newOTA refuses whatever could not be written whole.
func newOTA(s *serving.Snapshot, hotelCode string, tax hotel.Tax, nights []serving.Rate) (*otaDocument, error) {
	d := &otaDocument{Writer: ota.Writer{HotelCode: hotelCode, Currency: s.Property.Currency, Tax: tax}, products: s.Products(), nights: nights}
	d.rooms, d.plans = exchange.Sellable(d.products)
	switch perNight := len(d.rooms) * len(d.plans); {
	case utf8.RuneCountInString(hotelCode) > ota.MaxCode:
		return nil, hotel.Invalidf("OpenTravel allows %d characters in a hotel code, and %q is longer; pass hotel_code", ota.MaxCode, hotelCode)
	case perNight*len(nights) > otaMessages:
		return nil, hotel.TooLargef("that is %d messages, over the limit of %d; ask for at most %d nights at a time, with from and to", perNight*len(nights), otaMessages, otaMessages/perNight)
	}
	if err := tax.Check(); err != nil {
		return nil, err
	}
	return d, d.each(func(connect.Range[hotel.Money]) bool { return true })
}

func (d *otaDocument) each(yield func(connect.Range[hotel.Money]) bool) error {
	for _, night := range d.nights {
		bar := d.Currency.Money(night.Rate)
		for _, room := range d.rooms {
			for _, plan := range d.plans {
				rate, err := d.products.Rate(bar, room.On(night.Date), plan.On(night.Date))
				product := connect.Product{RoomType: room.Code, RatePlan: plan.Code}
				if err != nil || !yield(connect.Range[hotel.Money]{Product: product, Nights: hotel.Span{From: night.Date, To: night.Date}, Value: rate}) {
					return err
				}
			}
		}
	}
	return nil
}

// write streams the document, in constant memory.
func (d *otaDocument) write(w io.Writer) error {
	d.Out = bufio.NewWriterSize(w, 64<<10)
	d.Document(func(yield func(connect.Range[hotel.Money]) bool) { _ = d.each(yield) }) // newOTA has been through them
	return d.Out.Flush()
}

// etag depends on all that the document is made from.
func (d *otaDocument) etag() []string {
	var from strings.Builder
	fmt.Fprint(&from, d.HotelCode, d.Currency, d.Tax, d.products)
	for _, night := range d.nights {
		fmt.Fprintln(&from, int(night.Date), night.Rate)
	}
	return etagOf([]byte(from.String()))
}

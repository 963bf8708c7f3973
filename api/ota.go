package api

import (
	"encoding/xml"
	"io"
	"slices"
	"unicode/utf8"

	"pricer/hotel"
	"pricer/internal/serving"
)

// otaRequest is an OpenTravel 2015A OTA_HotelRateAmountNotifRQ.
type otaRequest struct {
	XMLName  xml.Name     `xml:"http://www.opentravel.org/OTA/2003/05 OTA_HotelRateAmountNotifRQ"`
	Version  string       `xml:"Version,attr"`
	Messages *otaMessages `xml:"RateAmountMessages"` // the schema allows none, but not an empty list
}

type otaMessages struct {
	HotelCode string       `xml:"HotelCode,attr"`
	Messages  []otaMessage `xml:"RateAmountMessage"`
}

type otaMessage struct {
	Control otaControl `xml:"StatusApplicationControl"`
	Amount  otaAmount  `xml:"Rates>Rate>BaseByGuestAmts>BaseByGuestAmt"`
}

type otaControl struct {
	Start    hotel.Date `xml:"Start,attr"`
	End      hotel.Date `xml:"End,attr"`
	RoomType string     `xml:"InvTypeCode,attr,omitempty"`
	RatePlan string     `xml:"RatePlanCode,attr"`
}

type otaAmount struct {
	Amount   string `xml:"AmountAfterTax,attr"`
	Currency string `xml:"CurrencyCode,attr"`
}

// otaCodeLength is the schema's limit on a hotel's and a room type's code.
const otaCodeLength = 16

// writeOTA writes one message for each night, room type and rate plan. The
// plain BAR goes under the plan code BAR.
func writeOTA(w io.Writer, p *hotel.Property, hotelCode string, rates *serving.Rates) error {
	if utf8.RuneCountInString(hotelCode) > otaCodeLength {
		return hotel.Invalidf("OpenTravel allows %d characters in a hotel code, and %q is longer; pass hotel_code", otaCodeLength, hotelCode)
	}
	rooms, plans := p.RoomTypes, p.RatePlans
	if len(rooms) == 0 {
		rooms = []hotel.Product{{}}
	}
	if !slices.ContainsFunc(plans, func(plan hotel.Product) bool { return plan.Code == "BAR" }) {
		plans = append([]hotel.Product{{Code: "BAR"}}, plans...)
	}
	request, messages := otaRequest{Version: "1.0"}, &otaMessages{HotelCode: hotelCode}
	for _, night := range rates.Rates {
		for _, room := range rooms {
			for _, plan := range plans {
				rate, err := hotel.ProductRate(p.Currency.Money(night.Rate), room, plan)
				if err != nil {
					return err
				}
				request.Messages, messages.Messages = messages, append(messages.Messages, otaMessage{
					otaControl{night.Date, night.Date, room.Code, plan.Code}, otaAmount{p.Currency.Format(rate), p.Currency.Code}})
			}
		}
	}
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	return xml.NewEncoder(w).Encode(request)
}

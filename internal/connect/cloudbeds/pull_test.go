package cloudbeds

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"reflect"
	"strings"
	"testing"
	"time"

	"pricer/hotel"
	"pricer/internal/connect"
)

// canned answers within the process, and keeps the last query.
type canned struct {
	data  map[string]string
	query url.Values
}

func (c *canned) RoundTrip(req *http.Request) (*http.Response, error) {
	c.query = req.URL.Query()
	body := fmt.Sprintf(`{"success": true, "total": 1, "data": %s}`, c.data[path.Base(req.URL.Path)])
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(body))}, nil
}

// The fake keeps to the letter of the OpenAPI document. These are the looser forms that are read too.
func TestRoomsOfOneReservationWestOfGreenwich(t *testing.T) {
	vendor := &canned{data: map[string]string{
		"getHotels": `[{"propertyID": 7, "propertyTimezone": "America/Denver", "propertyCurrency": {"currencyCode": "USD"}}]`,
		"getReservationsWithRateDetails": `[
			{"reservationID": 41, "status": "confirmed", "dateCreatedUTC": "2026-03-02 03:00:00", "dateModifiedUTC": "2026-03-05 18:00:00", "dateCancelledUTC": null, "rooms": [
				{"roomTypeName": "Twin", "roomCheckIn": "2026-04-01", "roomCheckOut": "2026-04-03", "detailedRoomRates": {"2026-04-01": 99.5, "2026-04-02": "120"}},
				{"roomTypeName": "Twin", "roomCheckIn": "2026-04-01", "roomCheckOut": "2026-04-02", "roomStatus": "cancelled", "detailedRoomRates": []}]},
			{"reservationID": "42", "status": "confirmed", "isDeleted": true, "dateCreatedUTC": "2026-03-02 18:00:00", "dateModifiedUTC": "2026-03-02 19:00:00", "rooms": [
				{"roomCheckIn": "2026-04-01", "roomCheckOut": "2026-04-02", "detailedRoomRates": {"2026-04-01": 80}}]}]`,
	}}
	network := connect.Network{Local: map[string]http.RoundTripper{"pms.invalid": vendor}}
	c := &Connector{Account: connect.Account{Connection: hotel.Connection{URL: "https://pms.invalid"}, Client: network.Client(0, time.Second),
		Property: &hotel.Property{Currency: hotel.Currency{Code: "USD", Digits: 2}}}}
	since := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	page, err := c.Reservations(t.Context(), connect.Query{ChangedFrom: since, ChangedTo: since.AddDate(0, 0, 9)})

	march, april, twin := hotel.NewDate(2026, 2, 28), hotel.NewDate(2026, 3, 31), hotel.Traits{RoomType: "Twin"}
	want := []hotel.Reservation{
		{ID: "41", BookedOn: march + 1, ModifiedOn: march + 5, Arrival: april + 1, Departure: april + 3, Rooms: 1, Total: 219_50, Nightly: []hotel.Money{99_50, 120_00}, Status: hotel.Confirmed, Traits: twin},
		{ID: "41", BookedOn: march + 1, ModifiedOn: march + 5, Arrival: april + 1, Departure: april + 2, Rooms: 1, Nightly: []hotel.Money{0}, Status: hotel.Cancelled, CancelledOn: march + 5, Traits: twin},
		{ID: "42", BookedOn: march + 2, Arrival: april + 1, Departure: april + 2, Rooms: 1, Total: 80_00, Nightly: []hotel.Money{80_00}, Status: hotel.Cancelled, CancelledOn: march + 2},
	}
	if err != nil || !reflect.DeepEqual(page.Reservations, want) {
		t.Errorf("got %+v, %v", page.Reservations, err)
	}
	if from := vendor.query.Get("modifiedFrom"); from != "2026-03-01T05:00:00-07:00" || vendor.query.Get("includeDeleted") != "true" {
		t.Errorf("asked for %v", vendor.query)
	}
}

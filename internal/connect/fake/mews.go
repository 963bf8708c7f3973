package fake

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"pricer/hotel"
)

const mewsService = "stay"

// mewsRequest has the documented parameters that the fake acts on. It refuses any other.
type mewsRequest struct {
	ClientToken, AccessToken, Client            string
	EnterpriseID, ServiceID, RateID, Currency   string
	EnterpriseIDs, ServiceIDs, ServiceOrderIDs  []string
	Types, States, Metrics                      []string
	UpdatedUtc, ScheduledEndUtc                 *mewsInterval
	FirstTimeUnitStartUtc, LastTimeUnitStartUtc time.Time
	Limitation                                  struct {
		Count  int
		Cursor string
	}
	PriceUpdates []struct {
		CategoryID                                  string
		Value                                       float64
		FirstTimeUnitStartUtc, LastTimeUnitStartUtc time.Time
	}
	Data []struct {
		Type, BaseRateID, ResourceCategoryID, MinLength string
		StartUtc, EndUtc                                time.Time
		Days                                            map[string]bool
	}
}

type mewsInterval struct{ StartUtc, EndUtc time.Time }

func (i *mewsInterval) holds(t time.Time) bool {
	return i == nil || !t.Before(i.StartUtc) && !t.After(i.EndUtc)
}

func (i *mewsInterval) isTooLong() bool {
	return i != nil && i.EndUtc.After(i.StartUtc.AddDate(0, 3, 0))
}

// Mews answers the Connector API, for a hotel with gross prices. A page of over 250 reservations times out.
func (p *PMS) Mews() http.Handler {
	type request = *mewsRequest
	mux := http.NewServeMux()
	for operation, handle := range map[string]func(request) (object, error){
		"configuration/get": p.configuration, "services/getAll": p.services, "businessSegments/getAll": p.segments,
		"resourceCategories/getAll":      func(r request) (object, error) { return named(r, "ResourceCategories", roomNames) },
		"rates/getAll":                   func(r request) (object, error) { return named(r, "Rates", planNames) },
		"reservations/getAll/2023-06-06": p.reservations, "orderItems/getAll": p.orderItems, "services/getAvailability/2024-01-22": p.availability,
		"rates/updatePrice": p.updatePrice, "rates/getPricing": p.pricing,
		"restrictions/set":   func(r request) (object, error) { return p.restrict(r, true) },
		"restrictions/clear": func(r request) (object, error) { return p.restrict(r, false) },
	} {
		mux.HandleFunc("POST /api/connector/v1/"+operation, func(w http.ResponseWriter, req *http.Request) {
			p.mu.Lock()
			defer p.mu.Unlock()
			var r mewsRequest
			decoder := json.NewDecoder(req.Body)
			decoder.DisallowUnknownFields()
			if err := decoder.Decode(&r); err != nil || r.Client == "" || req.Header.Get("Content-Type") != "application/json" {
				reply(w, http.StatusBadRequest, object{"Message": fmt.Sprint("Invalid JSON: ", err)})
			} else if r.ClientToken == "" || r.AccessToken != p.token {
				reply(w, http.StatusUnauthorized, object{"Message": "The token " + r.AccessToken + " is not known"})
			} else if r.Limitation.Count > 250 && strings.HasPrefix(operation, "reservations") {
				reply(w, http.StatusRequestTimeout, object{"Message": "Request timed out"})
			} else if answer, err := handle(&r); err != nil {
				reply(w, http.StatusBadRequest, object{"Message": err.Error()})
			} else {
				reply(w, http.StatusOK, answer)
			}
		})
	}
	return mux
}

// paged returns the items after the cursor, which is the id of the last one seen.
func paged(r *mewsRequest, list string, all []object) (object, error) {
	if r.Limitation.Count < 1 || r.Limitation.Count > 1000 {
		return nil, errors.New("invalid Limitation")
	}
	rest := all[1+slices.IndexFunc(all, func(item object) bool { return item["Id"] == r.Limitation.Cursor }):]
	page := append([]object{}, rest[:min(len(rest), r.Limitation.Count)]...)
	answer := object{list: page, "Cursor": nil}
	if len(page) > 0 {
		answer["Cursor"] = page[len(page)-1]["Id"]
	}
	return answer, nil
}

func named(r *mewsRequest, list string, names map[string]string) (object, error) {
	if !slices.Equal(r.ServiceIDs, []string{mewsService}) {
		return nil, errors.New("invalid ServiceIds")
	}
	var all []object
	for _, id := range codes(names) {
		if all = append(all, object{"Id": id, "IsActive": true, "Names": object{"en-US": names[id]}, "BaseRateId": nil}); id == Breakfast {
			all[len(all)-1]["BaseRateId"] = Flexible
		}
	}
	return paged(r, list, all)
}

func (p *PMS) configuration(*mewsRequest) (object, error) {
	return object{"NowUtc": p.now().UTC(), "Enterprise": object{"Id": "hotel", "Name": p.property.Name, "TimeZoneIdentifier": p.property.Timezone, "Pricing": "Gross",
		"Currencies": []object{{"Currency": p.property.Currency.Code, "IsDefault": true, "IsEnabled": true}}}}, nil
}

func (p *PMS) services(r *mewsRequest) (object, error) {
	bookable := func(id, unit string) object {
		return object{"Id": id, "IsActive": true, "Names": object{"en-US": id}, "Data": object{"Discriminator": "Bookable", "Value": object{"TimeUnitPeriod": unit}}}
	}
	return paged(r, "Services", []object{bookable("parking", "Hour"), bookable(mewsService, "Day")})
}

func (p *PMS) segments(r *mewsRequest) (object, error) {
	names := map[string]string{}
	for _, b := range p.bookings {
		names[b.Segment] = b.Segment
	}
	var all []object
	for _, name := range codes(names) {
		all = append(all, object{"Id": "segment " + name, "IsActive": true, "Name": name})
	}
	return paged(r, "BusinessSegments", all)
}

// reservations has one for each room.
func (p *PMS) reservations(r *mewsRequest) (object, error) {
	if r.UpdatedUtc.isTooLong() || r.ScheduledEndUtc.isTooLong() {
		return nil, errors.New("the interval is longer than 3 months")
	}
	var all []object
	for _, b := range p.selected(func(b booking) bool {
		return r.UpdatedUtc.holds(b.changed) && r.ScheduledEndUtc.holds(p.at(b.Departure, 11))
	}) {
		for room := range b.Rooms {
			number := fmt.Sprint(b.ID, "/", room)
			one := object{"Id": number, "Number": number, "State": "Confirmed", "Origin": "Distributor", "AccountId": Guest,
				"CreatedUtc": p.at(b.BookedOn, 0), "UpdatedUtc": b.changed.UTC(), "CancelledUtc": nil, "BusinessSegmentId": "segment " + b.Segment,
				"RequestedResourceCategoryId": Double, "ScheduledStartUtc": p.at(b.Arrival, 15), "ScheduledEndUtc": p.at(b.Departure, 11)}
			if b.Status != hotel.Confirmed {
				one["State"], one["CancelledUtc"] = "Canceled", p.at(b.CancelledOn, 23)
				one["CancellationReason"] = map[hotel.Status]string{hotel.Cancelled: "RequestedByGuest", hotel.NoShow: "NoShow"}[b.Status]
			}
			all = append(all, one)
		}
	}
	return paged(r, "Reservations", all)
}

// orderItems gives each stay one more item, cancelled when its price was changed.
func (p *PMS) orderItems(r *mewsRequest) (object, error) {
	if len(r.ServiceOrderIDs) == 0 || len(r.ServiceOrderIDs) > 1000 || !slices.Equal(r.Types, []string{"SpaceOrder"}) {
		return nil, errors.New("invalid ServiceOrderIds or Types")
	}
	var all []object
	for _, order := range r.ServiceOrderIDs {
		id, _, _ := strings.Cut(order, "/")
		b := p.bookings[id]
		item := func(i int, state string, withReservation bool) {
			all = append(all, object{"Id": fmt.Sprint(order, "/", len(all)), "ServiceOrderId": order, "Type": "SpaceOrder", "AccountingState": state,
				"StartUtc": p.at(b.Arrival.Add(i), 0), "Amount": p.amount(b.rate(i)), "Options": object{"CanceledWithReservation": withReservation}})
		}
		for i := range b.Nightly {
			if b.Status == hotel.Confirmed {
				item(i, "Open", false)
			} else {
				item(i, "Canceled", true)
			}
		}
		item(0, "Canceled", false)
	}
	return paged(r, "OrderItems", all)
}

func (p *PMS) amount(gross hotel.Money) object {
	money := p.property.Currency
	return object{"Currency": money.Code, "GrossValue": money.Major(gross), "NetValue": money.Major(gross * 10 / 11)}
}

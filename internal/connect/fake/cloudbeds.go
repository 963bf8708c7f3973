package fake

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"pricer/hotel"
)

const cloudbedsID = "7001"

// Cloudbeds answers version 1.3 of that API. Like Cloudbeds, it refuses a call with a 200.
func (p *PMS) Cloudbeds() http.Handler {
	mux := http.NewServeMux()
	for pattern, handle := range map[string]func(url.Values) (object, error){
		"GET /api/v1.3/getHotels": p.hotels, "GET /api/v1.3/getReservationsWithRateDetails": p.reservationsWithRates,
		"GET /api/v1.3/getRoomBlocks": p.roomBlocks, "GET /api/v1.3/getRatePlans": p.ratePlans,
		"POST /api/v1.3/patchRate": p.patchRate, "GET /api/v1.3/getRateJobs": p.rateJobs,
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			p.mu.Lock()
			defer p.mu.Unlock()
			if r.Header.Get("X-Api-Key") != p.token || r.ParseForm() != nil {
				reply(w, http.StatusUnauthorized, object{"success": false, "message": "The key " + r.Header.Get("X-Api-Key") + " is not known"})
			} else if answer, err := handle(r.Form); err != nil {
				reply(w, http.StatusOK, object{"success": false, "message": err.Error()})
			} else {
				answer["success"] = true
				reply(w, http.StatusOK, answer)
			}
		})
	}
	return mux
}

func (p *PMS) hotels(url.Values) (object, error) {
	return object{"count": 1, "total": 1, "data": []object{{"propertyID": cloudbedsID, "propertyName": p.property.Name,
		"propertyTimezone": p.property.Timezone, "propertyCurrency": []object{{"currencyCode": p.property.Currency.Code}}}}}, nil
}

func dateIn(q url.Values, name string) hotel.Date {
	d, _ := hotel.ParseDate(q.Get(name)) // zero if it is absent
	return d
}

func numbered[T any](all []T, q url.Values) (page []T, err error) {
	number, _ := strconv.Atoi(cmp.Or(q.Get("pageNumber"), "1"))
	size, _ := strconv.Atoi(cmp.Or(q.Get("pageSize"), "20"))
	if q.Get("propertyID") != cloudbedsID || number < 1 || size < 1 || size > 100 {
		return nil, fmt.Errorf("there is no such property or page")
	}
	return all[min(len(all), (number-1)*size):min(len(all), number*size)], nil
}

func (p *PMS) reservationsWithRates(q url.Values) (object, error) {
	from, _ := time.Parse(time.RFC3339, q.Get("modifiedFrom"))
	to, _ := time.Parse(time.RFC3339, cmp.Or(q.Get("modifiedTo"), "2999-01-01T00:00:00Z"))
	first, last := dateIn(q, "reservationCheckOutFrom"), cmp.Or(dateIn(q, "reservationCheckOutTo"), hotel.MaxDate)
	all := p.selected(func(b booking) bool {
		return !b.changed.Before(from) && !b.changed.After(to) && first <= b.Departure && b.Departure <= last
	})
	page, err := numbered(all, q)
	data := []object{}
	for _, b := range page {
		rates, rooms := object{}, []object{}
		for i := range b.Nightly {
			rates[b.Arrival.Add(i).String()] = p.property.Currency.Major(b.rate(i))
		}
		for i := range b.Rooms {
			rooms = append(rooms, object{"subReservationID": fmt.Sprint(b.ID, "-", i), "roomTypeID": Double, "roomTypeName": roomNames[Double], "guestName": Guest,
				"roomCheckIn": b.Arrival, "roomCheckOut": b.Departure, "roomStatus": "not_checked_in", "detailedRoomRates": rates, "marketName": b.Segment})
		}
		r := object{"reservationID": b.ID, "isDeleted": false, "sourceName": "Website", "rooms": rooms,
			"dateCreatedUTC": p.at(b.BookedOn, 0), "dateModifiedUTC": b.changed.UTC().Truncate(time.Second),
			"status": map[hotel.Status]string{hotel.Confirmed: "confirmed", hotel.Cancelled: "canceled", hotel.NoShow: "no_show"}[b.Status]}
		if b.Status == hotel.Cancelled {
			r["dateCancelledUTC"] = p.at(b.CancelledOn, 23)
		}
		data = append(data, r)
	}
	return object{"data": data, "count": len(data), "total": len(all)}, err
}

func (p *PMS) roomBlocks(q url.Values) (object, error) {
	first, last := dateIn(q, "startDate"), dateIn(q, "endDate")
	if last.Sub(first) >= 35 {
		return nil, fmt.Errorf("the date range must be 35 days or less")
	}
	all := []object{}
	for i, o := range p.outages {
		if o.From <= last && first <= o.To {
			all = append(all, object{"roomBlockID": strconv.Itoa(i), "roomBlockType": "out_of_service", "roomBlockReason": "Flooded by " + Guest,
				"startDate": o.From, "endDate": o.To, "rooms": []object{{"roomID": strconv.Itoa(i), "roomTypeID": Double}}})
		}
	}
	page, err := numbered(all, q)
	return object{"data": object{"propertyID": cloudbedsID, "roomBlocks": page}, "count": len(page), "total": len(all)}, err
}

func (p *PMS) ratePlans(q url.Values) (object, error) {
	var data []object
	for _, room := range codes(roomNames) {
		for _, plan := range codes(planNames) {
			number, _ := strconv.Atoi(room) // the document types the name as an integer
			entry := object{"rateID": room + "/" + plan, "roomTypeID": room, "roomTypeName": number, "isDerived": plan == Breakfast}
			if plan != Flexible {
				entry["ratePlanID"], entry["ratePlanNamePublic"] = plan, planNames[plan]
			}
			var nights []object
			for night := dateIn(q, "startDate"); night < dateIn(q, "endDate") && q.Get("detailedRates") == "true"; night++ {
				nights = append(nights, object{"date": night, "rateBase": p.property.Currency.Major(p.rate(Cell{room, plan, night}))})
			}
			entry["roomRateDetailed"] = nights
			data = append(data, entry)
		}
	}
	return object{"data": data}, nil
}

// rateJob is a patchRate that has been queued.
type rateJob struct {
	status string
	form   url.Values
}

func (p *PMS) patchRate(form url.Values) (object, error) {
	if form.Has("rates[30][rateID]") {
		return nil, fmt.Errorf("at most 30 intervals can be sent")
	}
	p.jobs = append(p.jobs, &rateJob{"in_progress", form})
	return object{"jobReferenceID": strconv.Itoa(len(p.jobs))}, nil
}

// rateJobs moves the queue on after it has answered. The newest job goes first,
// since the document promises no order.
func (p *PMS) rateJobs(q url.Values) (object, error) {
	data := []object{}
	for i, job := range p.jobs {
		if id := strconv.Itoa(i + 1); q.Get("jobReferenceID") == id || !q.Has("jobReferenceID") && q.Get("status") == job.status {
			data = append(data, object{"jobReferenceID": id, "status": job.status})
		}
	}
	for _, job := range slices.Backward(p.jobs) {
		if job.status == "in_progress" {
			job.status, job.form = p.apply(job.form), nil
		}
	}
	return object{"data": data, "hasNextPage": false}, nil
}

func (p *PMS) apply(form url.Values) (status string) {
	for n := 0; form.Has(fmt.Sprintf("rates[%d][rateID]", n)); n++ {
		field := func(name string) string { return fmt.Sprintf("rates[%d][interval][%s]", n, name) }
		room, plan, _ := strings.Cut(form.Get(fmt.Sprintf("rates[%d][rateID]", n)), "/")
		if roomNames[room] == "" || planNames[plan] == "" || plan == Breakfast {
			return "error"
		}
		for night := dateIn(form, field("startDate")); night <= dateIn(form, field("endDate")); night++ {
			cell := Cell{room, plan, night}
			if rate, err := strconv.ParseFloat(form.Get(field("rate")), 64); err == nil {
				p.setRate(cell, rate)
			}
			if minStay, err := strconv.Atoi(form.Get(field("minLos"))); err == nil {
				p.limits[cell] = Limits{Closed: form.Get(field("blocked")) == "true", ClosedToArrival: form.Get(field("closedToArrival")) == "true"}
				if minStay > 1 {
					p.limit(cell, func(l *Limits) { l.MinStay = minStay })
				}
			}
		}
	}
	return "completed"
}

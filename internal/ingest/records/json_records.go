package records

import (
	"cmp"
	"strings"

	"pricer/hotel"
)

// ReservationRecord is a reservation as JSON. Amounts are in major units.
type ReservationRecord struct {
	ID           string    `json:"id,omitempty" example:"A100" doc:"The hotel system's id. Without one, records are matched by their dates."`
	BookedOn     string    `json:"booked_on" format:"date" example:"2026-01-05"`
	Arrival      string    `json:"arrival" format:"date" example:"2026-03-02"`
	Departure    string    `json:"departure" format:"date" example:"2026-03-04"`
	Rooms        *int      `json:"rooms,omitempty" example:"1" doc:"One if left out."`
	Rate         *float64  `json:"rate,omitempty" example:"120" doc:"For one room and one night. Give this, total or nightly_rates."`
	Total        *float64  `json:"total,omitempty" doc:"For all rooms and nights."`
	NightlyRates []float64 `json:"nightly_rates,omitempty" doc:"For one room, night by night."`
	Status       string    `json:"status,omitempty" enum:"confirmed,cancelled,no_show" doc:"Confirmed if left out, unless cancelled_on is given."`
	CancelledOn  string    `json:"cancelled_on,omitempty" format:"date" doc:"A cancellation without it never counts."`
	ModifiedOn   string    `json:"modified_on,omitempty" doc:"A date or a time. Makes the record a new version from that day. Without it, the record corrects the stored one."`
	Segment      string    `json:"segment,omitempty" example:"Leisure"`
	RoomType     string    `json:"room_type,omitempty" example:"Double"`
	Channel      string    `json:"channel,omitempty"`
	Deposit      string    `json:"deposit,omitempty"`
	CustomerType string    `json:"customer_type,omitempty"`
}

func (rec ReservationRecord) addTo(in *fieldReader) error {
	r := hotel.Reservation{
		ID: strings.TrimSpace(rec.ID), BookedOn: in.date("booked_on", rec.BookedOn), Rooms: 1,
		Arrival: in.date("arrival", rec.Arrival), Departure: in.date("departure", rec.Departure),
		CancelledOn: in.date("cancelled_on", rec.CancelledOn), ModifiedOn: in.date("modified_on", rec.ModifiedOn),
		Traits: hotel.Traits{Segment: rec.Segment, RoomType: rec.RoomType, Channel: rec.Channel, Deposit: rec.Deposit, CustomerType: rec.CustomerType},
	}
	switch r.Status = hotel.Status(rec.Status); {
	case r.Status == "" && r.CancelledOn != 0:
		r.Status = hotel.Cancelled
	case r.Status == "", r.Status == hotel.Confirmed:
		in.Report.noteIf(r.CancelledOn != 0, reinstated)
		r.Status, r.CancelledOn = hotel.Confirmed, 0
	}
	counted := rec.Rooms != nil && (*rec.Rooms != 0 || r.Status == hotel.Confirmed)
	if counted {
		r.Rooms = *rec.Rooms
	}
	if err := cmp.Or(in.fault, r.Validate(), rec.price(&r, in.property.Currency)); err != nil {
		return err
	}
	return in.addLine(line{Reservation: r, ModifiedAt: in.zone.Second(rec.ModifiedOn), Uncounted: !counted})
}

// price takes the most exact of the prices given, if they agree to within the
// rounding of a mean rate.
func (rec ReservationRecord) price(r *hotel.Reservation, c hotel.Currency) error {
	var totals []hotel.Money
	if rec.NightlyRates != nil {
		setNightly(r, c, rec.NightlyRates)
		totals = append(totals, r.Total)
	}
	if rec.Total != nil {
		totals = append(totals, c.Money(*rec.Total))
	}
	if rec.Rate != nil {
		totals = append(totals, priceOf(c, *rec.Rate, r.Rooms, r.Nights()))
	}
	if len(totals) == 0 && r.Status == hotel.Confirmed {
		return invalid("rate", "give rate, total or nightly_rates; 0 for a complimentary room")
	}
	for _, total := range totals {
		r.Total = totals[0]
		if gap := max(total-r.Total, r.Total-total); r.Nights() > 0 && gap > hotel.Money(r.Rooms*r.Nights()) {
			return invalid("total", "the prices come to both %s and %s; give one of rate, total and nightly_rates", c.Format(r.Total), c.Format(total))
		}
	}
	return nil
}

// BARRecord is a night's BAR as JSON.
type BARRecord struct {
	Date string  `json:"date" format:"date" example:"2026-03-02"`
	Rate float64 `json:"rate" example:"130"`
}

func (rec BARRecord) addTo(in *fieldReader) error {
	b := hotel.BAR{Date: in.date("date", rec.Date), Rate: in.property.Currency.Money(rec.Rate)}
	if in.fault != nil {
		return in.fault
	}
	return in.addBAR(b)
}

// CompetitorRateRecord is a shopped rate as JSON.
type CompetitorRateRecord struct {
	Competitor string  `json:"competitor" example:"Harbour Inn"`
	Date       string  `json:"date" format:"date" example:"2026-03-02"`
	ShoppedOn  string  `json:"shopped_on,omitempty" format:"date" example:"2026-02-20" doc:"If left out, the day before today or before the night, whichever is earlier."`
	Rate       float64 `json:"rate,omitempty" example:"145.5" doc:"Required unless sold_out."`
	SoldOut    bool    `json:"sold_out,omitempty" doc:"No room could be booked."`
}

func (rec CompetitorRateRecord) addTo(in *fieldReader) error {
	c := hotel.CompetitorRate{Competitor: rec.Competitor, Date: in.date("date", rec.Date),
		Rate: in.property.Currency.Money(rec.Rate), SoldOut: rec.SoldOut}
	if c.ShoppedOn = cmp.Or(in.date("shopped_on", rec.ShoppedOn), in.defaultDay(c.Date)); in.fault != nil {
		return in.fault
	}
	return in.addShop(c)
}

// ForecastRecord is the hotel's own forecast as JSON.
type ForecastRecord struct {
	Date   string   `json:"date" format:"date" example:"2026-03-02"`
	MadeOn string   `json:"made_on,omitempty" format:"date" example:"2026-02-20" doc:"If left out, the day before today or before the night, whichever is earlier."`
	Rooms  *float64 `json:"rooms" example:"84" nullable:"false" doc:"The night's final rooms."`
}

func (rec ForecastRecord) addTo(in *fieldReader) error {
	if rec.Rooms == nil {
		return invalid("rooms", "give the forecast rooms")
	}
	f := hotel.Forecast{Date: in.date("date", rec.Date), Rooms: *rec.Rooms}
	if f.MadeOn = cmp.Or(in.date("made_on", rec.MadeOn), in.defaultDay(f.Date)); in.fault != nil {
		return in.fault
	}
	return in.addForecast(f)
}

// DecisionRecord is a revenue manager's decision as JSON.
type DecisionRecord struct {
	Date       string   `json:"date" format:"date" example:"2026-03-02"`
	DecidedOn  string   `json:"decided_on" format:"date" example:"2026-02-20"`
	Adjustment *float64 `json:"adjustment,omitempty" example:"0.1" doc:"Of the base BAR: 0.1 is 10% up. Give this or rate."`
	Rate       *float64 `json:"rate,omitempty"`
}

func (rec DecisionRecord) addTo(in *fieldReader) error {
	d := hotel.Decision{Date: in.date("date", rec.Date), DecidedOn: cmp.Or(in.date("decided_on", rec.DecidedOn), in.options.Dated)}
	switch {
	case in.fault != nil:
		return in.fault
	case (rec.Rate == nil) == (rec.Adjustment == nil):
		return invalid("rate", "give either adjustment or rate")
	case rec.Adjustment != nil:
		d.Adjustment = *rec.Adjustment
	default:
		if d.Rate = in.property.Currency.Money(*rec.Rate); d.Rate == 0 {
			return invalid("rate", "rate must be a room price above zero")
		}
	}
	return in.addDecision(d)
}

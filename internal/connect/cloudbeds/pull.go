package cloudbeds

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"pricer/hotel"
	"pricer/internal/connect"
)

const pageSize = 100

var errShortPage = errors.New("a page of Cloudbeds' answer held less than it announced")

// reservation has no field for a guest's name or address, so none is read.
type reservation struct {
	ReservationID                                     text
	IsDeleted                                         bool
	Status, SourceName                                string
	DateCreatedUTC, DateModifiedUTC, DateCancelledUTC stamp
	Rooms                                             []room
}

type room struct {
	RoomTypeID, RoomTypeName  text
	RoomStatus, MarketName    string
	RoomCheckIn, RoomCheckOut stamp
	DetailedRoomRates         ratesByDate
}

// Reservations returns one page. Its cursor is the page's number.
func (c *Connector) Reservations(ctx context.Context, q connect.Query) (page connect.Page, err error) {
	if err := c.signIn(ctx); err != nil {
		return page, err
	}
	number, err := strconv.Atoi(cmp.Or(q.Cursor, "1"))
	if err != nil {
		return page, err
	}
	query := c.pageQuery(number)
	query.Set("includeDeleted", "true")
	if q.ChangedFrom.IsZero() {
		query.Set("reservationCheckOutFrom", q.Departures.From.String())
		query.Set("reservationCheckOutTo", q.Departures.To.String())
	} else {
		query.Set("modifiedFrom", c.earliestReading(q.ChangedFrom))
		query.Set("modifiedTo", q.ChangedTo.UTC().Format(time.RFC3339))
	}
	found, err := call[[]reservation](ctx, c, http.MethodGet, "getReservationsWithRateDetails", query)
	if err != nil {
		return page, err
	}
	if len(found.Data) < min(pageSize, found.Total-(number-1)*pageSize) {
		return page, errShortPage
	}
	for _, r := range found.Data {
		for _, room := range r.Rooms {
			page.Add(c.stay(r, room), r.DateModifiedUTC.In(c.zone))
		}
	}
	if number*pageSize < found.Total {
		page.Next = strconv.Itoa(number + 1)
	}
	return page, nil
}

func (c *Connector) pageQuery(number int) url.Values {
	return url.Values{"propertyID": {c.id}, "pageNumber": {strconv.Itoa(number)}, "pageSize": {strconv.Itoa(pageSize)}}
}

// earliestReading writes t so that no change is missed if Cloudbeds drops the
// offset, whether it then takes the time for UTC or for the hotel's.
func (c *Connector) earliestReading(t time.Time) string {
	if _, offset := t.In(c.zone).Zone(); offset < 0 {
		return t.In(c.zone).Format(time.RFC3339)
	}
	return t.UTC().Format(time.RFC3339)
}

func (c *Connector) stay(r reservation, room room) hotel.Reservation {
	stay := hotel.Reservation{
		ID: string(r.ReservationID), BookedOn: hotel.DateOf(r.DateCreatedUTC.In(c.zone)), Rooms: 1, Status: hotel.Confirmed,
		Arrival: room.RoomCheckIn.date(), Departure: room.RoomCheckOut.date(),
		Traits: hotel.Traits{Segment: room.MarketName, Channel: r.SourceName, RoomType: cmp.Or(c.RoomTypeOf(string(room.RoomTypeID)), string(room.RoomTypeName))},
	}
	for i := range min(stay.Nights(), hotel.MaxNights) {
		rate, _ := room.DetailedRoomRates[stay.Arrival.Add(i)].Float64() // a night without a price still holds the room
		stay.Nightly = append(stay.Nightly, c.Property.Currency.Money(rate))
	}
	switch {
	case r.Status == "no_show":
		stay.Status = hotel.NoShow
	case r.Status == "canceled" || r.IsDeleted || room.RoomStatus == "cancelled":
		left := cmp.Or(r.DateCancelledUTC, r.DateModifiedUTC, r.DateCreatedUTC)
		stay.Status, stay.CancelledOn = hotel.Cancelled, max(stay.BookedOn, min(stay.Arrival, hotel.DateOf(left.In(c.zone))))
	}
	return stay
}

// OutOfOrder returns the rooms that are out of service or blocked. A courtesy hold is neither.
func (c *Connector) OutOfOrder(ctx context.Context, nights hotel.Span) (outages []connect.Outage, err error) {
	const longest = 35 // days in one call
	if err := c.signIn(ctx); err != nil {
		return nil, err
	}
	for from := nights.From; from <= nights.To; from += longest {
		span := hotel.Span{From: from, To: min(nights.To, from.Add(longest-1))}
		blocks, err := c.roomBlocks(ctx, span)
		if err != nil {
			return nil, err
		}
		for _, b := range blocks {
			within := hotel.Span{From: max(span.From, b.StartDate.date()), To: min(span.To, b.EndDate.date())}
			for _, room := range b.Rooms {
				if b.RoomBlockType != "courtesy_hold" && (room.IsSource == nil || *room.IsSource) {
					outages = append(outages, connect.Outage{Nights: within, RoomType: string(room.RoomTypeID), Rooms: 1})
				}
			}
		}
	}
	return outages, nil
}

type roomBlock struct {
	RoomBlockID        text
	RoomBlockType      string
	StartDate, EndDate stamp
	Rooms              []struct {
		RoomTypeID text
		// IsSource is false for a room that is only another way to sell a blocked one.
		IsSource *bool
	}
}

func (c *Connector) roomBlocks(ctx context.Context, span hotel.Span) (map[text]roomBlock, error) {
	blocks := map[text]roomBlock{}
	for number := 1; ; number++ {
		query := c.pageQuery(number)
		query.Set("startDate", span.From.String())
		query.Set("endDate", span.To.String())
		found, err := call[struct{ RoomBlocks []roomBlock }](ctx, c, http.MethodGet, "getRoomBlocks", query)
		if err != nil {
			return nil, err
		}
		before := len(blocks)
		for _, b := range found.Data.RoomBlocks {
			blocks[b.RoomBlockID] = b
		}
		if len(blocks) >= found.Total {
			return blocks, nil
		} else if len(blocks) == before {
			return nil, errShortPage
		}
	}
}

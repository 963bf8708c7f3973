package mews

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"pricer/hotel"
	"pricer/internal/connect"
)

// reservation is one room. It has no field for the guest, so none is read.
type reservation struct {
	ID, Number, State, Origin, CancellationReason                       string
	BusinessSegmentID, RequestedResourceCategoryID, AvailabilityBlockID string
	CreatedUtc, UpdatedUtc, CancelledUtc                                time.Time
	ScheduledStartUtc, ScheduledEndUtc                                  time.Time
}

// orderItem is the price of one night.
type orderItem struct {
	ServiceOrderID, AccountingState string
	StartUtc, ConsumedUtc           time.Time
	Amount                          amount
	Options                         struct{ CanceledWithReservation bool }
}

// Reservations returns one page. An inquiry or a place on the waiting list is not yet a booking.
func (c *Connector) Reservations(ctx context.Context, q connect.Query) (result connect.Page, err error) {
	if err := c.signIn(ctx); err != nil {
		return result, err
	}
	r := c.ofService()
	r.States = []string{"Optional", "Confirmed", "Started", "Processed", "Canceled"}
	if q.ChangedFrom.IsZero() {
		r.ScheduledEndUtc = interval{c.start(q.Departures.From), c.start(q.Departures.To.Add(1))}
	} else {
		r.UpdatedUtc = interval{q.ChangedFrom.UTC().Truncate(time.Second), q.ChangedTo.UTC().Truncate(time.Second)}
	}
	found, next, err := page[reservation](ctx, c, "reservations/getAll/2023-06-06", "Reservations", r, q.Cursor)
	if err != nil || len(found) == 0 {
		return result, err
	}
	if err := c.readNames(ctx); err != nil {
		return result, err
	}
	nights, err := c.nightsOf(ctx, found)
	if err != nil {
		return result, err
	}
	for _, r := range found {
		result.Add(c.stay(r, nights[r.ID]), r.UpdatedUtc.In(c.zone))
	}
	result.Next = next
	return result, nil
}

func (c *Connector) nightsOf(ctx context.Context, reservations []reservation) (map[string][]orderItem, error) {
	r := request{Types: []string{"SpaceOrder"}, Currency: c.Property.Currency.Code}
	for _, reservation := range reservations {
		r.ServiceOrderIDs = append(r.ServiceOrderIDs, reservation.ID)
	}
	items, err := all[orderItem](ctx, c, "orderItems/getAll", "OrderItems", r)
	if err != nil {
		return nil, err
	}
	nights := map[string][]orderItem{}
	for _, item := range items {
		nights[item.ServiceOrderID] = append(nights[item.ServiceOrderID], item)
	}
	// Even a free night has an item, so none at all is a page that went missing.
	if len(items) == 0 && slices.ContainsFunc(reservations, func(r reservation) bool { return r.State == "Confirmed" && r.Origin != "Import" }) {
		return nil, errors.New("reservations came from Mews without their prices")
	}
	return nights, nil
}

func (c *Connector) stay(r reservation, nights []orderItem) hotel.Reservation {
	stay := hotel.Reservation{
		ID: r.Number, BookedOn: c.date(r.CreatedUtc), Arrival: c.date(r.ScheduledStartUtc), Departure: c.date(r.ScheduledEndUtc),
		Rooms: 1, Status: hotel.Confirmed,
		Traits: hotel.Traits{Segment: titleOf(c.segments, r.BusinessSegmentID), Channel: r.Origin,
			RoomType: cmp.Or(c.RoomTypeOf(r.RequestedResourceCategoryID), titleOf(c.categories, r.RequestedResourceCategoryID))},
	}
	if stay.Segment == "" && r.AvailabilityBlockID != "" {
		stay.Segment = "Group block"
	}
	if r.State == "Canceled" && r.CancellationReason == "NoShow" {
		stay.Status = hotel.NoShow
	} else if r.State == "Canceled" {
		stay.Status, stay.CancelledOn = hotel.Cancelled, c.date(cmp.Or(r.CancelledUtc, r.UpdatedUtc))
	}
	if stay.Nights() > 0 && stay.Nights() <= hotel.MaxNights {
		stay.Nightly = make([]hotel.Money, stay.Nights())
	}
	for _, item := range nights {
		counts := item.AccountingState != "Canceled" || stay.Status != hotel.Confirmed && item.Options.CanceledWithReservation
		if i := c.date(cmp.Or(item.StartUtc, item.ConsumedUtc)).Sub(stay.Arrival); counts && i >= 0 && i < len(stay.Nightly) {
			stay.Nightly[i] += c.money(item.Amount)
		}
	}
	return stay
}

// OutOfOrder returns Mews' own count of each category's out-of-order blocks, night by night.
func (c *Connector) OutOfOrder(ctx context.Context, nights hotel.Span) (outages []connect.Outage, err error) {
	if err := c.signIn(ctx); err != nil {
		return nil, err
	}
	found, err := call[struct {
		TimeUnitStartsUtc              []time.Time
		ResourceCategoryAvailabilities []struct {
			ResourceCategoryID string
			Metrics            struct{ OutOfOrderBlocks []int }
		}
	}](ctx, c, "services/getAvailability/2024-01-22", request{ServiceID: c.service, Metrics: []string{"OutOfOrderBlocks"},
		FirstTimeUnitStartUtc: c.start(nights.From), LastTimeUnitStartUtc: c.start(nights.To)})
	for _, category := range found.ResourceCategoryAvailabilities {
		for i, rooms := range category.Metrics.OutOfOrderBlocks {
			if rooms > 0 && i < len(found.TimeUnitStartsUtc) {
				night := c.date(found.TimeUnitStartsUtc[i])
				outages = append(outages, connect.Outage{Nights: hotel.Span{From: night, To: night}, RoomType: category.ResourceCategoryID, Rooms: rooms})
			}
		}
	}
	return outages, err
}

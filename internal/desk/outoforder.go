package desk

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/publish"
)

// OutOfOrder is rooms that cannot be sold for some nights.
type OutOfOrder struct {
	ID       int64      `json:"id,omitempty" readOnly:"true" example:"3"`
	From     hotel.Date `json:"from" doc:"First night."`
	To       hotel.Date `json:"to" doc:"Last night."`
	Rooms    int        `json:"rooms" example:"12" doc:"All of the hotel's rooms make a closure. Entries that overlap add up."`
	RoomType string     `json:"room_type,omitempty" example:"SUITE" doc:"The rooms count against this type as well as the hotel."`
	Reason   string     `json:"reason,omitempty" example:"Third floor repainted"`
	Source   string     `json:"source,omitempty" readOnly:"true" doc:"The connection that reported it; absent for a person's."`
}

func (o OutOfOrder) String() string {
	text := strings.TrimSpace(fmt.Sprint(o.Rooms, " ", o.RoomType)) + " out of order, " + hotel.Span{From: o.From, To: o.To}.String()
	return strings.TrimSuffix(text+": "+o.Reason, ": ")
}

// OutOfOrder lists the entries that touch span, by their first night.
func (d *Desk) OutOfOrder(ctx context.Context, id string, span hotel.Span) ([]OutOfOrder, error) {
	if err := span.Check(); err != nil {
		return nil, err
	}
	stored, err := db.Read(ctx, d.Store, id, func(tx *db.Tx) ([]hotel.OutOfOrder, error) { return tx.OutOfOrder(ctx, span) })
	shown := make([]OutOfOrder, len(stored))
	for i, o := range stored {
		shown[i] = OutOfOrder(o)
	}
	return shown, err
}

// maxOutOfOrder is the most entries in one request.
const maxOutOfOrder = 5000

// TakeOutOfOrder stores all the entries or none, and returns them with their ids.
// One that is stored already, word for word, is not added again, so a request can
// be repeated. Sell limits follow at once, and prices with the next repricing or run.
func (d *Desk) TakeOutOfOrder(ctx context.Context, actor, id string, entries []OutOfOrder) (taken []OutOfOrder, err error) {
	if len(entries) > maxOutOfOrder {
		return nil, hotel.TooLargef("that is %d entries, over the limit of %d", len(entries), maxOutOfOrder)
	}
	err = d.publish(ctx, actor, id, func(tx *db.Tx, gate *publish.Gate) error {
		stored, err := tx.OutOfOrder(ctx, hotel.Span{})
		if err != nil {
			return err
		}
		taken = []OutOfOrder{}
		var fresh []hotel.OutOfOrder
		for i, given := range entries {
			o, err := given.of(&tx.Property)
			if err != nil && len(entries) > 1 {
				return hotel.Invalidf("entry %d: %v", i+1, err)
			} else if err != nil {
				return err
			}
			if j := slices.IndexFunc(stored, func(s hotel.OutOfOrder) bool { s.ID = 0; return s == o }); j >= 0 {
				taken, stored = append(taken, OutOfOrder(stored[j])), slices.Delete(stored, j, j+1)
			} else {
				fresh = append(fresh, o)
			}
		}
		if fresh == nil {
			return nil
		}
		note := OutOfOrder(fresh[0]).String()
		if len(fresh) > 1 {
			note += fmt.Sprintf("; and %d more", len(fresh)-1)
		}
		if err := errors.Join(tx.AddOutOfOrder(ctx, fresh), tx.Audit(ctx, actor, "took rooms out of order", note)); err != nil {
			return err
		}
		for _, o := range fresh {
			taken = append(taken, OutOfOrder(o))
		}
		return gate.Amend(ctx, hotel.ByInventory, note)
	})
	return taken, err
}

// of returns the entry as p stores it, with a room type's code however it was spelled.
func (o OutOfOrder) of(p *hotel.Property) (hotel.OutOfOrder, error) {
	entry := hotel.OutOfOrder{From: o.From, To: o.To, Rooms: o.Rooms, RoomType: strings.TrimSpace(o.RoomType), Reason: strings.TrimSpace(o.Reason)}
	if err := entry.Validate(); err != nil {
		return entry, err
	}
	if entry.Rooms > p.Rooms {
		return entry, hotel.Invalidf("%d rooms cannot be out of order; the hotel has %d", entry.Rooms, p.Rooms)
	}
	if entry.RoomType == "" || len(p.RoomTypes) == 0 {
		return entry, nil
	}
	var codes []string
	for _, room := range p.RoomTypes {
		if codes = append(codes, room.Code); !room.IsCalled(entry.RoomType) {
			continue
		}
		if entry.RoomType = room.Code; room.Rooms > 0 && entry.Rooms > room.Rooms {
			return entry, hotel.Invalidf("%d rooms of type %s cannot be out of order; there are %d", entry.Rooms, room.Code, room.Rooms)
		}
		return entry, nil
	}
	return entry, hotel.Invalidf("the room type %q is not one of %s", entry.RoomType, strings.Join(codes, ", "))
}

// PutBackInOrder removes an entry. Of one that is under way, the nights that have
// passed stay on record, so that they are not learned as slow ones.
func (d *Desk) PutBackInOrder(ctx context.Context, actor, id string, entry int64) error {
	return d.publish(ctx, actor, id, func(tx *db.Tx, gate *publish.Gate) error {
		stored, err := tx.OutOfOrder(ctx, hotel.Span{})
		if err != nil {
			return err
		}
		i := slices.IndexFunc(stored, func(o hotel.OutOfOrder) bool { return o.ID == entry })
		if i < 0 {
			return hotel.NotFoundf("%s has no rooms out of order under the number %d; someone may have removed them", id, entry)
		}
		from, note := stored[i].From, "ended "+OutOfOrder(stored[i]).String()
		if gate.Day() <= stored[i].To {
			from = max(from, gate.Day())
		}
		if err := errors.Join(tx.EndOutOfOrder(ctx, []int64{entry}, from), tx.Audit(ctx, actor, "put rooms back in order", note)); err != nil {
			return err
		}
		return gate.Amend(ctx, hotel.ByInventory, note)
	})
}
